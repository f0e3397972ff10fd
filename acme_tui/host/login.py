"""One connection: who it is, and its single session."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Any, Literal

import asyncssh
from msgspec import Struct

from acme_tui.host import limits
from acme_tui.host.session import PlayerSession
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted
from acme_tui.service.seats import REVOKED, SEATS_UNREADABLE, Seat, Seats, acme_command

_PROMPT = "Invitation code or password: "
_WRONG = "That was not right for that name."
_TOO_MANY_WRONG = (
    "Too many wrong codes. Check your name and your code, and connect again. Each campaign has "
    "its own invitations, so you may need a new one."
)
_ASCII = "+ascii"  # after a login name


class Door:
    """What all of a host's connections share."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.seats = folder, Seats(folder)
        self.logins: set[Login] = set()
        self.failures: list[tuple[float, str]] = []

    def seconds_barred(self, address: str) -> float:
        since = time.monotonic() - limits.FAILURE_SECONDS
        self.failures = [failure for failure in self.failures if failure[0] > since]
        times = [when for when, source in self.failures if source == address]
        if len(times) < limits.FAILURES_PER_ADDRESS:
            return 0
        return times[-limits.FAILURES_PER_ADDRESS] - since

    def has_room_for(self, address: str) -> bool:
        logging_in = sum(login.address == address and not login.seat for login in self.logins)
        return len(self.logins) < limits.CONNECTIONS and logging_in < limits.LOGGING_IN_PER_ADDRESS

    def connections_of(self, seat: Seat) -> int:
        return sum(login.seat.key == seat.key for login in self.logins if login.seat)


class _Accepted(Struct, frozen=True):
    """What our own check last let through. A key is not proven until the login completes."""

    username: str
    seat: Seat
    proof: str | None  # a key's fingerprint or a password's hash; None for the code


class Login(asyncssh.SSHServer):
    """Whatever is not allowed here, asyncssh refuses: that covers every kind of forwarding."""

    def __init__(self, door: Door) -> None:
        self._door = door
        self.seat: Seat | None = None
        self.address = self._new_password = ""
        self._offered: list[str] = []
        self._wrong_codes = 0
        self._accepted: _Accepted | None = None
        self._session: PlayerSession | None = None
        self._is_ending = self._wants_ascii = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = conn, conn.get_extra_info("peername")[0]
        # asyncssh's own timer would close the connection without a word.
        too_long = "That took too long. Connect again."
        self._timer = asyncio.get_running_loop().call_later(
            limits.LOGIN_SECONDS, self.end, too_long
        )
        if self._door.has_room_for(self.address):
            self._door.logins.add(self)
        else:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._door.logins.discard(self)

    def end(self, reason: str) -> None:
        """A client that is sent a disconnect drops what it has yet to show, so with a session
        open, only that is closed. The client then leaves by itself.
        """
        if self._is_ending:
            return
        self._is_ending = True
        self._timer.cancel()
        if self._session is None:
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)
            return
        self._session.end(reason)
        self._timer = asyncio.get_running_loop().call_later(
            limits.LEAVING_SECONDS, self.connection.abort
        )

    def _seats_called(self, username: str) -> list[Seat]:
        try:
            return self._door.seats.called(username.removesuffix(_ASCII))
        except Refusal:
            self.end(SEATS_UNREADABLE)
            return []

    def public_key_auth_supported(self) -> bool:
        """Whether more keys may be tried. If not, the client asks for the code (RFC 4252, 5.1)."""
        return len(self._offered) <= limits.KEY_ATTEMPTS

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        fingerprint = key.get_fingerprint()
        if fingerprint not in self._offered:  # a key comes twice: to ask, and then signed
            self._offered.append(fingerprint)
        if len(self._offered) > limits.KEY_ATTEMPTS:
            self.connection.send_auth_banner(
                f"Too many keys were offered. Only the first {limits.KEY_ATTEMPTS} were tried.\r\n"
            )
            return False
        for seat in self._seats_called(username):
            if seat.opens_to(fingerprint):
                self._accepted = _Accepted(username, seat, fingerprint)
                return True
        return False

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Any:
        if self._end_if_barred():
            return False
        return "", _WRONG if self._wrong_codes else "", "", [(_PROMPT, False)]

    def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return self.validate_password(username, "".join(responses))

    def validate_password(self, username: str, password: str) -> bool:
        if self._end_if_barred():
            return False
        for seat in self._seats_called(username):
            if proof := seat.password_proof(password):
                self._accepted = _Accepted(username, seat, proof)
                return True
            if seat.has_code(password):
                return self._accept_code(username, seat)
        self._count_wrong_code()
        return False

    def _accept_code(self, username: str, seat: Seat) -> bool:
        if not seat.code_holds(time.time()):
            self.end("That code has run out. Ask the referee for another.")
            return False
        self._accepted = _Accepted(username, seat, proof=None)
        return True

    def _count_wrong_code(self) -> None:
        """No prompt is shown that the right code would not get past."""
        self._wrong_codes += 1
        self._door.failures.append((time.monotonic(), self.address))
        if not self._end_if_barred() and self._wrong_codes >= limits.CODE_ATTEMPTS:
            self.end(_TOO_MANY_WRONG)

    def _end_if_barred(self) -> bool:
        if seconds := self._door.seconds_barred(self.address):
            wait = counted(ceil(seconds / 60), "minute")
            self.end(f"Too many wrong codes have come from your address. Try again in {wait}.")
        return self._is_ending

    def auth_completed(self) -> None:
        accepted = self._accepted
        if accepted is None or accepted.username != self.connection.get_extra_info("username"):
            self.end("The name changed while you were logging in. Connect again.")
        elif self._door.connections_of(accepted.seat) >= limits.CONNECTIONS_PER_PLAYER:
            self.end(f"You are connected {limits.CONNECTIONS_PER_PLAYER} times. Close one first.")
        else:
            self._timer.cancel()
            self.seat, self._wants_ascii = accepted.seat, accepted.username.endswith(_ASCII)
            with suppress(Refusal, OSError):  # the code then holds, so nobody is locked out
                self._remember(accepted)

    def _remember(self, accepted: _Accepted) -> None:
        seats = self._door.seats
        if accepted.proof is None:
            offered = self._offered[: limits.KEY_ATTEMPTS]
            self._new_password = seats.name_successors(accepted.seat, offered)
        elif accepted.proof in accepted.seat.successors:
            seats.succeed(accepted.seat, accepted.proof)

    def end_if_revoked(self, seats: dict[str, Seat]) -> None:
        if self.seat is None:
            return
        now = seats.get(self.seat.key)
        if now is None or now.revocations != self.seat.revocations:
            self.end(REVOKED)

    def session_requested(self) -> PlayerSession | Literal[False]:
        if self._session or self._is_ending or self.seat is None:
            return False
        flags = ["--as", self.seat.name]
        if self._wants_ascii:
            flags.append("--ascii")
        self._session = PlayerSession(acme_command(self._door.folder, *flags), self._new_password)
        return self._session
