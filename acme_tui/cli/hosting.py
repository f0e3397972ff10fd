"""Inviting players, and serving their app over SSH."""

import asyncio
import signal
import sys

import click

from acme_tui.campaign.today.players import players_of
from acme_tui.cli.support import FILE, Invocation, answering, columns, read_file
from acme_tui.parsing.addresses import read_address
from acme_tui.rules.refusal import Refusal
from acme_tui.service import hosts, seats
from acme_tui.service.permissions import MACHINE


@click.command()
@click.argument("player")
@click.option("--key", type=FILE, metavar="FILE", help="Print a confined line for OpenSSH instead.")
@click.option("--revoke", is_flag=True, help="Forget their keys, and end their connections.")
@answering(MACHINE)
def invite(shell: Invocation, player: str, key: str | None, revoke: bool) -> None:
    """Give a player a code for their first login to `acme host`."""
    state, table = shell.view().state, seats.Seats(shell.folder)
    if revoke:
        name = seats.revoke(state, table, player)
        shell.saved = True
        shell.answer({"revoked": name}, [f"{name} can no longer get in."])
        return
    name = seats.invited_name(state, table, player)
    if name not in players_of(state):
        shell.warnings.append(seats.without_persona(name))
    if key:
        said = [seats.confined_line(shell.folder, name, read_file(key).encode())]
        table.admit_by_openssh(name)
        value = {"authorized_keys": said[0]}
    else:
        value = {"code": table.invite(name), "login": seats.login_name(name)}
        said = hosts.invitation(shell.folder, name, value["code"])
    shell.saved = True
    shell.answer(value, said)


@click.command()
@answering(MACHINE)
def players(shell: Invocation) -> None:
    """Who is invited, connected or revoked, and where the campaign is being hosted."""
    standings = seats.standings(shell.view().state, seats.Seats(shell.folder))
    running = hosts.hosting(shell.folder)
    rows = columns(((each.name, each.status) for each in standings), "Nobody is invited yet.")
    where = [f"Hosting {host.name}: {host.command}" for host in running]
    where = where or [f"{shell.folder.name} is not being hosted.", *hosts.elsewhere(shell.folder)]
    shell.answer({"hosts": running, "players": standings}, [*where, *rows])


@click.command()
@click.option("--listen", default=hosts.FIRST_ADDRESS, show_default=True, metavar="ADDRESS:PORT")
@click.option(
    "--reached-at",
    default="",
    metavar="ADDRESS:PORT",
    help="What players connect to, if a router or a tunnel is between.",
)
@click.option("--stop", is_flag=True, help="Stop this campaign's host, wherever it was started.")
@click.option("--until-stdin-ends", is_flag=True, hidden=True)  # for a program that starts one
@answering(MACHINE)
def host(
    shell: Invocation, listen: str, reached_at: str, stop: bool, until_stdin_ends: bool
) -> None:
    """Serve the players' app over SSH, until you press ctrl+c."""
    if stop:
        stopped = hosts.stop(shell.folder)
        said = f"{shell.folder.name} {'is no longer' if stopped else 'was not'} being hosted."
        shell.answer(stopped, [said, *hosts.elsewhere(shell.folder)])
        return
    if sys.platform == "win32":
        raise Refusal(
            "acme host does not run on Windows. Run it under WSL, or use Windows' own OpenSSH "
            "server with `acme invite PLAYER --key FILE`."
        )
    address = read_address(listen)
    outside = read_address(reached_at) if reached_at.strip() else None
    from acme_tui.host.server import serve

    def announce(opened: hosts.Host) -> None:
        hosts.remember(listen, reached_at)
        shell.answer(opened, hosts.introduction(opened))

    async def run() -> None:
        ending, loop = asyncio.Event(), asyncio.get_running_loop()
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            loop.add_signal_handler(each, ending.set)
        if until_stdin_ends:
            loop.add_reader(sys.stdin, ending.set)
        await serve(shell.campaign.folder, address, outside, announce, ending)

    asyncio.run(run())
