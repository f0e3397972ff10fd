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

import msgspec
from msgspec import Struct

from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare, fold
from acme_tui.store import files, layout, presence
from acme_tui.store.save import Save

CODE_SECONDS = 7 * 86_400
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that looks like another
_MOST_KEYS = 10
_MOST_SUCCESSORS = 60
_FINGERPRINT = "SHA256:"


class Seat(Struct, omit_defaults=True):
    name: str
    code: str = ""  # hashed, like the password
    expires: float = 0
    password: str = ""
    keys: list[str] = []
    # Keys offered and passwords shown that have yet to work, each with the code that it came by.
    successors: dict[str, str] = {}
    openssh: bool = False  # a line for OpenSSH was made for them
    revoked: bool = False
    revocations: int = 0  # so that a connection can tell, even after a new invitation

    @property
    def key(self) -> str:
        """Two names have one seat only if the campaign takes them for one player."""
        return fold(self.name)

    @property
    def has_logged_in(self) -> bool:
        return bool(self.keys or self.password or self.successors)

    def opens_to(self, fingerprint: str) -> bool:
        return fingerprint in self.keys or fingerprint in self.successors

    def password_proof(self, typed: str) -> str | None:
        """The password's hash, if it is theirs."""
        proof, known = _hashed(typed), [self.password, *self.successors]
        return proof if any(hmac.compare_digest(proof, each) for each in known) else None

    def has_code(self, typed: str) -> bool:
        return hmac.compare_digest(self.code, _hashed(typed))

    def code_holds(self, now: float) -> bool:
        """Whether the code is good. Once used in time, it holds until its successor has worked."""
        return bool(self.code) and (now < self.expires or self.code in self.successors.values())


def _new_secret(groups: int) -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(groups))


def _hashed(secret: str) -> str:
    """A quick hash is enough, since every secret is long and drawn by chance."""
    return hashlib.sha256(bare(secret).encode()).hexdigest()


class Seats:
    def __init__(self, campaign: Path, real_time: Callable[[], float] = time.time) -> None:
        self.folder, self._real_time = campaign / layout.HOST, real_time
        self._file = self.folder / "players.json"

    def all(self) -> dict[str, Seat]:
        try:
            data = files.once_free(self._file.read_bytes)
            seats = msgspec.json.decode(data, type=dict[str, Seat])
        except FileNotFoundError:
            return {}
        except (OSError, ValueError):
            raise Refusal(f"{self._file} cannot be read. Remove it, and invite again.") from None
        return {seat.key: seat for seat in seats.values()}

    def get(self, name: str) -> Seat | None:
        return self.all().get(fold(name))

    def called(self, login: str) -> list[Seat]:
        """The seats that a login name may mean, the nearest first. A code or a key tells which."""
        seats = [seat for seat in self.all().values() if bare(seat.name) == bare(login)]
        spelt = fold(login).replace("-", " ")
        return sorted(seats, key=lambda seat: seat.key.replace("-", " ") != spelt)

    @contextmanager
    def _changing(self, name: str) -> Iterator[Seat]:
        """Change a seat under a lock of its own, so that a login never waits for an action."""
        if not bare(name):
            raise Refusal("A player's name needs a letter or a digit.")
        self.folder.mkdir(files.PRIVATE_FOLDER, exist_ok=True)
        with files.locked(self.folder, Save.lock_timeout):
            seats = self.all()
            yield seats.setdefault(fold(name), Seat(name))
            files.write_whole(self._file, msgspec.json.encode(seats))

    def invite(self, name: str) -> str:
        code = _new_secret(3)
        with self._changing(name) as seat:
            seat.name, seat.revoked = name, False
            seat.code, seat.expires = _hashed(code), self._real_time() + CODE_SECONDS
        return code

    def admit_by_openssh(self, name: str) -> None:
        with self._changing(name) as seat:
            seat.openssh, seat.revoked = True, False

    def revoke(self, name: str) -> None:
        with self._changing(name) as seat:
            seat.code, seat.password, seat.keys, seat.successors = "", "", [], {}
            seat.revoked, seat.revocations = True, seat.revocations + 1

    def name_successors(self, invited: Seat, offered: list[str]) -> str:
        """Note the keys offered with a good code. If there are none, give a new password."""
        password = "" if offered else _new_secret(4)
        with self._changing(invited.name) as seat:
            if seat.code != invited.code:  # it has just been revoked or replaced
                return ""
            named = seat.successors | dict.fromkeys(offered or [_hashed(password)], seat.code)
            seat.successors = dict(list(named.items())[-_MOST_SUCCESSORS:])
        return password

    def succeed(self, invited: Seat, proof: str) -> None:
        """Keep a key or password that has worked, and end its code and that code's others."""
        with self._changing(invited.name) as seat:
            code = seat.successors.get(proof)
            if code is None:
                return
            seat.successors = {each: by for each, by in seat.successors.items() if by != code}
            if seat.code == code:
                seat.code = ""
            if proof.startswith(_FINGERPRINT):
                seat.keys = [*seat.keys, proof][-_MOST_KEYS:]
            else:
                seat.password = proof

    @contextmanager
    def present(self, name: str) -> Iterator[None]:
        path = self.folder / f"{os.getpid()}-{name.encode().hex()[:200]}.here"
        with ExitStack() as stack:
            with suppress(OSError):  # a player can still look on in a folder that is read-only
                stack.enter_context(presence.held(path))
            yield

    def connected(self) -> list[str]:
        here = filter(presence.is_new_or_held, self.folder.glob("*-*.here"))
        spelt = (bytes.fromhex(path.stem.partition("-")[2]) for path in here)
        return sorted({name.decode(errors="ignore") for name in spelt})
