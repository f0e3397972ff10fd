"""What was just done, for the status line."""

from rich.text import Text

from acme_tui.campaign import wording
from acme_tui.campaign.entries import Entry
from acme_tui.campaign.state import State
from acme_tui.rules.words import counted
from acme_tui.service.live import Performed
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.text import lines

_MOST_SPELT_OUT = 3
_UNSEEN = {
    None: "Nothing changed.",
    "undo": "Undid the last action.",
    "redo": "Redid the last action undone.",
}


def news_lines(state: State, done: Performed) -> list[Text]:
    if done.entries:
        last = done.entries[-1]
        news = news_line(_summary(state, done.entries), None if last.uncertain else last.outcome)
    else:
        news = news_line(_UNSEEN.get(done.last_kind, "Saved."), None)
    return [news, *lines([" ".join(done.warnings)], "warn")] if done.warnings else [news]


def _summary(state: State, entries: list[Entry]) -> str:
    told = [entry for entry in entries if entry.kind != "undo"] or entries
    if len(told) <= _MOST_SPELT_OUT:
        return ". ".join(map(wording.announcement, told))
    if told[0].attempt:
        return ". ".join(entry.text for entry in told)
    if told[0].kind != "time":
        return f"{told[0].text}, and {len(told) - 1:,} more entries."
    text = f"{wording.time_text(sum(entry.passed for entry in told))}, to {state.date()}"
    events = sum(entry.kind != "time" for entry in told)
    return f"{text}, with {counted(events, 'event')}" if events else text
