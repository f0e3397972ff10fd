"""Starting, finding and stopping the hosts that players connect to."""

import os
import shlex
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryFile

import msgspec

from acme_tui.parsing.addresses import Address
from acme_tui.rules.refusal import Refusal
from acme_tui.service.seats import acme_command, login_name
from acme_tui.store import hosts, paths
from acme_tui.store.hosts import Host, hosting, key_file, running
from acme_tui.store.preferences import Preferences
from acme_tui.store.seats import CODE_SECONDS

__all__ = ["Host", "hosting", "key_file", "running"]

FIRST_ADDRESS = "127.0.0.1:2222"
_EVERY_ADDRESS = ("0.0.0.0", "::")
_THIS_MACHINE = "THIS-MACHINE"
_STOP_SECONDS = 10


def described(folder: Path, address: Address, reached_at: Address | None, fingerprint: str) -> Host:
    outside = reached_at or address
    machine = _THIS_MACHINE if outside.machine in _EVERY_ADDRESS else outside.machine
    command = f"ssh -p {outside.port} NAME@{machine}"
    return Host(address.machine, address.port, command, fingerprint, str(folder), os.getpid())


def invitation(folder: Path, player: str, code: str) -> list[str]:
    """All that the player needs, to be sent as it is."""
    login, days = login_name(player), CODE_SECONDS // 86_400
    said = [f"Log in as {login} with {code}, within {days} days."]
    for host in hosting(folder)[:1]:
        said.append(f"Type: {host.command.replace('NAME', login, 1)}")
        said.append(f"Host key: {host.fingerprint}")
    return said


def introduction(host: Host) -> list[str]:
    said = [f"Players type: {host.command}", f"The host key's fingerprint is {host.fingerprint}"]
    machine = host.command.rpartition("@")[2]
    if machine in ("127.0.0.1", "::1", "localhost"):
        said.append(f"Only this machine can connect. For others, listen on 0.0.0.0:{host.port}.")
    elif machine == _THIS_MACHINE:
        said.append(f"For {_THIS_MACHINE}, give them this machine's name or address.")
    return said


def remember(listen: str, reached_at: str) -> None:
    Preferences(paths.saves_folder()).set("hosting", [listen, reached_at])


def last_used() -> tuple[str, str]:
    """Where it listened, and where players reached it, as they were typed."""
    match Preferences(paths.saves_folder()).get("hosting"):
        case [str(listen), str(reached_at)]:
            return listen, reached_at
    return FIRST_ADDRESS, ""


def on_port(port: int) -> Path | None:
    """The campaign in the saves folder that is being hosted there."""
    for folder in paths.campaigns():
        if any(host.port == port for host in hosting(folder)):
            return folder
    return None


def elsewhere(folder: Path) -> list[str]:
    """A sentence for each other campaign in the saves folder that is being hosted."""
    others = [each for each in paths.campaigns() if each != folder and hosting(each)]
    return [f"{each.name} is being hosted. To stop that: {stop_command(each)}" for each in others]


def stop_command(folder: Path) -> str:
    name = folder.name if folder.parent == paths.saves_folder() else str(folder)
    return shlex.join(["acme", "-c", name, "host", "--stop"])


def start(folder: Path, listen: str, reached_at: str, *, outlives: bool) -> Host:
    """Start a host in its own process. One that `outlives` this lets the referee's link drop."""
    flags = ["host", "--json", f"--listen={listen}", f"--reached-at={reached_at}"]
    tether = subprocess.DEVNULL
    if not outlives:
        tether, _open_until_we_end = os.pipe()
        flags.append("--until-stdin-ends")
    with TemporaryFile("w+", encoding="utf-8", errors="replace") as complaints:
        process = subprocess.Popen(
            acme_command(folder, *flags),
            stdin=tether,
            stdout=subprocess.PIPE,
            stderr=complaints,
            start_new_session=True,
        )
        assert process.stdout
        with process.stdout:
            if announced := process.stdout.readline():
                return msgspec.json.decode(announced, type=Host)
        process.wait()
        complaints.seek(0)
        *_, last = ["The host did not start.", *complaints.read().splitlines()]
    raise Refusal(last, field="listen")


def stop(folder: Path) -> list[Host]:
    """Every host of that campaign. When this returns, their ports are free."""
    stopping, deadline = hosting(folder), time.monotonic() + _STOP_SECONDS
    for host in stopping:
        hosts.ask_to_stop(host)
    for host in stopping:
        while hosts.is_running(host):
            if time.monotonic() > deadline:
                raise Refusal(f"The host has not stopped. If it is suspended, resume {host.pid}.")
            time.sleep(0.05)
    return stopping
