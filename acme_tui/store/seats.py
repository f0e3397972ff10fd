"""Who may sit at a campaign's table over SSH, and who is there now.

It is all in the campaign's `host` folder, which no export or portable backup reads.
"""

import hashlib
import hmac
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import locket
import msgspec
from msgspec import Struct

from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare
from acme_tui.store import files, layout
from acme_tui.store.save import Save

CODE_SECONDS = 7 * 86_400
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that looks like another
_MOST_KEYS = 10


class Seat(Struct, omit_defaults=True):
    name: str
    code: str = ""  # hashed, like the password
    expires: float = 0
    password: str = ""
    keys: list[str] = []
    revoked: bool = False
    revocations: int = 0  # so that a connection can tell, even after a new invitation


def _new_secret(groups: int) -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(groups))


def _hashed(secret: str) -> str:
    """A quick hash is enough, since every secret is long and drawn by chance."""
    return hashlib.sha256(bare(secret).encode()).hexdigest()


class Seats:
    def __init__(self, campaign: Path, real_time: Callable[[], float] = time.time) -> None:
        self.campaign, self.folder, self._real_time = campaign, campaign / layout.HOST, real_time
        self._file = self.folder / "players.json"

    def all(self) -> dict[str, Seat]:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=dict[str, Seat])
        except FileNotFoundError:
            return {}
        except (OSError, ValueError):
            raise Refusal(f"{self._file} cannot be read. Remove it, and invite again.") from None

    def get(self, name: str) -> Seat | None:
        return self.all().get(bare(name))

    @contextmanager
    def _changing(self, name: str) -> Iterator[Seat]:
        if not bare(name):
            raise Refusal("A player's name needs a letter or a digit.")
        with files.locked(self.campaign, Save.lock_timeout):
            seats = self.all()
            yield seats.setdefault(bare(name), Seat(name))
            self.folder.mkdir(files.PRIVATE_FOLDER, exist_ok=True)
            files.write_whole(self._file, msgspec.json.encode(seats))

    def invite(self, name: str) -> str:
        code = _new_secret(3)
        with self._changing(name) as seat:
            seat.name, seat.revoked = name, False
            seat.code, seat.expires = _hashed(code), self._real_time() + CODE_SECONDS
        return code

    def readmit(self, name: str) -> None:
        if (seat := self.get(name)) and seat.revoked:
            with self._changing(name) as seat:
                seat.revoked = False

    def revoke(self, name: str) -> None:
        with self._changing(name) as seat:
            seat.code, seat.password, seat.keys = "", "", []
            seat.revoked, seat.revocations = True, seat.revocations + 1

    def knows_password(self, name: str, typed: str) -> bool:
        seat = self.get(name)
        return bool(seat and hmac.compare_digest(seat.password, _hashed(typed)))

    def _has_code(self, seat: Seat | None, typed: str) -> bool:
        fresh = seat is not None and self._real_time() < seat.expires
        return bool(seat and fresh and hmac.compare_digest(seat.code, _hashed(typed)))

    def redeem(self, name: str, code: str, key: str | None) -> str | None:
        """None if the code is wrong. Otherwise the key is kept or, with none, a new password."""
        if not self._has_code(self.get(name), code):
            return None
        with self._changing(name) as seat:
            if not self._has_code(seat, code):  # another login has just used it
                return None
            password, seat.code = "" if key else _new_secret(4), ""
            if key:
                seat.keys = [*seat.keys, key][-_MOST_KEYS:]
            else:
                seat.password = _hashed(password)
        return password

    def host_key(self, make: Callable[[], bytes]) -> bytes:
        path = self.folder / "key"
        with files.locked(self.campaign, Save.lock_timeout):
            if not path.exists():
                self.folder.mkdir(files.PRIVATE_FOLDER, exist_ok=True)
                files.write_whole(path, make())
        return path.read_bytes()

    @contextmanager
    def present(self, name: str) -> Iterator[None]:
        """By a lock, which the system drops however the player's app ends."""
        path = self.folder / f"{os.getpid()}-{name.encode().hex()[:200]}.here"
        with ExitStack() as stack:
            with suppress(OSError):  # a player can still look on in a folder that is read-only
                self.folder.mkdir(files.PRIVATE_FOLDER, exist_ok=True)
                stack.callback(path.unlink, missing_ok=True)
                stack.enter_context(locket.lock_file(path))
            yield

    def connected(self) -> list[str]:
        names = set()
        for path in self.folder.glob("*-*.here"):
            try:
                if time.time() - path.stat().st_mtime > 1:  # or its lock may not be taken yet
                    with locket.lock_file(path, timeout=0):
                        pass
                    path.unlink()
                    continue
            except locket.LockError:
                pass
            except OSError:
                continue
            names.add(bytes.fromhex(path.stem.partition("-")[2]).decode(errors="ignore"))
        return sorted(names)
