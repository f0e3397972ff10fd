"""Letting remote players in: the host, invitations, and what becomes of them at quitting."""

from functools import partial
from pathlib import Path

from rich.text import Text

from acme_tui.campaign.today.players import players_of
from acme_tui.parsing.addresses import read_address
from acme_tui.rules.refusal import Refusal
from acme_tui.service import hosts, seats
from acme_tui.ui import commands
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.campaigns import disk_errors_refused
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Lines, fit, line, lines
from acme_tui.ui.widgets.fields import one_of

_CODE, _OPENSSH, _REVOKE = "a code", "a line for OpenSSH", "nothing: revoke"
_CLOSE, _LEAVE_OPEN = "Close the table, and quit", "Leave the table open, and quit"
_STATUSES = ("connected", "away", "invited", "code ran out", "not invited", "revoked")


def table_lines(app: Referee) -> Lines:
    """Where the campaign is being hosted, and how each player stands."""
    found = [line(("Hosting: ", "faint"), host.command) for host in app.hosts]
    try:
        standings = seats.standings(app.view.state, seats.Seats(app.campaign.folder))
    except Refusal as refusal:
        return [*found, line((str(refusal), "bad"))]
    for status in _STATUSES:
        if names := [each.name for each in standings if each.status == status]:
            found.append(line((f"{status.capitalize()}: ", "faint"), ", ".join(names)))
    return found if app.hosts else [line(("Not hosting.", "faint")), *found]


def invite(app: Referee) -> None:
    app.need_unmasked()
    state, folder = app.view.state, app.campaign.folder
    table = seats.Seats(folder)

    def submit(values: Values) -> Then:
        with disk_errors_refused():
            if values["way"] == _REVOKE:
                name = seats.revoke(state, table, values["name"])
                return partial(app.say, f"{name} can no longer get in.", "good")
            name = seats.invited_name(state, table, values["name"])
            if values["way"] == _OPENSSH:
                said = [seats.confined_line(folder, name, values["key"].encode())]
                table.admit_by_openssh(name)
            else:
                said = hosts.invitation(folder, name, table.invite(name))
        still_to_do = []
        if name not in players_of(state):
            still_to_do.append(seats.without_persona(name))
        if values["way"] == _CODE and not app.hosts:
            calls_key = app.keymap.key(commands.CALLS)
            still_to_do.append(f"They can log in once you host: {calls_key}, then h.")
        return partial(_show_to_send, app, f"For {name}", said, still_to_do)

    players = [each.name for each in seats.standings(state, table)]
    rows = [
        Field(
            "name",
            "Player",
            hint="as on their sheet",
            complete=one_of(players),
            recall=players,
        ),
        Field("way", "Give", options=(_CODE, _OPENSSH, _REVOKE)),
        Field(
            "key",
            "Their key",
            hint="paste their public key",
            shown=lambda values: values["way"] == _OPENSSH,
        ),
    ]
    app.open(Form("Invite a player, or revoke", rows, submit, verb="confirm"))


def _show_to_send(app: Referee, title: str, said: list[str], for_referee: list[str]) -> None:
    copy = Key("y", "copy", partial(app.copy_to_clipboard, "\n".join(said)))
    reader = Reader(title, fixed_page([*lines(said), *lines(for_referee, "warn")]), [copy])

    def invite_next() -> None:
        reader.close()
        invite(app)

    reader.keys.append(Key("i", "invite a player", invite_next))
    app.open(reader)


def host(app: Referee) -> None:
    """Start a host, or offer to stop the one that is running."""
    app.see_the_table()
    if app.hosts:
        _offer_to_stop(app, app.campaign.folder)
    else:
        _offer_to_start(app)


def _offer_to_start(app: Referee) -> None:
    def start(values: Values) -> Then:
        with disk_errors_refused():
            started = hosts.start(
                app.campaign.folder, values["listen"], values["reached"], outlives=not app.scratch
            )
        app.started_hosting.add(app.campaign.folder)
        app.see_the_table()
        said = hosts.introduction(started)
        return partial(_show_to_send, app, "Hosting", said[:2], said[2:])

    def submit(values: Values) -> Then:
        port = read_address(values["listen"], "listen").port
        if values["reached"].strip():
            read_address(values["reached"], "reached")
        if other := hosts.on_port(port):
            form.ask("Host this campaign instead?", "y", "yes", partial(take_over, other))
            raise Refusal(f"{other.name} is being hosted on that port. {_who_is_at(other)}")
        return start(values)

    def take_over(other: Path) -> None:
        _stop(app, other)
        form.submit()

    listen, reached_at = hosts.last_used()
    rows = [
        Field("listen", "Listen on", listen),
        Field("reached", "Reached at", reached_at, hint="only if a router or a tunnel is between"),
    ]
    note = "127.0.0.1 is this machine alone, and 0.0.0.0 is anyone who can reach it."
    form = Form("Host the players' app", rows, submit, verb="host", note=note)
    app.open(form)


def _who_is_at(folder: Path) -> str:
    if names := seats.Seats(folder).connected():
        return f"Connected: {', '.join(names)}."
    return "Nobody is connected."


def _stop(app: Referee, folder: Path) -> None:
    with disk_errors_refused():
        hosts.stop(folder)
    app.see_the_table()


def _offer_to_stop(app: Referee, folder: Path) -> None:
    def submit(values: Values) -> Then:
        _stop(app, folder)
        return partial(app.say, "No longer hosting.", "good")

    def preview(values: Values) -> Lines:
        return lines([*hosts.introduction(running)[:2], _who_is_at(folder)])

    running = app.hosts[0]
    app.open(Form("Stop hosting?", [], submit, verb="stop hosting", preview=preview))


def quit_app(app: Referee) -> None:
    """Quit, but ask first if players are connected or this app's table is still open."""
    app.see_the_table()
    open_tables = [folder for folder in app.started_hosting if hosts.hosting(folder)]
    choices = [_CLOSE, _LEAVE_OPEN]
    if not open_tables and app.hosts and app.connected:
        open_tables, choices = [app.campaign.folder], choices[::-1]  # as it was found
    if app.scratch and open_tables == [app.campaign.folder]:
        choices = [_CLOSE]  # the demo's copy goes with the app
    if not open_tables:
        app.exit()
        return

    def leave(choice: str) -> None:
        if choice == _CLOSE:
            for folder in open_tables:
                _stop(app, folder)
        app.exit()

    def row(choice: str, width: int) -> Text:
        return line(fit(choice, width))

    def detail(choice: str) -> Lines:
        said = [f"{folder.name} is being hosted. {_who_is_at(folder)}" for folder in open_tables]
        if choice == _CLOSE:
            return lines([*said, "Players are told so, and cannot get in until you host again."])
        return lines([*said, "Players can come and go until you stop it, or this machine stops."])

    app.open(Chooser("Quit?", choices, row, detail=detail).offer("enter", "choose", leave))
