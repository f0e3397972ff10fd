"""The checks and steps that the project operations share."""

from collections.abc import Container
from functools import partial
from typing import Unpack

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import ProjectReport, report_project
from acme_tui.campaign.saved.entries import Facts
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.campaign.saved.records import Project, Run
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress, holding_back
from acme_tui.campaign.today.waiting import earlier_links
from acme_tui.operations.base import read_optional
from acme_tui.parsing import times
from acme_tui.rules import projects
from acme_tui.rules.clock import Duration, show_span
from acme_tui.rules.refusal import Refusal


def read_duration(state: State, text: str | None) -> Duration | None:
    return read_optional(
        "duration", text, partial(times.duration, month_days=state.house.month_days)
    )


def put_project(draft: Draft, project: Project) -> Project:
    """Store a project, starting or stopping its run's clock to suit its stage and needs."""
    progress = Progress(draft.state, project)
    working = project.stage == "started" and not progress.open_needs
    if project.run and working != (project.run.since is not None):
        since = draft.state.now if working else None
        project = replace(project, run=replace(project.run, worked=progress.worked, since=since))
    return draft.put(project)


def log_project(
    draft: Draft, changed: Project, text: str, kind: Kind = "project", **facts: Unpack[Facts]
) -> ProjectReport:
    project = put_project(draft, changed)
    team = project.personas
    draft.log(kind, f"{project.name}: {text}", **facts | Facts(project=project.id, personas=team))
    return report_project(Progress(draft.state, project))


def started(state: State, project: Project) -> Project:
    if project.duration is None:
        raise Refusal(
            f"From DD {projects.PLOT_PROTECTED} up no duration is rolled. Give "
            f"{project.name} one to start it.",
            field="duration",
        )
    run = Run(number=1, dd_at_start=project.dd, month_days=state.house.month_days)
    return replace(project, stage="started", run=run, started_at=state.now)


def stage_text(project: Project, was: str) -> str:
    """What an entry says when a project moves on from the stage that it `was` in."""
    if project.stage == "abandoned":
        return f"abandoned at DD {project.dd}"
    if was == "abandoned":
        return f"taken up again at DD {project.dd}"
    if was == "planned":
        return f"started. DD {project.dd}, {project.duration}"
    return "paused" if project.stage == "paused" else "resumed"


def log_stage(draft: Draft, project: Project, caused_by: int | None = None) -> ProjectReport:
    was = draft.current(project).stage
    kind: Kind = "project_start" if (was, project.stage) == ("planned", "started") else "project"
    return log_project(draft, project, stage_text(project, was), kind, caused_by=caused_by)


def with_work_added(state: State, project: Project, seconds: int) -> Project:
    """Never past its next roll, nor back before its last. `put_project` sets it going again."""
    progress = Progress(state, project)
    if not (project.run and progress.points_ahead):
        return project
    least = min(max(project.run.failed_at, default=0), progress.worked)
    worked = min(max(progress.worked + seconds, least), progress.points_ahead[0])
    return replace(project, run=replace(project.run, worked=worked, since=None))


def check_not_elapsed(progress: Progress, duration: Duration) -> None:
    if duration.seconds(progress.run.month_days) <= progress.worked:
        raise Refusal(
            f"{show_span(progress.worked)} of this run have already elapsed. "
            "Give a length beyond that.",
            field="duration",
        )


def check_shorter(progress: Progress, duration: Duration, month_days: int) -> None:
    seconds = duration.seconds(month_days)
    if seconds >= progress.points[-1] and seconds > 1:  # one second stays one second
        last = progress.project.duration
        raise Refusal(
            f"{duration} is not shorter than {last}. Give a shorter duration.", field="duration"
        )


def team_names(state: State, project: Project, *, short: bool = False) -> str:
    """`led by Lea, with Max, Pam`. An entry has their full names, and a message their `short`."""
    team = Progress(state, project).personas
    leader, *members = (state.short_names[each.id] if short else each.name for each in team)
    return f"led by {leader}" + (f", with {', '.join(members)}" if members else "")


def refuse_circle(state: State, project: Project) -> None:
    for link in [project, *earlier_links(state, project)]:
        if project.id in link.waits_for:
            through = "itself" if link is project else f"{link.name}, which waits for it"
            said = f"That makes a circle: {project.name} would wait for {through}."
            if project.id not in link.must_wait_for:
                said += f" A plan set that order: start {link.name}, or plan again."
            raise Refusal(said)


def latest_success(draft: Draft, project_ids: Container[int | None]) -> int | None:
    """The roll, made or corrected in this action, that won one of those projects."""
    return draft.latest(lambda entry: entry.project in project_ids and entry.outcome == "success")


def _latest_about(draft: Draft, project: Project) -> int | None:
    return draft.latest(lambda entry: entry.project == project.id)


def set_going(state: State, project: Project) -> Project:
    """Started, or resumed."""
    return replace(project, stage="started") if project.run else started(state, project)


def start_followers(draft: Draft) -> None:
    """Start or resume each project once the last of those that it comes after is over."""
    state = draft.state
    for project in [each for each in state.projects.values() if each.starts_by_itself]:
        if project.duration and not holding_back(state, project):
            won = latest_success(draft, (*project.after, *project.follows))
            log_stage(draft, set_going(state, project), won or _latest_about(draft, project))
