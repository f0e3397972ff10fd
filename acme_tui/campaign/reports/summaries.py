"""History retold: a session's recap, a project's DD over time, and where we left off."""

from collections import Counter
from itertools import groupby, islice
from operator import attrgetter

from msgspec import Struct

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.inbox import inbox_summary
from acme_tui.campaign.today.schedule import next_stop
from acme_tui.rules.characteristics import NAMES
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
        raise Refusal(f"Nothing of session {number} is left to tell.")
    clues = [row.text for row in history.revealed_in(number)]
    clues += [entry.text for entry in entries if entry.kind == "page" and not entry.secret]
    # Each thing is told once, and a clue in the session in which players learnt it.
    rest = [entry for entry in entries if not (entry.starred or _told_as_clue(entry, number))]
    rolls = [entry for entry in rest if entry.kind in ("task", "contest")]
    sections = {
        "Highlights": [entry.text for entry in entries if entry.starred],
        "Time": _passages(state, entries),
        "Notable rolls": [entry.text for entry in rolls if _notable(entry)][-_MOST_NOTABLE:],
        "Projects": [entry.text for entry in rest if entry.kind in ("attempt", "project")],
        "Activities": [entry.text for entry in rest if entry.kind == "activity"],
        "Gains and costs": [entry.text for entry in rest if entry.kind in ("gift", "stock", "lab")],
        "Wounds": [line for entry in entries for line in _wounds(state, entry)],
        "Clues": clues,
        "EXPS": _exps(state, entries) if state.house.plays("exp") else [],
        "Notes": [entry.text for entry in rest if entry.kind == "note"],
    }
    told = {title: lines for title, lines in sections.items() if lines}
    return Recap(f"Session {number}", _summary(state, entries), told)


def _told_as_clue(entry: Entry, session: int) -> bool:
    return entry.revealed_in == session or (bool(entry.revealed_in) and not entry.secret)


def _summary(state: State, entries: list[Entry]) -> str:
    start, end = entries[0].at, max(entry.at for entry in entries)
    first, last = state.day(start), state.day(end)
    dates = first if first == last else f"{first} to {last}"
    tasks = counted(sum(entry.kind in ("task", "contest") for entry in entries), "task")
    return f"{dates}: {show_span(end - start)} passed, {tasks} rolled."


def _passages(state: State, entries: list[Entry]) -> list[str]:
    """A labelled passage that stopped on the way is still told as one."""
    lines = []
    for label, group in groupby(
        (entry for entry in entries if entry.kind == "time"), attrgetter("label")
    ):
        parts = list(group)
        if label:
            span = show_span(sum(part.passed for part in parts))
            lines.append(f"{span}: {label}, to {state.day(parts[-1].at)}")
    return lines


def _wounds(state: State, entry: Entry) -> list[str]:
    lines = []
    for change in entry.wound_changes:
        persona = state.personas.get(change.id)
        old, new = (change.old or {})["wounds"], (change.new or {})["wounds"]
        points = {name: new.get(name, 0) - old.get(name, 0) for name in NAMES}
        lost = ", ".join(f"{count} {name}" for name, count in points.items() if count > 0)
        healed = ", ".join(f"{-count} {name}" for name, count in points.items() if count < 0)
        said = [f"{verb} {what}" for verb, what in (("loses", lost), ("heals", healed)) if what]
        if persona:
            lines.append(f"{persona.name} {' and '.join(said)}")
    return lines


def _exps(state: State, entries: list[Entry]) -> list[str]:
    earned: Counter[str] = Counter()
    for share in (share for entry in entries for share in entry.shares):
        persona = state.personas.get(share.persona)
        earned[persona.name if persona else share.who] += share.exps
    totals = [", ".join(f"{who} {exps:+,}" for who, exps in earned.items())] if earned else []
    return totals + [entry.text for entry in entries if entry.kind == "level"]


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
