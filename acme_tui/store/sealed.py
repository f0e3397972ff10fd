"""Reading a sealed history file."""

from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from acme_tui.store import hashes, layout
from acme_tui.store.damage import Damaged

E = TypeVar("E")


class _HistoryFile(Struct, Generic[E]):
    history: dict[int, E]


def verified(data: bytes, sealed: layout.Sealed, path: Path) -> bytes:
    if not hashes.is_unchanged(data, sealed.sha256, sealed.content, signs_itself=False):
        raise Damaged(path, "has changed since it was sealed" if data else "is empty")
    return hashes.without_mark(data)


def read_sealed(folder: Path, number: int, sealed: layout.Sealed) -> bytes:
    path = folder / layout.HISTORY / sealed.name(number)
    return verified(layout.read(path), sealed, path)


def parse_sealed(data: bytes, kind: type[E], sealed: layout.Sealed, path: Path) -> list[E]:
    """The entries of a verified file, oldest first."""
    file_type = _HistoryFile[kind]  # type: ignore[valid-type]
    try:
        entries: dict[int, E] = msgspec.json.decode(data, type=file_type).history
        return [entries[entry_id] for entry_id in range(sealed.first, sealed.last + 1)]
    except KeyError as missing:
        raise Damaged(path, f"lacks entry {missing}") from None
    except msgspec.ValidationError as error:
        if sealed.content:
            raise layout.from_newer_release(path, "this one cannot read all of it") from None
        raise Damaged(path, f"holds something it should not: {error}") from None


def load_sealed(folder: Path, number: int, sealed: layout.Sealed, kind: type[E]) -> list[E]:
    path = folder / layout.HISTORY / sealed.name(number)
    return parse_sealed(read_sealed(folder, number, sealed), kind, sealed, path)
