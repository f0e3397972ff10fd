"""Listening for players."""

import asyncio
import errno
import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import asyncssh

from acme_tui.host import limits
from acme_tui.host.login import Door, Login
from acme_tui.parsing.addresses import Address
from acme_tui.rules.refusal import Refusal
from acme_tui.service import hosts
from acme_tui.service.hosts import Host

CLOSED = "The referee has closed the table. Every roll and note that you sent is saved."
_LOOK_SECONDS = 0.25
_KEEPALIVE_SECONDS = 15
_DEAD_LINK_SECONDS = 90
_PARTING_SECONDS = 1


def _new_key() -> bytes:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key()


def _host_key(folder: Path) -> asyncssh.SSHKey:
    path = hosts.key_file(folder, _new_key)
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise Refusal(f"{path} is not a host key. Remove it, and a new one is made.") from None


async def _listen(door: Door, address: Address, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    where: dict[str, object] = {"host": address.machine, "port": address.port}
    if address.machine == "::" and socket.has_dualstack_ipv6():  # asyncio would shut out IPv4
        both = socket.create_server(
            ("::", address.port), family=socket.AF_INET6, dualstack_ipv6=True
        )
        where = {"sock": both}
    return await asyncssh.listen(
        **where,  # type: ignore[arg-type]
        config=None,
        server_factory=partial(Login, door),
        server_host_keys=[key],
        # `Login` holds the limits. These are only beyond them, for what it never hears of.
        login_timeout=0,
        max_startups=2 * limits.CONNECTIONS,
        max_auth_tries=3 * limits.KEY_ATTEMPTS,
        # Only TCP gives up on a link: a client that is merely asleep must get its terminal back.
        keepalive_interval=_KEEPALIVE_SECONDS,
        keepalive_count_max=sys.maxsize,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
    )


def _cannot_listen(address: Address, error: OSError) -> Refusal:
    if isinstance(error, socket.gaierror) or error.errno in (None, errno.EADDRNOTAVAIL):
        why = f"{address.machine} is not an address of this machine. Try 0.0.0.0."
    elif error.errno == errno.EADDRINUSE and (other := hosts.on_port(address.port)):
        why = f"{other.name} is being hosted there. Stop that, or pick another port."
    else:
        why = f"{os.strerror(error.errno or 0)}. Pick another port."
    return Refusal(f"acme cannot listen on {address}: {why}")


async def serve(
    folder: Path,
    address: Address,
    reached_at: Address | None,
    on_open: Callable[[Host], object],
    stop: asyncio.Event,
) -> None:
    """Until `stop` is set, or another acme asks it to stop."""
    door, key = Door(folder), _host_key(folder)
    try:
        server = await _listen(door, address, key)
    except OSError as error:
        raise _cannot_listen(address, error) from None
    if sys.platform == "linux":  # its connections take this from it
        for listener in server.sockets:
            listener.setsockopt(socket.SOL_TCP, socket.TCP_USER_TIMEOUT, _DEAD_LINK_SECONDS * 1000)
    address = Address(address.machine, server.get_port())
    host = hosts.described(folder, address, reached_at, key.get_fingerprint())
    with hosts.running(host) as is_wanted:
        try:
            on_open(host)
            while is_wanted() and not stop.is_set():
                await asyncio.sleep(_LOOK_SECONDS)
                _end_the_revoked(door)
        finally:
            server.close()
            for login in list(door.logins):
                login.end(CLOSED)
            await _until_all_have_left(door, asyncio.Event(), _PARTING_SECONDS)
    # The port is free. A slow client gets its terminal back only if we are there when it answers.
    stop.clear()
    await _until_all_have_left(door, stop, limits.LEAVING_SECONDS)


def _end_the_revoked(door: Door) -> None:
    if not door.logins:
        return
    with suppress(Refusal):  # nobody can log in meanwhile, and `acme players` names the fault
        seats = door.seats.all()
        for login in list(door.logins):
            login.end_if_revoked(seats)


async def _until_all_have_left(door: Door, give_up: asyncio.Event, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while door.logins and not give_up.is_set() and time.monotonic() < deadline:
        await asyncio.sleep(0.02)
