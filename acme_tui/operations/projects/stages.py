"""Starting, stalling, shortening and abandoning a project."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import ProjectReport
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.progress import Progress, holding_back
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.projects import project_steps
from acme_tui.operations.projects.checks import check_team
from acme_tui.operations.projects.project_steps import log_project, log_stage
from acme_tui.parsing import times
from acme_tui.rules.refusal import Refusal


def check_stage(progress: Progress, *stages: str, verb: str) -> None:
    project = progress.project
    if project.stage in stages:
        return
    words = {"paused": "is paused", "succeeded": "has succeeded"}
    is_now = words.get(project.stage, f"is {progress.status}")
    message = f"{project.name} {is_now}, so it cannot be {verb}."
    if project.stage == "started" and progress.open_needs:
        message += f" It needs {', '.join(progress.open_needs)}; mark that met."
    raise Refusal(message)


def check_may_shorten(progress: Progress) -> None:
    check_stage(progress, "started", "paused", verb="shortened")
    if progress.points_ahead[0] == progress.worked:
        raise Refusal(
            f"{progress.project.name} has a roll due. Roll it first; a failure lets you "
            "shorten the run."
        )
    if not progress.run.failed_at:
        raise Refusal(
            "A run can be shortened only after a failed quartile. To overrule that, "
            "edit its duration."
        )


class ProjectOperation(DicelessOperation[ProjectReport], frozen=True, kw_only=True):
    project: str | Project

    def in_stage(self, draft: Draft, *stages: str, verb: str) -> Project:
        """The project, if it is in one of those stages."""
        project = draft.project(self.project)
        check_stage(Progress(draft.state, project), *stages, verb=verb)
        return project


class StartProject(ProjectOperation, frozen=True):
    """Start a planned project today."""

    def run(self, draft: Draft) -> ProjectReport:
        if draft.project(self.project).stage == "abandoned":
            return ResumeProject(project=self.project).run(draft)
        project = replace(self.in_stage(draft, "planned", verb="started"), follows=())
        if awaited := holding_back(draft.state, project):
            raise Refusal(
                f"{project.name} starts by itself after {awaited[0].name}. To start it now, "
                "edit what it comes after."
            )
        check_team(draft.state, project)
        return log_stage(draft, project_steps.started(draft.state, project))


class PauseProject(ProjectOperation, frozen=True):
    """Stop the work while the calendar moves."""

    def run(self, draft: Draft) -> ProjectReport:
        project = self.in_stage(draft, "started", verb="paused")
        return log_stage(draft, replace(project, stage="paused", follows=()))


class ResumeProject(ProjectOperation, frozen=True):
    """Go on after a pause, or take up an abandoned project at its lowered DD."""

    def run(self, draft: Draft) -> ProjectReport:
        project = self.in_stage(draft, "paused", "abandoned", verb="resumed")
        project = replace(project, stage="started", ended_at=None, follows=())
        if project.run is None and project.after:
            project = replace(project, stage="planned")
        elif project.run is None:
            project = project_steps.started(draft.state, project)
        return log_stage(draft, project)


class AbandonProject(ProjectOperation, frozen=True):
    """Give a project up. It can be resumed."""

    def run(self, draft: Draft) -> ProjectReport:
        project = self.in_stage(draft, "planned", "started", "paused", verb="abandoned")
        project = replace(project, stage="abandoned", ended_at=draft.state.now)
        return log_stage(draft, project)


class ShortenRun(ProjectOperation, frozen=True, kw_only=True):
    duration: str

    def run(self, draft: Draft) -> ProjectReport:
        duration = times.duration(self.duration, draft.state.house.month_days)
        project = draft.project(self.project)
        progress = Progress(draft.state, project)
        check_may_shorten(progress)
        project_steps.check_shorter(progress, duration, progress.run.month_days)
        project_steps.check_not_elapsed(progress, duration)
        text = f"run shortened from {project.duration} to {duration}"
        return log_project(draft, replace(project, duration=duration), text)
