"""What was just done, for the status line."""

from operator import attrgetter

from rich.text import Text

from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import PartialRoll
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.inbox import inbox_summary, unread
from acme_tui.rules.words import counted
from acme_tui.service.live import Performed
from acme_tui.ui.render.log import news_line, with_short_names
from acme_tui.ui.render.text import keyed, line, unwrapped

_MOST_SPELT_OUT = 3
_UNSEEN = {
    None: "Nothing changed.",
    "undo": "Undid the last action.",
    "redo": "Redid the last action undone.",
    "read": "Marked as read.",
}


def news_lines(state: State, done: Performed) -> list[Text]:
    found = [_result_line(state, done)]
    if done.entries and done.answer and done.answer.dice and not _shows_dice(done.entries[0]):
        found.insert(0, line(f"{_own_dice(done.answer)}."))
    if done.warnings:
        found.append(line((" ".join(done.warnings), "warn")))
    return found


def _result_line(state: State, done: Performed) -> Text:
    if done.entries:
        last = done.entries[-1]
        return news_line(_summary(state, done.entries), None if last.uncertain else last.outcome)
    if done.answer:
        return news_line(_thrown(done.answer), None)
    return news_line(_UNSEEN.get(done.last_kind, "Saved."), None)


def _shows_dice(entry: Entry) -> bool:
    return len(entry.rolls) == 1 or bool(entry.free_roll)


def _own_dice(answer: PartialRoll) -> str:
    thrown = f"{answer.who} throws {'+'.join(map(str, answer.dice))}"
    if answer.dm is None:
        return thrown
    if answer.player_sees:
        return f"{thrown} {answer.dm:+}, and needs {answer.tn} with the referee's die"
    return f"{thrown} {answer.dm:+} = {answer.total} against {answer.tn}"


def _thrown(answer: PartialRoll) -> str:
    """An answer that has no entry for its player to see: a blind roll, or one of a team's."""
    if not answer.dice:
        return f"{answer.who} has rolled. Only the referee sees how it went."
    return f"{_own_dice(answer)}. Others have yet to throw."


def _worth_telling(entries: list[Entry]) -> list[Entry]:
    told = [entry for entry in entries if entry.kind != "undo"] or entries
    if any(entry.kind == "attempt" for entry in told):
        told = [entry for entry in told if entry.kind != "call"]
    if len(told) > 1 and told[0].kind == "proposal":  # what was done may not be what was asked
        return told[1:]
    return told


def _summary(state: State, entries: list[Entry]) -> str:
    told = _worth_telling(entries)
    if len(told) <= _MOST_SPELT_OUT:
        return ". ".join(
            with_short_names(state, entry, wording.announcement(entry)) for entry in told
        )
    if told[0].attempt:
        return ". ".join(with_short_names(state, entry, entry.text) for entry in told)
    if told[0].kind == "time":
        return _time_summary(state, told)
    return f"{with_short_names(state, told[0], told[0].text)}, and {len(told) - 1:,} more entries."


def _time_summary(state: State, told: list[Entry]) -> str:
    text = f"{wording.time_text(sum(entry.passed for entry in told))}, to {state.date()}"
    events = sum(entry.kind != "time" for entry in told)
    return f"{text}, with {counted(events, 'event')}" if events else text


def followed_lines(state: State, entries: list[Entry]) -> list[Text]:
    """The news of what another terminal did."""
    return news_lines(state, Performed(entries, []))


def inbox_line(state: State, reader: str | None, key: str) -> list[Text]:
    waiting = inbox_summary(state, reader)
    role = "warn" if reader is None or unread(state, reader) else "faint"
    return unwrapped([line((f"{key} ", "key"), (f"inbox: {waiting}", role))]) if waiting else []


def notice_lines(state: State, key: str) -> list[Text]:
    rung = [
        f"{state.day(each.at)} {each.name}" + (f" ×{each.times}" if each.times > 1 else "")
        for each in sorted(state.notices.values(), key=attrgetter("at"))
    ]
    if not rung:
        return []
    return unwrapped([line(keyed([(key, "ticks off")]), (f" ◆ {' ◆ '.join(rung)}", "warn"))])
