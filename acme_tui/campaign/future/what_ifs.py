"""One project with one thing different, whether or not that is to be had."""

from msgspec.structs import replace

from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.today.progress import Progress, researcher
from acme_tui.rules import teams
from acme_tui.rules.bonus import Bonus

TRIAL_BONUS = 10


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
