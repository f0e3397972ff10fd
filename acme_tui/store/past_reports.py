"""Several pasts, in words and as JSON. No entry is quoted, since the mask may be on."""

from datetime import datetime

from msgspec import Struct

from acme_tui.campaign.saved.entries import Entry
from acme_tui.store.pasts import Past
from acme_tui.store.traces import HeadTrace, Parting, Trace


class PastReport(Struct, frozen=True):
    file: str  # the one in the campaign's folder that has its newest entries
    entries: int
    shared: int  # how many of its first entries are known to be in another past too


def _end(past: Past, head: HeadTrace | None) -> Trace:
    """A good head is the end of its past, whatever newer backups there are."""
    return head if head and head in past.traces else past.tip


def _parting(first: Past, other: Past) -> Parting:
    if parting := first.parting(other):
        return parting
    last = min(first.tip.last, other.tip.last)
    alike = (n for n in range(last, 0, -1) if (own := first.entry(n)) and own == other.entry(n))
    return Parting(next(alike, 0) + 1, last)


def report_pasts(pasts: list[Past], head: HeadTrace | None) -> list[PastReport]:
    shared = [_parting(pasts[0], other).earliest - 1 for other in pasts[1:]]
    return [
        PastReport(_end(past, head).name, _end(past, head).last, count)
        for past, count in zip(pasts, [min(shared), *shared], strict=True)
    ]


def where_they_part(pasts: list[Past], head: HeadTrace | None) -> str:
    """It goes on from "The folder holds"."""
    first, *others = pasts
    count = "two pasts" if len(others) == 1 else f"{len(pasts)} pasts"
    places = " and ".join(dict.fromkeys(_place(first, other) for other in others))
    if not any(map(first.parting, others)):
        count = f"what may be {count}"
    ends = [_ending(_end(past, head)) for past in pasts]
    return f"{count}, which part {places}. One {'. Another '.join(ends)}"


def _place(first: Past, other: Past) -> str:
    parting = _parting(first, other)
    if parting.earliest < parting.latest:
        return f"somewhere in entries {parting.earliest:,} to {parting.latest:,}"
    if parting.latest == 1:
        return "at the first entry"
    return f"after entry {parting.latest - 1:,}{_saved(first.entry(parting.latest - 1))}"


def _ending(trace: Trace) -> str:
    place = f"one side of {trace.name}" if trace.is_side else trace.name
    return f"goes to entry {trace.last:,}{_saved(trace.entry(trace.last))} in {place}"


def _saved(entry: Entry | None) -> str:
    if not (entry and entry.real_time):
        return ""
    return f" (saved {datetime.fromtimestamp(entry.real_time):%Y-%m-%d %H:%M})"
