"""Sorting a source's files into pasts.

A campaign that was played in two places has two, once git or a sync tool has mixed their files.
"""

from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath

from acme_tui.campaign.saved.entries import Entry
from acme_tui.store import layout, rotation
from acme_tui.store.sources import Source
from acme_tui.store.traces import (
    Entries,
    HeadTrace,
    Parting,
    SealedFiles,
    Trace,
    compare,
    head_traces,
    sealed_trace,
)


class Past:
    """One history, and the files that tell of it."""

    def __init__(self, trace: Trace, trunk: "Past | None" = None) -> None:
        self.traces = [trace]
        self._leads = [trace]  # those that tell something which the others do not
        self.trunk = trunk  # with no head of its own: the past that has its start
        self.has_unproved_files = False
        self.strays: list[Trace] = []  # these may be its own, but that cannot be shown

    @property
    def tip(self) -> Trace:
        return max(self._leads, key=lambda trace: trace.last)

    @property
    def heads(self) -> list[HeadTrace]:
        return [trace for trace in self.traces if isinstance(trace, HeadTrace)]

    def add(self, trace: Trace, *, is_lead: bool) -> None:
        self.traces.append(trace)
        if is_lead or trace.last > self.tip.last:
            self._leads.append(trace)

    def parting_from(self, trace: Trace) -> Parting | None:
        found = (compare(lead, trace) for lead in self._leads)
        partings = [each for each in found if isinstance(each, Parting)]
        return min(partings, key=lambda parting: parting.latest, default=None)

    def is_shown_to_have(self, trace: Trace) -> bool:
        """Agreeing with an early file shows nothing of what lies between that and the tip."""
        end = min(trace.last, self.tip.last)
        return any(lead.last >= end and compare(lead, trace) == "same" for lead in self._leads)

    def parting(self, other: "Past") -> Parting | None:
        partings = filter(None, map(self.parting_from, other._leads))
        return min(partings, key=lambda parting: parting.latest, default=None)

    def entry(self, entry_id: int) -> Entry | None:
        """Where copies differ, a good one wins."""
        for trace in sorted(self._leads, key=lambda trace: trace.is_damaged):
            if entry := trace.entry(entry_id):
                return entry
        if self.trunk and entry_id < self.traces[0].first:
            return self.trunk.entry(entry_id)
        return None

    @cached_property
    def entries(self) -> Entries:
        """All that can be read of it."""
        entries: Entries = {}
        for trace in sorted(self.traces, key=lambda trace: not trace.is_damaged):
            entries |= trace.own
        for entry_id in range(1, self.tip.last + 1):
            if entry := self.entry(entry_id):
                entries.setdefault(entry_id, entry)
        return entries


class Pasts:
    """The past of the source's own head comes first."""

    def __init__(self, source: Source) -> None:
        self.source, self.files = source, SealedFiles(source)
        self.traces = list(self._head_traces(source))
        self.heads = [trace for trace in self.traces if isinstance(trace, HeadTrace)]
        self.head = next(filter(_is_the_head, self.heads), None)

    def _head_traces(self, source: Source) -> Iterator[Trace]:
        for name, data in source.heads.items():
            yield from head_traces(name, data, self.files)

    def found(self, *, trusting: bool = True) -> list[Past]:
        """A file that can be neither proved nor disproved counts as another past.

        With `trusting` it does not, so long as nothing suggests that two folders were mixed.
        """
        pasts = self._sorted(trusting=False)
        if not trusting or self._looks_mixed() or any(pasts[0].parting(each) for each in pasts[1:]):
            return pasts
        return self._sorted(trusting=True)

    def _looks_mixed(self) -> bool:
        if any(trace.is_side or is_beside_the_head(trace) for trace in self.traces):
            return True
        numbers = rotation.numbered([PurePosixPath(name).name for name in self.source.heads])
        if self.head and self.head.last not in numbers:
            return True
        return bool(numbers and rotation.thinned(max(numbers), numbers))

    def _of_good_heads(self, *, trusting: bool) -> list[Past]:
        pasts: list[Past] = []
        for head in sorted(self.heads, key=_rank):
            is_placed = _join(pasts, head, trusting=trusting)
            # The head from before an upgrade stays through any restore, so it proves nothing.
            if not is_placed and not (pasts and _is_from_before_upgrade(head)):
                pasts.append(Past(head))
        return pasts

    def _sorted(self, *, trusting: bool) -> list[Past]:
        pasts = self._of_good_heads(trusting=trusting)
        strays = [run for run in self._runs if not _place_run(pasts, run, trusting=trusting)]
        if not pasts:
            return []
        first = min(pasts, key=self._distance_from_head)
        first.strays = strays
        others = [past for past in pasts if past is not first and self._counts(past, first)]
        return [first, *others]

    def _distance_from_head(self, past: Past) -> list[bool]:
        """Least for the past that has the head, or the first side of it."""
        return [trace not in past.traces for trace in self.traces if trace.name == layout.HEAD]

    @cached_property
    def _runs(self) -> list[Trace]:
        """The damaged heads, and the sealed files that no good head names."""
        named = {
            each.name(number)
            for head in self.heads
            for number, sealed in head.sealed.items()
            for each in (sealed, sealed.original)
        }
        runs = [sealed_trace(name, self.source) for name in self.source.history.keys() - named]
        runs += [trace for trace in self.traces if trace.is_damaged]
        return sorted(
            (run for run in runs if run.own), key=lambda run: (run.first, run.is_damaged, run.name)
        )

    def _counts(self, past: Past, first: Past) -> bool:
        own = [trace for trace in past.traces if trace not in first.traces]
        if any(trace.name == layout.HEAD or is_beside_the_head(trace) for trace in own):
            return True
        if not past.heads and _is_only_unsaved_actions(past, first):
            return False
        return not any(_holds_all_of(head, past) for head in self._heads_set_aside)

    @cached_property
    def _heads_set_aside(self) -> list[HeadTrace]:
        """Their pasts were left on purpose, and can be brought back."""
        traces = (each for aside in self.source.set_aside() for each in self._head_traces(aside))
        return [trace for trace in traces if isinstance(trace, HeadTrace) and not trace.is_side]


def _is_the_head(trace: Trace) -> bool:
    return trace.name == layout.HEAD and not trace.is_side


def is_beside_the_head(trace: Trace) -> bool:
    """Whether it is such as a sync tool's conflict copy."""
    return "/" not in trace.name and trace.name != layout.HEAD


def _is_from_before_upgrade(trace: Trace) -> bool:
    return trace.name.startswith(f"{layout.BACKUPS}/format-")


def _rank(head: HeadTrace) -> tuple[bool, bool, int]:
    return not _is_the_head(head), _is_from_before_upgrade(head), -head.last


def _join(pasts: list[Past], trace: Trace, *, trusting: bool) -> bool:
    """Add it to every past that it is part of, since they share their start."""
    open_to_it = [past for past in pasts if not past.parting_from(trace)]
    shown = [past for past in open_to_it if past.is_shown_to_have(trace)]
    for past in shown:
        past.add(trace, is_lead=False)
    if shown or not trusting or not open_to_it:
        return bool(shown)
    open_to_it[0].add(trace, is_lead=True)
    open_to_it[0].has_unproved_files = True
    return True


def _place_run(pasts: list[Past], run: Trace, *, trusting: bool) -> bool:
    """A run does not say what came before it, so it goes only where nothing else could lead."""
    return _join(pasts, run, trusting=trusting and len(pasts) == 1) or _lead_with(pasts, run)


def _lead_with(pasts: list[Past], run: Trace) -> bool:
    """Let the run carry a past on, or start one of its own. False if nothing shows which."""
    partings = [(past, parting) for past in pasts if (parting := past.parting_from(run))]
    trunk = next((past for past, parting in partings if parting.earliest > run.first), None)
    if trunk is None and _carry_on(pasts, run):
        return True
    if pasts and not partings:
        return False
    pasts.append(Past(run, trunk))
    return True


def _carry_on(pasts: list[Past], run: Trace) -> bool:
    """Add the run to the one past that stops just before it, unless that ends in a head."""
    leading = [past for past in pasts if past.tip.last == run.first - 1]
    if len(leading) != 1 or isinstance(leading[0].tip, HeadTrace):
        return False
    leading[0].add(run, is_lead=True)
    return True


def _is_only_unsaved_actions(past: Past, first: Past) -> bool:
    """A writer that is killed just after sealing leaves a file that ends in its one action."""
    parting = first.parting(past)
    if not parting or parting.earliest != parting.latest or past.tip.is_damaged:
        return False
    return not any(
        entry.follows and not entry.covers and parting.latest <= entry.id < run.last
        for run in past.traces
        for entry in run.own.values()
    )


def _holds_all_of(head: HeadTrace, past: Past) -> bool:
    return head.last >= past.tip.last and compare(head, past.tip) == "same"
