"""Questions asked before committing: when will it finish, who should do it, and what would help?"""

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.progress import Progress, busy, researcher
from acme_tui.campaign.records import Member, Project
from acme_tui.campaign.state import State
from acme_tui.rules import forecast, teams
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.refusal import Refusal

TRIAL_BONUS = 10
SIMULATED = "Dates past the current run come from a seeded simulation."


class Forecast(Struct, frozen=True):
    by_roll: list[float]
    likely: forecast.Finish | None  # even odds
    nine_in_ten: forecast.Finish | None
    outlook: str

    @property
    def simulated(self) -> bool:
        return bool(self.nine_in_ten and self.nine_in_ten.simulated)


def forecast_of(progress: Progress) -> Forecast:
    """As if the work went on from today, with this team."""
    if progress.project.stage == "succeeded":
        return Forecast([], None, None, "")
    prospect, schedule = progress.prospect, progress.schedule
    by_roll = forecast.success_by_roll(prospect)
    if schedule is None:
        return Forecast(by_roll, None, None, forecast.outlook(prospect))
    likely, nine_in_ten = forecast.finishes(prospect, schedule, by_roll, 0.5, 0.9)
    return Forecast(by_roll, likely, nine_in_ten, forecast.outlook(prospect))


def suggest_team(
    state: State, dd: int, lab: int = 0, *, free_only: bool = False, project: int | None = None
) -> tuple[list[teams.Researcher], float]:
    taken = busy(state, project) if free_only else {}
    roster = [researcher(persona) for persona in state.roster if persona.id not in taken]
    if not roster:
        raise Refusal(
            "Everyone is busy on another project."
            if taken
            else "The roster is empty. Add a persona first."
        )
    team = teams.best_team(dd, roster, lab, state.house)
    return team, teams.team_chance(dd, team, lab, state.house)


def could_join(progress: Progress) -> list[teams.Researcher]:
    seated = {member.id for member in progress.team}
    others = [researcher(persona) for persona in progress.state.roster if persona.id not in seated]
    return [other for other in others if not teams.team_faults([*progress.team, other])]


def what_ifs(progress: Progress, trial: int = TRIAL_BONUS) -> list[tuple[str, Progress]]:
    """The project as it is, and then with one thing different."""
    state, project = progress.state, progress.project
    cases: list[tuple[str, Project]] = [("As it is", project)]
    cases.append((f"Lab {trial:+} more", replace(project, lab=Bonus(project.lab.bonus + trial))))
    if project.lab.bonus:
        cases.append(("No lab", replace(project, lab=Bonus(0))))
    leader = replace(project.team[0], toys=(Bonus(progress.team[0].toys + trial),))
    cases.append(
        (f"Leader's toy {trial:+} more", replace(project, team=(leader, *project.team[1:])))
    )
    if any(member.toys for member in progress.team):
        cases.append(
            (
                "No toys",
                replace(project, team=tuple(replace(seat, toys=()) for seat in project.team)),
            )
        )
    if others := could_join(progress):
        lab, house = project.lab.bonus, state.house
        best = max(
            others,
            key=lambda other: teams.team_chance(project.dd, [*progress.team, other], lab, house),
        )
        cases.append((f"With {best.name}", replace(project, team=(*project.team, Member(best.id)))))
    if len(project.team) > 1:
        cases.append(
            (f"Without {progress.team[-1].name}", replace(project, team=project.team[:-1]))
        )
    found = [(label, Progress(state, case)) for label, case in cases]
    if progress.quartiles:
        return [
            *found,
            ("No project management", Progress(state, replace(project, quartiles=False))),
        ]
    managed = state.copy()
    managed.personas[leader.persona] = replace(progress.personas[0], manager=True)
    return [
        *found,
        ("With project management", Progress(managed, replace(project, quartiles=True))),
    ]
