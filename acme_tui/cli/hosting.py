"""Inviting players, and serving their app over SSH."""

import asyncio
import signal
import sys

import click

from acme_tui.campaign.today.calls import players_of
from acme_tui.cli.support import FILE, Invocation, answering, read_file
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.service import seats
from acme_tui.service.permissions import MACHINE


@click.command()
@click.argument("player")
@click.option("--key", type=FILE, metavar="FILE", help="Print a confined line for OpenSSH instead.")
@click.option("--revoke", is_flag=True, help="Forget their keys, and end their connections.")
@answering(MACHINE)
def invite(shell: Invocation, player: str, key: str | None, revoke: bool) -> None:
    """Give a player a one-time code for `acme host`."""
    state, table = shell.view().state, seats.Seats(shell.folder)
    name = seats.player_name(state, player)
    if name not in players_of(state) and not revoke:
        shell.warnings.append(seats.without_persona(name))
    if revoke:
        if name not in players_of(state) and not table.get(name):
            raise Refusal(f"No player is called {quoted(name)}.")
        table.revoke(name)
        value, said = {"revoked": name}, f"{name} can no longer get in."
    elif key:
        said = seats.confined_line(shell.folder, name, read_file(key).encode())
        table.readmit(name)
        value = {"authorized_keys": said}
    else:
        value = {"code": table.invite(name)}
        days = seats.CODE_SECONDS // 86_400
        said = f"{name} logs in with {value['code']}. It works once, within {days} days."
    shell.saved = True
    shell.answer(value, [said])


@click.command()
@click.option("--listen", default="127.0.0.1:2222", show_default=True, metavar="ADDRESS:PORT")
@click.option(
    "--until-stdin-ends", is_flag=True, hidden=True
)  # how the app ends it, even if killed
@answering(MACHINE)
def host(shell: Invocation, listen: str, until_stdin_ends: bool) -> None:
    """Serve the players' app over SSH, until you press ctrl+c."""
    if sys.platform == "win32":
        raise Refusal(
            "acme host does not run on Windows. Run it under WSL, or use Windows' own OpenSSH "
            "server with `acme invite PLAYER --key FILE`."
        )
    from acme_tui.host.server import Opened, serve

    def announce(opened: Opened) -> None:
        said = [
            f"Players type: {opened.command}",
            f"The host key's fingerprint is {opened.fingerprint}",
        ]
        if opened.address in ("127.0.0.1", "::1", "localhost"):
            said.append("Only this machine can connect. For others, listen on 0.0.0.0:2222.")
        shell.answer(opened, said)

    async def run() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(each, stop.set)
        if until_stdin_ends:
            loop.add_reader(sys.stdin, stop.set)
        await serve(shell.campaign.folder, listen, announce, stop)

    asyncio.run(run())
