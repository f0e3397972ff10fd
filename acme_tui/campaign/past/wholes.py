"""Several entries that are parts of one thing, told as one."""

from collections.abc import Sequence

from msgspec.structs import replace

from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.rules.clock import show_span


def as_one(state: State, parts: Sequence[Entry]) -> Entry:
    """The newest, with a passage's whole length or a recovery's whole story. It is never saved."""
    first, last = parts[0], parts[-1]
    if first is last:
        return last
    whole = replace(last, starred=any(part.starred for part in parts))
    if last.kind == "time":
        whole.passed = sum(part.passed for part in parts)
        until = "" if last.void else state.date(last.at)  # a void took it back to its start
        whole.text = wording.time_text(whole.passed, last.label, until)
        whole.corrected = any(part.corrected for part in parts)
    elif last.kind == "gift" and last.personas:
        name = state.personas[last.personas[0]].name
        whole.text = f"{name} recovers, after {show_span(last.at - first.at)}"
    return whole
