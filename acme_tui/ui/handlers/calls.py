"""The referee's side of calls and connections."""

from functools import partial

from rich.text import Text

from acme_tui.campaign.saved.records import Call
from acme_tui.campaign.today.calls import waiting
from acme_tui.operations.rolls.calls import AnswerRequest, WithdrawCall
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.handlers.answers import answer_with_dice
from acme_tui.ui.handlers.hosting import host, invite
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.calls import call_row
from acme_tui.ui.render.text import Lines, lines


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
