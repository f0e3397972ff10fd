"""Listening for players."""

import asyncio
import shlex
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import asyncssh
from msgspec import Struct

from acme_tui.host import limits
from acme_tui.host.login import Login, Table
from acme_tui.rules.refusal import Refusal, quoted

_REVOKE_SECONDS = 0.25


class Opened(Struct, frozen=True):
    address: str
    port: int
    command: str  # what a player types, with NAME for their name
    fingerprint: str


def read_address(text: str) -> tuple[str, int]:
    address, _, port = text.strip().rpartition(":")
    if not port.isdecimal() or int(port) > 65_535:
        raise Refusal(f"{quoted(text)} is not an address and a port, like 127.0.0.1:2222.")
    return address.strip("[]") or "127.0.0.1", int(port)


def _new_key() -> bytes:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key()


async def serve(
    folder: Path, listen: str, on_open: Callable[[Opened], object], stop: asyncio.Event
) -> None:
    table, (address, port) = Table(folder), read_address(listen)
    key = asyncssh.import_private_key(table.seats.host_key(_new_key))
    try:
        server = await asyncssh.listen(
            address,
            port,
            config=None,
            server_factory=partial(Login, table),
            server_host_keys=[key],
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=15,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
        )
    except OSError as error:
        raise Refusal(f"acme cannot listen on {listen}: {error.strerror}. Pick another.") from None
    host = "THIS-MACHINE" if address in ("0.0.0.0", "::") else address
    command = shlex.join(["ssh", "-p", str(server.get_port()), f"NAME@{host}"])
    on_open(Opened(address, server.get_port(), command, key.get_fingerprint()))
    try:
        while not stop.is_set():
            await asyncio.sleep(_REVOKE_SECONDS)
            for login in list(table.logins):
                with suppress(Refusal):  # nobody can log in meanwhile, and `invite` names the fault
                    login.end_if_revoked()
    finally:
        server.close()
        for login in list(table.logins):
            login.connection.close()
        await asyncio.sleep(0.1)  # for those to end their players' apps
