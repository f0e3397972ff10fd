"""The files of a campaign folder, and the tables that they hold."""

from functools import cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.rules.refusal import Refusal
from acme_tui.store import files
from acme_tui.store.damage import Damaged
from acme_tui.store.hashes import UNSIGNED

FORMAT = 2
HEAD = "campaign.json"
HISTORY = "history"
BACKUPS = "backups"
SET_ASIDE = "set-aside"
HOST = "host"
SEAL_ENTRIES = 500
SEAL_BYTES = 256_000

Hash = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]


class Bookmarks(Struct, forbid_unknown_fields=True):
    format: int
    last: int
    undo: int | None
    redo: int | None
    sha256: str = UNSIGNED
    content: str | None = None


class Sealed(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    first: int
    last: int
    sha256: Hash
    content: str | None = None
    salvaged: bool = False  # made again from what could be read
    stands_for: "Sealed | None" = None  # what was lost. Releases 1.0.0 and 1.1.0 did not say.

    @property
    def original(self) -> "Sealed":
        return self.stands_for or self

    def is_same_file(self, other: "Sealed") -> bool:
        return self.sha256 == other.sha256 or bool(self.content and self.content == other.content)

    def name(self, number: int) -> str:
        return _sealed_name(number, self.sha256)


@cache  # every save looks for every file's second copy
def _sealed_name(number: int, sha256: str) -> str:
    # With the hash in the name, a restored older head never overwrites newer history.
    return f"{number:06}-{sha256[:12]}.json"


class Head(State, kw_only=True, forbid_unknown_fields=True):
    meta: dict[int, Bookmarks]
    history: dict[int, Entry]
    sealed: dict[int, Sealed]


def from_newer_release(path: Path, sign: str) -> Refusal:
    return Refusal(
        f"{path} is from a newer acme: {sign}. It has not been touched. Upgrade acme to open it."
    )


def read(path: Path) -> bytes:
    try:
        return files.once_free(path.read_bytes)
    except FileNotFoundError:
        raise Damaged(path, "is missing") from None
    except OSError as error:
        raise Refusal(
            f"{path} cannot be read: {error.strerror}. Check who owns it, and its permissions."
        ) from None
