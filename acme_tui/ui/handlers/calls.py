"""The referee's side of calls and connections."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from acme_tui.campaign.saved.records import Call
from acme_tui.campaign.today.calls import in_group, waiting
from acme_tui.operations.rolls.calls import AnswerRequest, WithdrawCall
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.handlers.answers import answer_with_dice
from acme_tui.ui.handlers.attempts import after_the_team
from acme_tui.ui.handlers.group_panel import open_panel
from acme_tui.ui.handlers.hosting import host, invite, table_lines
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.calls import call_row


def reply(app: Referee, *, agree: bool) -> None:
    asked = [call for call in waiting(app.view.state) if call.asked]
    if not asked:
        raise Refusal("No player is asking for anything.")
    app.perform(AnswerRequest(call=asked[0].number, agree=agree, seen=asked[0].asked))


def _open_group(app: Referee, group: int) -> None:
    projects = (call.project for call in in_group(app.view.state, group))
    project = app.view.state.projects.get(next(projects, None) or 0)
    open_panel(app, group, after_the_team(app, project) if project else None)


def last_group(app: Referee) -> None:
    if (group := app.campaign.last_group()) is None:
        key = app.keymap.key(commands.PARTY)
        raise Refusal(f"No group has been called on lately. In the party's roll ({key}), ^r calls.")
    _open_group(app, group)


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

    def answer(call: Call) -> None:
        if call.group:
            chooser.close()
            _open_group(app, call.group)
        else:
            answer_with_dice(app, call)

    empty = "No call is waiting. In the roll bar, ^r calls for the roll."
    chooser = _CallsAndPlayers(app, row, empty)
    chooser.offer("enter", "answer", answer)
    chooser.offer("D", "withdraw", lambda call: app.perform(WithdrawCall(call=call.number)))
    chooser.keys.append(Key("i", "invite or revoke", partial(invite, app)))
    chooser.keys.append(Key("h", "host or stop", partial(host, app)))
    app.open(chooser)
