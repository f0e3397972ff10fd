"""The referee's side of calls and connections."""

import json
import subprocess
from functools import cache, partial

from rich.text import Text

from acme_tui.campaign.calls import players_of, waiting
from acme_tui.campaign.records import Call
from acme_tui.operations.calls import AnswerRequest, WithdrawCall
from acme_tui.rules.refusal import Refusal
from acme_tui.service import seats
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.answers import answer_with_dice
from acme_tui.ui.handlers.campaigns import disk_errors_refused
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.calls import call_row
from acme_tui.ui.render.text import Lines, lines
from acme_tui.ui.widgets.fields import one_of

_CODE, _OPENSSH, _REVOKE = "a one-time code", "a line for OpenSSH", "nothing: revoke"


def reply(app: Referee, *, agree: bool) -> None:
    asked = [call for call in waiting(app.view.state) if call.asked]
    if not asked:
        raise Refusal("No player is asking for anything.")
    app.perform(AnswerRequest(call=asked[0].number, agree=agree, seen=asked[0].asked))


def browse(app: Referee) -> None:
    def row(call: Call, width: int) -> Text:
        return call_row(app.view.state, call, width)

    def who_is_here() -> Lines:
        return lines([f"Connected: {', '.join(app.connected) or 'nobody'}"], "faint")

    empty = "No call is waiting. In the roll bar, ^r calls for the roll."
    chooser = Chooser("Calls and players", lambda: waiting(app.view.state), row, empty=empty)
    chooser.offer("enter", "answer", partial(answer_with_dice, app))
    chooser.offer("D", "withdraw", lambda call: app.perform(WithdrawCall(call=call.number)))
    chooser.keys += [Key("i", "invite", partial(invite, app)), Key("h", "host", partial(host, app))]
    chooser.message.show(who_is_here())
    app.open(chooser)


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
                said = seats.confined_line(app.campaign.folder, name, values["key"].encode())
                table.readmit(name)
            else:
                days = seats.CODE_SECONDS // 86_400
                said = (
                    f"Log in as {name} with {table.invite(name)}. It works once, within "
                    f"{days} days."
                )
        copy = Key("y", "copy", partial(app.copy_to_clipboard, said))
        return partial(app.open, Reader(f"For {name}", fixed_page(lines([said])), [copy]))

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
    if app.hosting and app.hosting.poll() is None:
        app.stop_hosting()
        app.say("No longer hosting.", "good")
        return

    def started(process: subprocess.Popen[str]) -> Lines:
        assert process.stdout
        said = process.stdout.readline()
        if not said.startswith("{"):
            return lines([said.strip() or "The host did not start."], "bad")
        opened = json.loads(said)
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
