"""Questions asked before committing: when will it finish, who should do it, and what would help?"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.future import chains
from acme_tui.campaign.future.chains import ChainLink
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress, busy, researcher
from acme_tui.campaign.today.waiting import last_link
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
    chain: list[ChainLink] = []  # if it waits for a project, or one waits for it

    @property
    def simulated(self) -> bool:
        return bool(self.nine_in_ten and self.nine_in_ten.simulated)


def forecast_of(progress: Progress) -> Forecast:
    """With this team, and as if the work went on once the projects and dates it waits for come."""
    if progress.project.stage == "succeeded":
        return Forecast([], None, None, "")
    expected = chains.as_expected(progress)
    prospect, schedule = expected.prospect, expected.schedule
    by_roll = forecast.success_by_roll(prospect)
    if schedule is None:
        return Forecast(by_roll, None, None, forecast.outlook(prospect))
    chain = _chain_through(progress)
    own = [link for link in chain if link.project.id == progress.project.id]
    if not progress.awaited:
        likely, nine_in_ten = chains.finishes_alone(progress, by_roll)
    elif own:
        likely = forecast.Finish(own[0].likely, simulated=True)
        nine_in_ten = forecast.Finish(own[0].nine_in_ten, simulated=True)
    else:
        return Forecast(by_roll, None, None, forecast.outlook(prospect))
    return Forecast(by_roll, likely, nine_in_ten, forecast.outlook(prospect), chain)


def _chain_through(progress: Progress) -> list[ChainLink]:
    state = progress.state.copy()
    state.projects[progress.project.id] = progress.project  # it may be a form's, or a what-if's
    end = last_link(state, progress.project)
    return chains.forecast_chain(state, end) if Progress(state, end).awaited else []


def suggest_team(
    state: State,
    dd: int,
    lab: int = 0,
    *,
    field: Sequence[str] = (),
    free_only: bool = False,
    project: int | None = None,
) -> tuple[list[teams.Researcher], float]:
    taken = busy(state, project) if free_only else {}
    roster = [researcher(state, each, field) for each in state.roster if each.id not in taken]
    if not roster:
        raise Refusal(
            "Everyone is busy on another project."
            if taken
            else "The roster is empty. Add a persona first."
        )
    team = teams.best_team(dd, roster, lab, state.house)
    return team, teams.team_chance(dd, team, lab, state.house)


def could_join(progress: Progress) -> list[teams.Researcher]:
    state, seated = progress.state, {member.id for member in progress.team}
    others = [
        researcher(state, persona, progress.project.field)
        for persona in state.roster
        if persona.id not in seated
    ]
    return [each for each in others if not teams.team_faults([*progress.team, each], state.house)]


def what_ifs(progress: Progress, trial: int = TRIAL_BONUS) -> list[tuple[str, Progress]]:
    """The project as it is, and then with one thing different."""
    state, project = progress.state, progress.project
    cases: list[tuple[str, Project]] = [("As it is", project)]
    cases.append((f"Lab {trial:+} more", replace(project, lab=Bonus(project.lab.bonus + trial))))
    if project.lab.bonus or project.labs:
        cases.append(("No lab", replace(project, lab=Bonus(0), labs=())))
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
        lab, house = progress.lab.bonus, state.house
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
