"""What adding a project and editing one both check, preview and log."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import ProjectReport, Report, report_project
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State, named
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.projects import project_steps
from acme_tui.operations.projects.project_steps import log_project
from acme_tui.operations.roster.subjects import unheld
from acme_tui.parsing.text import required
from acme_tui.rules import limits, projects, teams
from acme_tui.rules.clock import Unit
from acme_tui.rules.refusal import Refusal, blame_field, quoted


class ProjectOutlook(Report, frozen=True, kw_only=True):
    """A project as it would be, even with a team that would be refused."""

    progress: Progress
    team_fault: str
    duration_unit: Unit | None  # of the d100, if no duration is given


def outlook(
    state: State, project: Project, target: int | str, warnings: list[str]
) -> ProjectOutlook:
    fault = ""
    try:
        check_team(state, project)
    except Refusal as refusal:
        fault = str(refusal)
    progress = Progress(state, project)
    return ProjectOutlook(
        progress=progress,
        team_fault=fault,
        duration_unit=projects.duration_unit(target),
        warnings=(*wording.double_bookings(progress), *unheld(state, project.field), *warnings),
    )


def checked_name(state: State, project: Project) -> Project:
    name = required(project.name, "The name", limits.NAME, "name")
    if named((other for other in state.projects.values() if other.id != project.id), name):
        raise Refusal(
            f"There is already a project called {quoted(name)}. Pick another name.", field="name"
        )
    return replace(project, name=name)


def checked_order(state: State, project: Project) -> None:
    with blame_field("after"):
        project_steps.refuse_circle(state, project)


def allowed(state: State, project: Project, *, override: bool) -> Project:
    progress = Progress(state, replace(project, team_allowed=False))
    illegal = bool(teams.team_faults(progress.team, state.house))
    return replace(project, team_allowed=override and illegal)


def allowed_mark(state: State, project: Project) -> str:
    """The mark of an illegal team that was allowed.

    A team with a referee persona gets none, since it would tell players something of that persona's
    Level.
    """
    hidden = any(persona.npc for persona in Progress(state, project).personas)
    return " (overridden)" if project.team_allowed and not hidden else ""


def bonus_line(state: State, project: Project) -> str:
    progress = Progress(state, project)
    return ", ".join(
        f"{each.name} {bonus:+}"
        for each, bonus in zip(progress.team, progress.bonuses, strict=True)
    )


def log_notes(draft: Draft, project: Project, notes: str) -> ProjectReport:
    project = draft.current(project)
    if notes == project.notes:
        return report_project(Progress(draft.state, project))
    text = f"notes: {' '.join(notes.split()) or 'cleared'}"
    return log_project(draft, replace(project, notes=notes), text, secret=True)


def public_names(state: State, project_ids: tuple[int, ...]) -> str:
    """The names of those projects that are not secret, as an entry gives them."""
    earlier = [state.projects[each] for each in project_ids]
    return " and ".join(each.name for each in earlier if not each.secret)


def check_team(state: State, project: Project) -> None:
    ids = project.personas
    for persona_id in ids:
        if ids.count(persona_id) > 1:
            name = state.short_names[persona_id]
            raise Refusal(f"{name} is on the team twice. Name each once.", field="members")
    if faults := Progress(state, project).faults:
        raise Refusal(f"{' '.join(faults)} Change the team, or override.", field="members")
