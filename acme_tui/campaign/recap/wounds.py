"""Wounds and recoveries in a recap."""

from collections.abc import Iterable

from acme_tui.campaign.recap import phrases
from acme_tui.campaign.saved.entries import Change, Entry
from acme_tui.campaign.saved.state import State
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.words import listed


def points_lost(changes: Iterable[Change]) -> dict[str, int]:
    """The points lost of each characteristic. Those that were healed are negative."""
    points = dict.fromkeys(NAMES, 0)
    for change in changes:
        old, new = (change.old or {})["wounds"], (change.new or {})["wounds"]
        for name in NAMES:
            points[name] += new.get(name, 0) - old.get(name, 0)
    return points


def is_hurt(entry: Entry) -> bool:
    return any(count > 0 for count in points_lost(entry.wound_changes).values())


def lost_and_healed(changes: Iterable[Change]) -> tuple[list[str], list[str]]:
    """The points that went each way, such as `3 Str`."""
    points = points_lost(changes)
    lost = [f"{count} {name}" for name, count in points.items() if count > 0]
    healed = [f"{-count} {name}" for name, count in points.items() if count < 0]
    return lost, healed


def wounds_told(state: State, entries: list[Entry]) -> str:
    """Tell of one persona, who is hurt in all of the entries or in none."""
    changes = [change for entry in entries for change in entry.wound_changes]
    who = phrases.name(state, changes[0].id)
    if not who:
        return ""
    lost, healed = lost_and_healed(changes)
    if lost:
        return f"{who} is wounded, and loses {listed(lost)}"
    if not (changes[-1].new or {})["wounds"]:
        return f"{who} recovers"
    return f"{who} heals {listed(healed)}" if healed else ""
