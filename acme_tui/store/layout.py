"""The files of a campaign folder, and reading them with every check that costs nothing."""

import hashlib
import json
from pathlib import Path
from typing import Annotated, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from acme_tui.campaign.entries import Entry, Row
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.state import State
from acme_tui.rules.refusal import Refusal
from acme_tui.store import files

FORMAT = 1
HEAD = "campaign.json"
HISTORY = "history"
BACKUPS = "backups"
SEAL_ENTRIES = 500
SEAL_BYTES = 256_000
UNSIGNED = "0" * 64

E = TypeVar("E", bound=Row)


class Damaged(Refusal):
    def __init__(self, path: Path, fault: str) -> None:
        self.path, self.fault = path, f"{path} {fault}"
        super().__init__(
            f"{self.fault}. It has not been touched. "
            "Run `acme restore` to use the newest good backup."
        )


class Versioned(Struct):
    format: int


class Bookmarks(Versioned, forbid_unknown_fields=True):
    last: int
    undo: int | None
    redo: int | None
    sha256: str = UNSIGNED  # of the head with UNSIGNED here


class Sealed(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    first: int
    last: int
    sha256: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]

    def name(self, number: int) -> str:
        # With the hash in the name, a restored older head never overwrites newer history.
        return f"{number:06}-{self.sha256[:12]}.json"


class Head(State):
    meta: dict[int, Bookmarks]
    history: dict[int, Entry]
    sealed: dict[int, Sealed]

    @property
    def sealed_names(self) -> list[str]:
        return [sealed.name(number) for number, sealed in self.sealed.items()]


class _AnyHead(Struct):
    meta: dict[int, Versioned]


class _HistoryFile(Struct, Generic[E]):
    history: dict[int, E]


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise Damaged(path, "is missing") from None
    except OSError as error:
        raise Refusal(
            f"{path} cannot be read: {error.strerror}. Check who owns it, and its permissions."
        ) from None


def parse_head(data: bytes, path: Path) -> Head:
    if not data.strip():
        raise Damaged(path, "is empty")
    try:
        _refuse_newer(msgspec.json.decode(data, type=_AnyHead), path)
        head = msgspec.json.decode(data, type=Head)
    except msgspec.ValidationError as error:
        raise Damaged(path, f"holds something it should not: {error}") from None
    except (ValueError, RecursionError) as error:
        raise Damaged(path, f"is cut short or garbled: {error}") from None
    if fault := _inconsistency(head):
        raise Damaged(path, fault)
    # Caught now, an outside edit costs nothing; played on, it would spread to every backup. Layout
    # may differ.
    signature = head.meta[1].sha256
    if not (_bears(signature, data) or _bears(signature, files.encode(json.loads(data)))):
        raise Damaged(path, "was edited outside acme")
    return head


def signed(data: bytes) -> bytes:
    return data.replace(UNSIGNED.encode(), sha256(data).encode(), 1)


def _bears(signature: str, data: bytes) -> bool:
    return sha256(data.replace(signature.encode(), UNSIGNED.encode(), 1)) == signature


def _refuse_newer(head: _AnyHead, path: Path) -> None:
    if 1 in head.meta and head.meta[1].format > FORMAT:
        raise Refusal(
            f"{path} is in format {head.meta[1].format}, from a newer acme; this one reads up to "
            f"format {FORMAT}. "
            "It has not been touched. Upgrade acme to open it."
        )


def _inconsistency(head: Head) -> str:
    for name in ("meta", "settings", "clock"):
        if list(head.table(name)) != [1]:
            return f"should have one row in its {name} table"
    marks = head.meta[1]
    if marks.format != FORMAT:
        return f"is in format {marks.format}, which never existed"
    expected = 1
    for sealed in head.sealed.values():
        if sealed.first != expected or sealed.last < sealed.first:
            return f"lacks the history file that starts at entry {expected}"
        expected = sealed.last + 1
    recent = (
        list(range(expected, marks.last + 1)) if marks.last - expected < len(head.history) else None
    )
    if (
        not (recent == list(head.history) == [entry.id for entry in head.history.values()])
        or marks.last < expected - 1
    ):
        return f"should hold entries {expected} to {marks.last}, and does not"
    if any(top is not None and not 1 <= top <= marks.last for top in (marks.undo, marks.redo)):
        return "points undo or redo at an entry that is not there"
    for name in ("personas", "projects", "reminders", "tasks"):
        if any(
            row_id != record.id or row_id > marks.last
            for row_id, record in head.table(name).items()
        ):
            return f"has a row with the wrong id in its {name} table"
    return _project_inconsistency(head)


def _project_inconsistency(head: Head) -> str:
    for project in head.projects.values():
        if any(seat.persona not in head.personas for seat in project.team):
            return f"puts a persona that is not there on the team of {project.name}"
        progress = Progress(head, project)
        if progress.under_way and not (project.run and progress.points_ahead):
            return f"has {project.name} under way with no roll ahead of it"
    return ""


def read_sealed(folder: Path, number: int, sealed: Sealed) -> bytes:
    path = folder / HISTORY / sealed.name(number)
    data = read(path)
    if sha256(data) != sealed.sha256:
        raise Damaged(path, "has changed since it was sealed" if data else "is empty")
    return data


def parse_sealed(data: bytes, kind: type[E]) -> list[E]:
    file: _HistoryFile[E] = msgspec.json.decode(data, type=_HistoryFile[kind])  # type: ignore[valid-type]
    return list(file.history.values())
