"""What a repair by release 1.0.0 or 1.1.0 may have made of two pasts.

It filled a missing sealed file with any entries that had the right numbers. And it carried one side
of a conflict forward through the entries of the other.
"""

from pathlib import Path

from msgspec.structs import replace

from acme_tui.campaign.draft import plain
from acme_tui.campaign.saved.entries import Entry
from acme_tui.store import conflicts, hashes, layout
from acme_tui.store.agreement import disagreements
from acme_tui.store.layout import Sealed
from acme_tui.store.pasts import Pasts
from acme_tui.store.sealed import parse_sealed
from acme_tui.store.sources import Source
from acme_tui.store.tables import tables_of
from acme_tui.store.traces import HeadTrace, Parting, Trace, compare, head_traces


def faults(pasts: Pasts, folder: Path) -> list[str]:
    assert pasts.head
    found = [
        f"An earlier repair filled {_span(pasts.head.sealed[number])} with entries that this "
        "campaign did not save, as if from another past"
        for number in _filled_wrongly(pasts, pasts.head)
    ]
    if joined := joined_at(pasts):
        found.append(
            f"An earlier repair joined two pasts: entry {joined[0]:,} is from one, and those "
            f"before it are from another. Both are whole in {joined[1]}"
        )
    return found


def doubts(pasts: Pasts) -> list[str]:
    """Where nothing shows a splice, nothing rules one out either."""
    assert pasts.head
    return [
        f"An older acme made {_span(sealed)} again. If this campaign was played in two places, "
        "some of them may be from the other."
        for sealed in _filled(pasts, pasts.head).values()
    ]


def _span(sealed: Sealed) -> str:
    return f"entries {sealed.first:,} to {sealed.last:,}"


def _filled(pasts: Pasts, head: HeadTrace) -> dict[int, Sealed]:
    """The sealed files that such a repair made again, by number."""
    return {
        number: sealed
        for number, sealed in head.sealed.items()
        if sealed.original.salvaged and pasts.files.entries(number, sealed)
    }


def _filled_wrongly(pasts: Pasts, head: HeadTrace) -> list[int]:
    """The numbers of the files that were filled with another past's entries."""
    filled = _filled(pasts, head)
    proved = [number for number, sealed in filled.items() if _is_foreign(pasts, number, sealed)]
    if filled and not proved and _fails_to_replay(pasts, head):
        return list(filled)
    return proved


def _is_foreign(pasts: Pasts, number: int, sealed: Sealed) -> bool:
    original, _ = _before_repair(pasts, number, sealed)
    if original is None:
        return False
    entries = pasts.files.entries(number, sealed)
    if true_entries := pasts.files.entries(number, original):
        return any(true_entries[entry_id] != entry for entry_id, entry in entries.items())
    # Every entry was found, none in a copy of the file itself, and they do not have its hash.
    is_full = len(entries) == sealed.last - sealed.first + 1
    return is_full and bool(original.content) and not pasts.files.remains(number, original)


def _fails_to_replay(pasts: Pasts, head: HeadTrace) -> bool:
    entries: list[Entry] = []
    for number, sealed in head.sealed.items():
        file = pasts.files.good_copy(number, sealed)
        if file is None:
            return False
        entries += parse_sealed(file, Entry, sealed, Path(sealed.name(number)))
    return bool(disagreements(head.head, [*entries, *head.own.values()]))


def _before_repair(pasts: Pasts, number: int, sealed: Sealed) -> tuple[Sealed | None, Source]:
    """The row that a salvaged one replaced, and all that its repair set aside."""
    assert pasts.head
    for aside in pasts.source.set_aside():
        for head in head_traces(layout.HEAD, aside.head or b"", pasts.files):
            row = head.sealed.get(number)
            if row and _may_have_replaced(sealed, row) and _has_entries_of(pasts.head, head):
                return row, aside
    return None, Source()


def _may_have_replaced(salvaged: Sealed, row: Sealed) -> bool:
    is_same_span = (row.first, row.last) == (salvaged.first, salvaged.last)
    return is_same_span and not (row.salvaged or row.is_same_file(salvaged))


def _has_entries_of(head: HeadTrace, earlier: Trace) -> bool:
    return all(head.entry(key) == entry for key, entry in earlier.own.items())


def taken_back(pasts: Pasts) -> Source | None:
    """The source as if no file had been filled wrongly; or None if none was."""
    if not (pasts.head and (numbers := _filled_wrongly(pasts, pasts.head))):
        return None
    heads, history = dict(pasts.source.heads), dict(pasts.source.history)
    for number in numbers:
        sealed = pasts.head.sealed[number]
        original, aside = _before_repair(pasts, number, sealed)
        original = original or Sealed(sealed.first, sealed.last, hashes.UNSIGNED)
        for head in pasts.heads:
            if head.sealed.get(number) == sealed and not head.is_side:
                heads[head.name] = _naming(heads[head.name], number, original)
        heads |= _backups_in(aside, number)
        if _has_file_numbered(aside, number):  # then the one that the repair made may be a blend
            history.pop(sealed.name(number), None)
        history |= aside.history
    return replace(pasts.source, heads=heads, history=history, aside_folders=[])


def _naming(head: bytes, number: int, sealed: Sealed) -> bytes:
    """The head with that row for one of its sealed files."""
    tables = tables_of(head)
    tables["sealed"][str(number)] = plain(sealed)
    return hashes.signed(tables)


def _backups_in(aside: Source, number: int) -> dict[str, bytes]:
    backups = {name: data for name, data in aside.heads.items() if name != layout.HEAD}
    return {f"{layout.SET_ASIDE}/{number}/{name}": data for name, data in backups.items()}


def _has_file_numbered(source: Source, number: int) -> bool:
    return any(name.startswith(f"{number:06}-") for name in source.history)


def joined_at(pasts: Pasts) -> tuple[int, Path] | None:
    """The first entry taken from the other side of a conflict, and where that is set aside."""
    if not pasts.head:
        return None
    for folder in pasts.source.aside_folders:
        path = folder / layout.HEAD
        if path.is_file() and (seam := _seam(pasts, pasts.head, layout.read(path))):
            return seam, folder
    return None


def _seam(pasts: Pasts, head: HeadTrace, conflict: bytes) -> int | None:
    """The entry at which the head passes from the shorter side of a conflict to the longer."""
    if len(conflicts.sides(conflict)) < 2:
        return None
    sides = head_traces(layout.HEAD, conflict, pasts.files)
    shorter, longer = sorted(sides, key=lambda side: side.last)
    parting, seam = compare(head, longer), shorter.last + 1
    if not isinstance(parting, Parting) or parting.latest >= seam:
        return None
    entry = longer.entry(seam)
    return seam if entry and entry == head.entry(seam) else None
