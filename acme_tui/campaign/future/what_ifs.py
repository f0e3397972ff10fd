"""One project with one thing different, whether or not that is to be had."""

from collections.abc import Iterator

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
    cases = [("As it is", progress.project), *_other_kit(progress, trial), *_other_teams(progress)]
    found = [(label, Progress(progress.state, case)) for label, case in cases]
    return [*found, _other_management(progress)]


def _other_kit(progress: Progress, trial: int) -> Iterator[tuple[str, Project]]:
    project = progress.project
    yield f"Lab {trial:+} more", replace(project, lab=Bonus(project.lab.bonus + trial))
    if project.lab.bonus or project.labs:
        yield "No lab", replace(project, lab=Bonus(0), labs=())
    leader = replace(project.team[0], toys=(Bonus(progress.team[0].toys + trial),))
    yield f"Leader's toy {trial:+} more", replace(project, team=(leader, *project.team[1:]))
    if any(member.toys for member in progress.team):
        empty_handed = tuple(replace(seat, toys=()) for seat in project.team)
        yield "No toys", replace(project, team=empty_handed)


def _other_teams(progress: Progress) -> Iterator[tuple[str, Project]]:
    project, lab, house = progress.project, progress.lab.bonus, progress.state.house
    if others := could_join(progress):
        best = max(
            others,
            key=lambda other: teams.team_chance(project.dd, [*progress.team, other], lab, house),
        )
        yield f"With {best.name}", replace(project, team=(*project.team, Member(best.id)))
    if len(project.team) > 1:
        yield f"Without {progress.team[-1].name}", replace(project, team=project.team[:-1])


def _other_management(progress: Progress) -> tuple[str, Progress]:
    state, project = progress.state, progress.project
    if progress.quartiles:
        return "No project management", Progress(state, replace(project, quartiles=False))
    managed, leader = state.copy(), progress.personas[0]
    managed.personas[leader.id] = replace(leader, manager=True)
    return "With project management", Progress(managed, replace(project, quartiles=True))
