"""A session's bare entries by topic, which is what `summary` and `sections` hold in JSON."""

from collections import Counter
from itertools import groupby
from operator import attrgetter

from acme_tui.campaign.recap.rolls import LONG_ODDS, MOST_ROLLS
from acme_tui.campaign.recap.wounds import lost_and_healed
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.campaign.saved.state import State
from acme_tui.rules.clock import show_span
from acme_tui.rules.tasks import Result
from acme_tui.rules.words import counted


def summary(entries: list[Entry], dates: str) -> str:
    passed = max(entry.at for entry in entries) - entries[0].at
    tasks = counted(sum(entry.kind in ("task", "contest") for entry in entries), "task")
    return f"{dates}: {show_span(passed)} passed, {tasks} rolled."


def sections(
    state: State, entries: list[Entry], untold: list[Entry], revealed: list[Entry]
) -> dict[str, list[str]]:
    """Sort the `entries` by topic. The `untold` are those of them that are not told as clues."""
    rest = [entry for entry in untold if not entry.starred]
    topics = {
        "Highlights": [entry.text for entry in entries if entry.starred],
        "Time": _passages(state, entries),
        "Notable rolls": [entry.text for entry in filter(_notable, rest)][-MOST_ROLLS:],
        "Projects": _texts(rest, "attempt", "project"),
        "Activities": _texts(rest, "activity"),
        "Gains and costs": _texts(rest, "gift", "stock", "lab"),
        "Wounds": _wounds(state, entries),
        "Clues": _clues(entries, revealed),
        "EXPS": _exps(state, entries) if state.house.plays("exp") else [],
        "Notes": _texts(rest, "note"),
    }
    return {topic: lines for topic, lines in topics.items() if lines}


def _texts(entries: list[Entry], *kinds: Kind) -> list[str]:
    return [entry.text for entry in entries if entry.kind in kinds]


def _clues(entries: list[Entry], revealed: list[Entry]) -> list[str]:
    shown = [entry for entry in entries if entry.kind == "page" and not entry.secret]
    return [entry.text for entry in revealed + shown]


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


def _wounds(state: State, entries: list[Entry]) -> list[str]:
    lines = []
    for change in (change for entry in entries for change in entry.wound_changes):
        if persona := state.personas.get(change.id):
            moves = zip(("loses", "heals"), lost_and_healed([change]), strict=True)
            said = [f"{verb} {', '.join(points)}" for verb, points in moves if points]
            lines.append(f"{persona.name} {' and '.join(said)}")
    return lines


def _exps(state: State, entries: list[Entry]) -> list[str]:
    earned: Counter[str] = Counter()
    for share in (share for entry in entries for share in entry.shares):
        persona = state.personas.get(share.persona)
        earned[persona.name if persona else share.who] += share.exps
    totals = [", ".join(f"{who} {exps:+,}" for who, exps in earned.items())] if earned else []
    return totals + _texts(entries, "level")


def _notable(entry: Entry) -> bool:
    return entry.kind == "contest" or any(_is_striking(roll.result) for roll in entry.rolls)


def _is_striking(result: Result) -> bool:
    its_chance = result.chance if result.success else 1 - result.chance
    return its_chance <= LONG_ODDS or result.exceptional or result.mishap
