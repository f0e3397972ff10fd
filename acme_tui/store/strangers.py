"""Keeping the backups of another past from being thinned or overwritten as play goes on.

Every save asks, so the quickest proofs that a copy is of this past are tried first.
"""

import os
from contextlib import suppress
from pathlib import Path

from acme_tui.rules.refusal import Refusal
from acme_tui.store import hashes, layout, rotation
from acme_tui.store.snapshot import Snapshot

WARNING = "This campaign's folder also holds another past, which has been kept. Run `acme check`."
OPENING = 200  # bytes of a head, which take in its hash
_HISTORY_START, _HISTORY_END = b'"history":{"', b'},"sealed":{'


def keep_out_of_rotation(
    before: Snapshot, last_id: int, copies: dict[int, str], own: dict[int, bytes]
) -> bool:
    """Rename each copy that a save up to `last_id` would remove, unless it is of this past.

    True if there was any. `own` has the openings of heads that are known to have led to `before`.
    """
    found = False
    staying = {entries: name for entries, name in copies.items() if entries <= before.last_id}
    for entries in (copies.keys() - staying.keys()) | rotation.thinned(last_id, staying):
        place = f"{before.folder}/{layout.BACKUPS}/{copies[entries]}"
        try:
            if _opening(place) == own.pop(entries, None):
                continue
            path = Path(place)
            data = path.read_bytes()
        except OSError:
            continue
        if not _has_our_bytes(data, entries, before) and _is_a_stranger(data, path, before):
            path.replace(path.with_stem(f"{path.stem}-other-{hashes.sha256(data)[:12]}"))
            found = True
    if found:  # without them, others may be next to go
        keep_out_of_rotation(before, last_id, rotation.heads(before.folder), own)
    return found


def _opening(place: str) -> bytes:
    descriptor = os.open(place, os.O_RDONLY)
    try:
        return os.read(descriptor, OPENING)
    finally:
        os.close(descriptor)


def _has_our_bytes(copy: bytes, last_id: int, before: Snapshot) -> bool:
    """Whether the copy's entries begin the file that now holds them."""
    start, end = copy.find(_HISTORY_START), copy.rfind(_HISTORY_END)
    if not 0 < start < end:
        return False
    ours = before.data
    for number, sealed in before.head.sealed.items():
        if sealed.first <= last_id <= sealed.last:
            with suppress(Refusal):
                ours = layout.read(before.folder / layout.HISTORY / sealed.name(number))
    return ours.startswith(memoryview(copy)[start:end], ours.find(_HISTORY_START))


def _is_a_stranger(copy: bytes, path: Path, before: Snapshot) -> bool:
    from acme_tui.store import sources, traces

    files = traces.SealedFiles(sources.read_history(before.folder))
    head = traces.HeadTrace(layout.HEAD, before.data, files, is_side=False)
    try:
        found = list(traces.head_traces(path.name, copy, files))
    except Refusal:  # a newer acme wrote it
        return True
    sound = [trace for trace in found if trace.is_side or not trace.is_damaged]
    return any(traces.compare(head, trace) != "same" for trace in sound)
