"""What a project waits for: words, stock, a date or another project."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import ProjectReport, report_project
from acme_tui.campaign.saved.records import Need, Project
from acme_tui.campaign.saved.state import State, named
from acme_tui.campaign.today.progress import Progress, show_need
from acme_tui.operations.projects.need_steps import meet_need, need_text, settle_needs
from acme_tui.operations.projects.project_steps import log_project, refuse_circle
from acme_tui.operations.projects.stages import ProjectOperation, check_stage
from acme_tui.operations.projects.terms import read_difficulty
from acme_tui.operations.stock_steps import stock_name
from acme_tui.parsing import numbers, times
from acme_tui.parsing.text import one_line, required
from acme_tui.rules import limits
from acme_tui.rules.projects import TURN_OF_THE_PLOT
from acme_tui.rules.refusal import Refusal, blame_field, quoted
from acme_tui.rules.words import fold


def check_may_need(progress: Progress) -> None:
    check_stage(progress, "planned", "started", "paused", verb="given a need")


def read_need(state: State, typed: str, amount: str, on: str, *, since: int) -> Need:
    """A need from its words, amount and date. A date given as a duration counts from `since`."""
    if amount.strip() and on.strip():
        raise Refusal("A need is an amount or a date. Add two needs for both.", field="on")
    with blame_field("on"):
        if on.strip():
            at = times.moment_ahead(on, since, state.settings.calendar, state.house.month_days)
            return Need(one_line(typed, "The need", limits.NAME) or state.date(at), on=at)
    text = required(typed, "The need", limits.NAME, "need")
    with blame_field("amount"):
        if amount.strip():
            count = numbers.amount(amount, low=1)
            stock = stock_name(state, text)
            return Need(stock, stock=stock, amount=count)
    if other := named(state.projects.values(), text):
        return Need(other.name, project=other.id)
    return Need(text)


def refuse_twin(project: Project, need: Need) -> None:
    """Refuse a need that the project has already. Only stock can be needed twice over."""
    if not need.stock and any(replace(each, order=need.order) == need for each in project.needs):
        raise Refusal(f"{project.name} already needs {need.text}.", field="need")


class AddNeed(ProjectOperation, frozen=True, kw_only=True):
    """With an `amount`, `need` names a stock. If it is a project's name, it waits for that."""

    need: str
    amount: str = ""
    on: str = ""

    def run(self, draft: Draft) -> ProjectReport:
        project = draft.project(self.project)
        check_may_need(Progress(draft.state, project))
        need = read_need(draft.known, self.need, self.amount, self.on, since=draft.state.now)
        return add_need(draft, project, need)


def add_need(draft: Draft, project: Project, need: Need) -> ProjectReport:
    progress, need = Progress(draft.state, project), replace(need, order=draft.next_id)
    if len(progress.open_needs) >= limits.NEEDS:
        raise Refusal(
            f"A project can have {limits.NEEDS} open needs. Mark one met first.", field="need"
        )
    refuse_twin(project, need)
    project = replace(project, needs=(*project.needs, need))
    with blame_field("need"):
        refuse_circle(draft.state, project)
    if not need.stock and draft.state.is_secret_stock(need.text):
        draft.warn(f"Players will read {need.text}. Only a need with an amount hides its stock.")
    log_project(draft, project, need_text(draft.state, need, met=False), "need", need=need)
    settle_needs(draft)
    return report_project(Progress(draft.state, draft.current(project)))


def protect_by_plot(draft: Draft, project: Project, typed_dd: str) -> None:
    """If its DD was picked by the name Plot Protected, it does no work until the referee says."""
    by_name = read_difficulty(typed_dd) == "Plot Protected"
    if by_name and TURN_OF_THE_PLOT not in Progress(draft.state, project).open_needs:
        AddNeed(project=project, need=TURN_OF_THE_PLOT).run(draft)


class MeetNeed(ProjectOperation, frozen=True, kw_only=True):
    """Mark met the open need with that text, or with a unique part of it. No stock is spent."""

    need: str

    def run(self, draft: Draft) -> ProjectReport:
        project = draft.project(self.project)
        place = self._place_among_open(draft.known, draft.known.projects[project.id])
        return meet_need(draft, project, _open_needs(project)[place])

    def _place_among_open(self, state: State, project: Project) -> int:
        waiting = _open_needs(project)
        said = [show_need(state, need) for need in waiting]
        for place, need in enumerate(waiting):
            if self.need in (need.text, said[place]):
                return place
        matches = [place for place, text in enumerate(said) if fold(self.need) in fold(text)]
        if len(matches) == 1:
            return matches[0]
        choice = f"Name one of: {', '.join(said)}." if waiting else "It has none."
        raise Refusal(f"{quoted(self.need)} is not one open need of {project.name}. {choice}")


def _open_needs(project: Project) -> list[Need]:
    return [need for need in project.needs if not need.met]
