"""History retold: a session's recap, a project's DD over time, and where we
left off.
"""

from collections import Counter
from itertools import islice

from msgspec import Struct

from acme_tui.campaign.entries import Entry
from acme_tui.campaign.history import Filter, History
from acme_tui.campaign.schedule import next_stop
from acme_tui.campaign.state import State
from acme_tui.rules.clock import show_span
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted

_LONG_ODDS = 0.2
_MOST_NOTABLE = 12
_LOOK_BACK = 60
_STORY_KINDS = ("note", "attempt", "task", "contest")


class Recap(Struct, frozen=True):
    title: str
    summary: str
    sections: dict[str, list[str]]


def recap(state: State, history: History, session: int | None = None) -> Recap:
    """Of the latest session, unless another is named."""
    number = state.clock.session if session is None else session
    if not 1 <= number <= state.clock.session:
        choice = (
            f"Choose from 1 to {state.clock.session}."
            if state.clock.session
            else "Start one first."
        )
        raise Refusal(f"There is no session {number or 'yet'}. {choice}")
    entries = history.standing(Filter(session=number))
    if not entries:
        raise Refusal(f"The entries of session {number} were lost with their file.")
    first, last = state.day(entries[0].at), state.day(entries[-1].at)
    rolls = [entry for entry in entries if entry.kind in ("task", "contest")]
    earned: Counter[str] = Counter()
    for entry in entries:
        for share in entry.shares:
            earned[
                state.personas[share.persona].name if share.persona in state.personas else share.who
            ] += share.exps
    totals = ", ".join(f"{who} {exps:+,}" for who, exps in earned.items())
    sections = {
        "Notable rolls": [entry.text for entry in rolls if _notable(entry)][-_MOST_NOTABLE:],
        "Projects": [entry.text for entry in entries if entry.kind in ("attempt", "project")],
        "EXPS": [
            *filter(None, [totals]),
            *(entry.text for entry in entries if entry.kind == "level"),
        ],
        "Notes": [entry.text for entry in entries if entry.kind == "note"],
    }
    passed = show_span(entries[-1].at - entries[0].at)
    summary = (
        f"{first if first == last else f'{first} to {last}'}: {passed} passed, "
        f"{counted(len(rolls), 'task')} rolled."
    )
    return Recap(
        f"Session {number}", summary, {title: lines for title, lines in sections.items() if lines}
    )


def _notable(entry: Entry) -> bool:
    results = [roll.result for roll in entry.rolls]
    upset = any(
        (each.chance if each.success else 1 - each.chance) <= _LONG_ODDS for each in results
    )
    return (
        entry.kind == "contest" or upset or any(each.exceptional or each.mishap for each in results)
    )


def dd_over_time(story: list[Entry]) -> list[tuple[int, int]]:
    """The moment and the DD at the start, and after each change."""
    return [
        (entry.at, change.new["dd"])
        for entry in story
        for change in entry.changes
        if change.table == "projects" and change.new and "dd" in change.new
    ]


def where_were_we(state: State, history: History) -> list[str]:
    """From the newest entries alone, so that opening never waits for old history."""
    clock, heading = state.clock, f"{state.date()}."
    if clock.session:
        heading = f"{'Session' if clock.in_session else 'After session'} {clock.session}, {heading}"
    if stop := next_stop(state):
        when = f"in {show_span(stop.at - state.now)}" if stop.at > state.now else "due now"
        heading += f" Next: {stop.title} {when}."
    recent = islice(history.scan(Filter(hide_undone=True)), _LOOK_BACK)
    told = [row for row in recent if row.kind in _STORY_KINDS and not row.secret][:2]
    return [heading, *(f"{state.day(row.at)}  {row.text}" for row in reversed(told))]
