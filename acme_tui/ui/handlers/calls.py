"""The referee's side of calls and connections."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from acme_tui.campaign.saved.records import Call
from acme_tui.campaign.today.calls import waiting
from acme_tui.operations.rolls.calls import AnswerRequest, WithdrawCall
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.handlers.answers import answer_with_dice
from acme_tui.ui.handlers.hosting import host, invite, table_lines
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.calls import call_row


def reply(app: Referee, *, agree: bool) -> None:
    asked = [call for call in waiting(app.view.state) if call.asked]
    if not asked:
        raise Refusal("No player is asking for anything.")
    app.perform(AnswerRequest(call=asked[0].number, agree=agree, seen=asked[0].asked))


class _CallsAndPlayers(Chooser[Call]):
    def __init__(self, app: Referee, row: Callable[[Call, int], Text], empty: str) -> None:
        super().__init__("Calls and players", lambda: waiting(app.view.state), row, empty=empty)
        self._referee = app

    def update(self) -> None:
        super().update()
        self.message.show(table_lines(self._referee))


def browse(app: Referee) -> None:
    app.see_the_table()

    def row(call: Call, width: int) -> Text:
        return call_row(app.view.state, call, width)

    empty = "No call is waiting. In the roll bar, ^r calls for the roll."
    chooser = _CallsAndPlayers(app, row, empty)
    chooser.offer("enter", "answer", partial(answer_with_dice, app))
    chooser.offer("D", "withdraw", lambda call: app.perform(WithdrawCall(call=call.number)))
    chooser.keys.append(Key("i", "invite or revoke", partial(invite, app)))
    chooser.keys.append(Key("h", "host or stop", partial(host, app)))
    app.open(chooser)
