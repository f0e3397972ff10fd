"""Letting remote players in: the host, and invitations."""

import json
import shlex
import subprocess
from functools import cache, partial

from acme_tui.campaign.today.calls import players_of
from acme_tui.service import seats
from acme_tui.ui import commands
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.campaigns import disk_errors_refused
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Lines, lines
from acme_tui.ui.widgets.fields import one_of

_CODE, _OPENSSH, _REVOKE = "a one-time code", "a line for OpenSSH", "nothing: revoke"


def _is_hosting(app: Referee) -> bool:
    return bool(app.hosting and app.hosting.poll() is None)


def _invitation(app: Referee, name: str, code: str) -> list[str]:
    """All that the player needs, to be sent as it is."""
    days = seats.CODE_SECONDS // 86_400
    said = [f"Log in as {name} with {code}. It works once, within {days} days."]
    if _is_hosting(app) and app.hosted:
        said.append(f"Type: {app.hosted['command'].replace('NAME', shlex.quote(name), 1)}")
        said.append(f"Host key: {app.hosted['fingerprint']}")
    return said


def invite(app: Referee) -> None:
    app.need_unmasked()
    state, table = app.view.state, seats.Seats(app.campaign.folder)

    def submit(values: Values) -> Then:
        name = seats.player_name(state, values["name"])
        with disk_errors_refused():
            if values["way"] == _REVOKE:
                table.revoke(name)
                return partial(app.say, f"{name} can no longer get in.", "good")
            if values["way"] == _OPENSSH:
                said = [seats.confined_line(app.campaign.folder, name, values["key"].encode())]
                table.readmit(name)
            else:
                said = _invitation(app, name, table.invite(name))
        still_to_do = []
        if name not in players:
            still_to_do.append(seats.without_persona(name))
        if values["way"] == _CODE and not _is_hosting(app):
            calls_key = app.keymap.key(commands.CALLS)
            still_to_do.append(f"They can log in once you host: {calls_key}, then h.")
        copy = Key("y", "copy", partial(app.copy_to_clipboard, "\n".join(said)))
        page = fixed_page([*lines(said), *lines(still_to_do, "warn")])
        return partial(app.open, Reader(f"For {name}", page, [copy]))

    players = players_of(state)
    rows = [
        Field(
            "name",
            "Player",
            hint="as on their sheet",
            complete=one_of(players),
            recall=players,
            whole=True,
        ),
        Field("way", "Give", options=(_CODE, _OPENSSH, _REVOKE)),
        Field(
            "key",
            "Their key",
            hint="paste their public key",
            shown=lambda values: values["way"] == _OPENSSH,
        ),
    ]
    app.open(Form("Invite a player", rows, submit, verb="invite"))


def host(app: Referee) -> None:
    """It runs `acme host` beside the app, until this is chosen again or the app ends."""
    if _is_hosting(app):
        app.stop_hosting()
        app.say("No longer hosting.", "good")
        return

    def started(process: subprocess.Popen[str]) -> Lines:
        assert process.stdout
        said = process.stdout.readline()
        if not said.startswith("{"):
            return lines([said.strip() or "The host did not start."], "bad")
        opened = app.hosted = json.loads(said)
        return lines([f"Players type: {opened['command']}", f"Host key: {opened['fingerprint']}"])

    def submit(values: Values) -> Then:
        more = ("host", f"--listen={values['listen']}", "--json", "--until-stdin-ends")
        app.hosting = subprocess.Popen(
            seats.acme_command(app.campaign.folder, *more),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        return partial(app.open, Reader("Hosting", cache(partial(started, app.hosting))))

    note = "127.0.0.1 is this machine alone, and 0.0.0.0 is anyone who can reach it."
    field = Field("listen", "Listen on", "127.0.0.1:2222")
    app.open(Form("Host the players' app", [field], submit, verb="host", note=note))
