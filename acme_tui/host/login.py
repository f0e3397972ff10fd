"""One connection: who it is, and its single session."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import asyncssh

from acme_tui.host import limits
from acme_tui.host.session import PlayerSession
from acme_tui.service.seats import Seats

_PROMPT = "Invitation code or password: "


class Table:
    """What all of a host's connections share."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.seats = folder, Seats(folder)
        self.logins: set[Login] = set()
        self.failures: list[tuple[float, str]] = []

    def is_barred(self, address: str) -> bool:
        since = time.monotonic() - limits.FAILURE_SECONDS
        self.failures = [failure for failure in self.failures if failure[0] > since]
        return sum(each == address for _, each in self.failures) >= limits.FAILURES_PER_ADDRESS


class Login(asyncssh.SSHServer):
    """Whatever is not allowed here, asyncssh refuses: that covers every kind of forwarding."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.player: str | None = None
        self.address = self._new_password = ""
        self._offered: list[str] = []
        self._attempts = self._revocations = 0
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = conn, conn.get_extra_info("peername")[0]
        others = self._table.logins
        logging_in = sum(each.address == self.address and not each.player for each in others)
        if len(others) >= limits.CONNECTIONS or logging_in >= limits.LOGGING_IN_PER_ADDRESS:
            conn.abort()
        else:
            others.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._table.logins.discard(self)

    def _end(self, reason: str) -> None:
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered.append(key.get_fingerprint())
        if len(self._offered) > limits.KEY_ATTEMPTS:
            self._end("Too many keys were offered.")
            return False
        seat = self._table.seats.get(username)
        return seat is not None and key.get_fingerprint() in seat.keys

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Any:
        return "", "", "", [(_PROMPT, False)]

    def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return self.validate_password(username, "".join(responses))

    def validate_password(self, username: str, password: str) -> bool:
        table = self._table
        if self._attempts >= limits.CODE_ATTEMPTS or table.is_barred(self.address):
            self._end("Too many wrong codes. Try again in ten minutes.")
            return False
        if table.seats.knows_password(username, password):
            return True
        # A client offers its keys in the same order each time, so the first is the one to keep.
        redeemed = table.seats.redeem(username, password, next(iter(self._offered), None))
        if redeemed is None:
            self._attempts += 1
            table.failures.append((time.monotonic(), self.address))
        self._new_password = redeemed or ""
        return redeemed is not None

    def auth_completed(self) -> None:
        seat = self._table.seats.get(self.connection.get_extra_info("username"))
        if seat is None or seat.revoked:
            self._end("The referee has ended your invitation.")
        elif (
            sum(each.player == seat.name for each in self._table.logins)
            >= limits.CONNECTIONS_PER_PLAYER
        ):
            self._end(f"You are connected {limits.CONNECTIONS_PER_PLAYER} times. Close one first.")
        else:
            self.player, self._revocations = seat.name, seat.revocations

    def end_if_revoked(self) -> None:
        seat = self._table.seats.get(self.player) if self.player else None
        if self.player and (seat is None or seat.revocations != self._revocations):
            self._end("The referee has ended your invitation.")

    def session_requested(self) -> PlayerSession | Literal[False]:
        if self._has_session or self.player is None:
            return False
        self._has_session = True
        return PlayerSession(self._table.folder, self.player, self._new_password)
