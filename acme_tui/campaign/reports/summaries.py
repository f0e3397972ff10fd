"""History retold: a project's DD over time, and where we left off."""

from itertools import islice

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.inbox import inbox_summary
from acme_tui.campaign.today.schedule import next_stop
from acme_tui.rules.clock import show_span

_LOOK_BACK = 60
_STORY_KINDS = ("note", "attempt", "task", "contest")


def dd_over_time(story: list[Entry]) -> list[tuple[int, int]]:
    """The moment and the DD at the start, and after each change."""
    steps: list[tuple[int, int]] = []
    dd: int | None
    for entry in story:
        if entry.attempt:
            steps = steps or [(story[0].at, entry.attempt.dd)]
            dd = entry.attempt.dd_after
        else:
            dd = entry.new_value(entry.project or 0, "dd") if entry.kind == "project" else None
        if dd and not (steps and steps[-1][1] == dd):
            steps.append((entry.at, dd))
    return steps


def where_were_we(state: State, history: History, player: str | None = None) -> list[str]:
    """From the newest entries alone, so that opening never waits for old history."""
    clock, heading = state.clock, f"{state.date()}."
    if clock.session:
        heading = f"{'Session' if clock.in_session else 'After session'} {clock.session}, {heading}"
    if stop := next_stop(state):
        when = f"in {show_span(stop.at - state.now)}" if stop.at > state.now else "due now"
        heading += f" Next: {stop.title} {when}."
    recent = islice(history.scan(Filter(hide_undone=True)), _LOOK_BACK)
    story = [row for row in recent if row.kind in _STORY_KINDS]
    told = [row for row in story if not is_marked_secret(state, row)][:2]
    threads = [page.name for page in state.pages.values() if page.pinned]
    opening = [heading, f"Open threads: {' · '.join(threads)}"] if threads else [heading]
    if waiting := inbox_summary(state, player):
        opening.insert(0, f"Inbox: {waiting}.")
    return [
        *opening,
        *(f"{state.day(row.at)}  {row.text.splitlines()[0]}" for row in reversed(told)),
    ]
