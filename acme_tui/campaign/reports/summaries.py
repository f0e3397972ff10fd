"""History retold: a project's DD over time, and where we left off."""

from itertools import groupby, islice
from operator import itemgetter

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.past.outcomes import attempt_outcome
from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.inbox import inbox_summary
from acme_tui.campaign.today.schedule import next_stop

_LOOK_BACK = 60
_STORY_KINDS = ("note", "attempt", "task", "contest")


def dd_over_time(state: State, project: Project, story: list[Entry]) -> list[tuple[int, int]]:
    """The moment and the DD at the start, and after each change. It ends on today's DD.

    A change that the story does not tell is put where it first shows: at the next roll, or the end.
    """
    known: list[tuple[int, int]] = []
    for entry in story:
        if attempt := attempt_outcome(entry):
            known += [
                (entry.at if known else story[0].at, attempt.dd),
                (entry.at, attempt.dd_after),
            ]
        elif entry.dd_changes:
            known.append((entry.at, entry.new_value(project.id, "dd")))
    known.append((dd_known_until(state, project, story), project.dd))
    return [next(same) for _, same in groupby(known, itemgetter(1))]


def dd_known_until(state: State, project: Project, story: list[Entry]) -> int:
    """Where its chart ends."""
    if project.ended_at is None:
        return state.now
    return max([project.ended_at, *(entry.at for entry in story if entry.dd_changes)])


def where_were_we(state: State, history: History, player: str | None = None) -> list[str]:
    lines = []
    if waiting := inbox_summary(state, player):
        lines.append(f"Inbox: {waiting}.")
    lines.append(_heading(state))
    if threads := [page.name for page in state.pages.values() if page.pinned]:
        lines.append(f"Open threads: {' · '.join(threads)}")
    return lines + _latest_events(state, history)


def _heading(state: State) -> str:
    clock, heading = state.clock, f"{state.date()}."
    if clock.session:
        heading = f"{'Session' if clock.in_session else 'After session'} {clock.session}, {heading}"
    if stop := next_stop(state):
        heading += f" Next: {stop.title} {state.wait_for(stop.at)}."
    return heading


def _latest_events(state: State, history: History) -> list[str]:
    """The last two, from the newest entries alone, so that opening never waits for old history."""
    recent = islice(history.scan(Filter(hide_undone=True)), _LOOK_BACK)
    story = [row for row in recent if row.kind in _STORY_KINDS]
    told = [row for row in story if not is_marked_secret(state, row)][:2]
    return [f"{state.day(row.at)}  {row.text.splitlines()[0]}" for row in reversed(told)]
