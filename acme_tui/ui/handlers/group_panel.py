"""One panel for a group's roll. Connected players answer for themselves, and the referee types
the others' dice in place.
"""

from collections.abc import Callable, Iterable
from functools import partial

from rich.text import Text
from textual.widget import Widget

from acme_tui.campaign.past.groups import GroupRoll, Turn
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.today.calls import owner
from acme_tui.campaign.today.players import is_player
from acme_tui.operations.rolls.answers import AnswerCall, CallOdds, RollTheRest
from acme_tui.operations.rolls.calls import AnswerRequest, WithdrawCall
from acme_tui.parsing.text import printable
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.dialogs.dialog import Dialog, Key
from acme_tui.ui.handlers import journal
from acme_tui.ui.handlers.answers import perform_answer
from acme_tui.ui.handlers.roll_fields import offer_time
from acme_tui.ui.referee import Referee
from acme_tui.ui.render import groups
from acme_tui.ui.render.calls import request, short_name
from acme_tui.ui.render.text import Lines, fit, fitted, line, widest
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.fields import plain_label
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

_CURSOR = 2  # cells
_DICE_KEYS = "0123456789 ,+=?"
Sequel = Callable[[list[Entry]], object]  # it is given what the referee's last die logged


class GroupPanel(Dialog):
    def __init__(self, app: Referee, group: GroupRoll, sequel: Sequel | None = None) -> None:
        super().__init__("")
        self._referee, self._group, self._sequel = app, group, sequel
        self._typed: dict[int, str] = {}  # by call
        self._odds: dict[int, CallOdds | Refusal] = {}  # of each waiting call, as typed
        self._local = self._local_calls()  # it grows at an undo, or when a player's link drops
        self._refused: int | None = None  # the call whose typed dice have just been refused
        self.rows = Rows(self._row, on_move=self._show_details, id="choices")
        self.rows.frame = self.box
        self.details = Pane(id="preview", focusable=False, steady=True)
        key = app.keymap.key
        self.keys = [
            Key("enter", "", self._enter),
            Key("A", "", self._roll_the_rest),
            Key(key(commands.AGREE), "", partial(self._reply, agree=True)),
            Key(key(commands.REFUSE), "", partial(self._reply, agree=False)),
            Key("D", "", self._withdraw),
            Key(key(commands.UNDO), "", self._undo),
            Key(key(commands.MASK), "", self._toggle_mask),
        ]

    def body(self) -> Iterable[Widget]:
        return [self.rows, self.details]

    def hints(self) -> list[Hint]:
        key, turn = self._referee.keymap.key, self._turn
        undo = (key(commands.UNDO), "undo")
        if not self._group.waiting:
            return [("enter", "go on"), undo]
        hints = []
        if turn.stage == "waiting":
            is_theirs = self._is_remote(turn) and not self._typed.get(turn.call.id)
            hints.append(("?", "roll for them") if is_theirs else ("enter", "roll"))
        if self._asking():
            hints += [(key(commands.AGREE), "agree"), (key(commands.REFUSE), "refuse")]
        return [*hints, ("A", "roll the rest"), ("D", "withdraw"), undo]

    @property
    def _turn(self) -> Turn:
        return self._group.turns[min(self.rows.cursor, len(self._group.turns) - 1)]

    @property
    def is_changed(self) -> bool:
        return any(self._typed.get(turn.call.id) for turn in self._group.waiting)

    def _is_remote(self, turn: Turn) -> bool:
        player = owner(self._referee.view.state, turn.call)
        return any(is_player(player, each) for each in self._referee.connected)

    def _asking(self) -> Turn | None:
        """The selected one, or else the first."""
        turns = (self._turn, *self._group.turns)
        return next((each for each in turns if each.stage == "waiting" and each.call.asked), None)

    def _answer(self, turn: Turn) -> AnswerCall:
        return AnswerCall(call=turn.call.number, dice=self._typed.get(turn.call.id, ""))

    def _odds_of(self, turn: Turn) -> CallOdds | Refusal:
        if turn.call.id not in self._odds:
            try:
                self._odds[turn.call.id] = self._referee.campaign.preview(self._answer(turn))
            except Refusal as refusal:
                self._odds[turn.call.id] = refusal
        return self._odds[turn.call.id]

    def _whole_row(self, turn: Turn, width: int) -> Text:
        state = self._referee.view.state
        names = widest((short_name(state, each.call) for each in self._group.turns), 4, width // 5)
        said = self._waiting(turn) if turn.stage == "waiting" else groups.answer_text(state, turn)
        return line(fit(short_name(state, turn.call), names), "  ", said)

    def _row(self, turn: Turn, width: int) -> Text:
        return fitted(self._whole_row(turn, width), width)

    def _waiting(self, turn: Turn) -> Text:
        view, typed = self._referee.view, self._typed.get(turn.call.id, "")
        if self._is_remote(turn) and not typed:
            return groups.waiting_for(view.state, turn)
        box, odds = groups.dice_box(typed, hidden=not view.shows_secrets), self._odds_of(turn)
        if turn.call.asked and not typed:
            return line(box, "  ", (request(turn.call), "warn"))
        if isinstance(odds, Refusal):  # half-typed, most likely
            return line(box, "  ", (str(odds) if view.shows_secrets else "", "warn"))
        return line(box, "  ", groups.dice_wanted(odds))

    def _detail_lines(self, turn: Turn, odds: CallOdds | None, width: int) -> Lines:
        state, asking = self._referee.view.state, self._asking()
        said = [*groups.ending_lines(self._group), *groups.turn_details(state, turn, odds)]
        if asking and self._whole_row(asking, width).cell_len > width - _CURSOR:
            said.append(groups.request_line(state, asking))
        return said

    def _show_details(self) -> None:
        turn = self._turn
        odds = self._odds_of(turn) if turn.stage == "waiting" else None
        if not isinstance(odds, Refusal):
            self.details.show(partial(self._detail_lines, turn, odds))
        self.hint_bar.refresh()

    def on_mount(self) -> None:
        self.set_focus(self.rows)
        self.follow()
        self._go_to_next_local(start=0)

    def on_screen_resume(self) -> None:
        self.follow()

    def follow(self) -> None:
        if self.closed:
            return
        group = self._referee.campaign.group_roll(self._group.id)
        if group is not None:
            self._show(group)
        elif self.is_current:
            self.close()

    def _show(self, group: GroupRoll) -> None:
        """An answer that arrives never moves the cursor, since the referee may be typing."""
        was_idle = self._turn.stage != "waiting" and not self._typed.get(self._turn.call.id)
        has_just_finished = self._group.waiting and not group.waiting
        self._group, self._odds = group, {}
        self.box.border_title = plain_label(groups.group_title(group))
        self.rows.show(group.turns)
        self._show_details()
        self._note_local_calls(was_idle)
        if has_just_finished:
            offer_time(self._referee, [turn.roll for turn in group.turns if turn.roll])

    def _note_local_calls(self, was_idle: bool) -> None:
        """An idle cursor goes to a turn that has just become the table's to throw."""
        was_local, self._local = self._local, self._local_calls()
        if was_idle and self._turn.stage != "waiting" and self._local - was_local:
            self._go_to_next_local(self.rows.cursor)

    def _local_calls(self) -> set[int]:
        return {turn.call.id for turn in self._group.waiting if not self._is_remote(turn)}

    def _go_to_next_local(self, start: int) -> bool:
        turns, local = self._group.turns, self._local_calls()
        for place in [*range(start, len(turns)), *range(start)]:
            if turns[place].call.id in local:
                self.rows.move_to(place)
                return True
        return False

    def press(self, own: Key) -> None:
        own.run()
        self.follow()

    def _enter(self) -> None:
        turn = self._turn
        typed = self._typed.get(turn.call.id, "").strip()
        if turn.stage != "waiting" and self._typed.pop(turn.call.id, ""):
            raise Refusal("That call is no longer waiting, so the dice you typed were not used.")
        if turn.stage == "waiting" and (typed or not self._is_remote(turn)):
            self._roll(turn)
        elif not self._group.waiting:
            self._go_on([])
        elif not self._go_to_next_local(self.rows.cursor):
            key = self._referee.keymap.key(commands.GROUP_ROLL)
            self.say(f"The rest are connected. Escape leaves them to it, and {key} comes back.")

    def _roll(self, turn: Turn) -> None:
        self._refused = turn.call.id
        logged = perform_answer(self._referee, self._answer(turn))
        self._refused = None
        self._typed.pop(turn.call.id, None)
        self._after_rolling(logged)

    def _roll_the_rest(self) -> None:
        if self.is_changed:
            raise Refusal("First press Enter on the dice that you typed, or clear them.")
        for turn in self._group.waiting[:1]:
            self._after_rolling(self._referee.perform(RollTheRest(call=turn.call.number)).entries)

    def _after_rolling(self, logged: list[Entry]) -> None:
        self.follow()
        self._go_to_next_local(self.rows.cursor)
        if self._sequel and not self._group.waiting:
            self._go_on(logged)

    def _go_on(self, logged: list[Entry]) -> None:
        self.close()
        if self._sequel and self._group.joint_roll:
            self._sequel(logged)

    def _reply(self, *, agree: bool) -> None:
        if (turn := self._asking()) is None:
            raise Refusal("Nobody here is asking for anything.")
        call = turn.call
        self._referee.perform(AnswerRequest(call=call.number, agree=agree, seen=call.asked))

    def _withdraw(self) -> None:
        if self._turn.stage != "waiting":
            raise Refusal("That call is no longer waiting.")
        self._referee.perform(WithdrawCall(call=self._turn.call.number))

    def _undo(self) -> None:
        journal.undo(self._referee)
        if self.is_current:  # so nothing was asked. The panel covers the status line.
            self.message.show(self._referee.news)

    def _toggle_mask(self) -> None:
        """That draws every screen afresh."""
        app = self._referee
        self.close()
        app.set_mask(app.view.shows_secrets)
        if panel := open_panel(app, self._group.id, self._sequel):
            panel._typed = self._typed

    def _set_typed(self, text: str) -> None:
        turn, typed = self._turn, self._typed.get(self._turn.call.id, "")
        if self._refused == turn.call.id and typed and text[len(typed) :][:1].isdecimal():
            self.app.bell()  # the referee has gone on to the next player's dice, without looking
            return
        self._refused = None
        if turn.stage != "waiting" and not self._typed.get(turn.call.id):
            raise Refusal("That call is no longer waiting. The arrows move to another.")
        self._typed[turn.call.id] = limits.no_longer("That", text, limits.NAME)
        self._odds.pop(turn.call.id, None)
        self.message.show([])
        self.rows.refresh()
        self._show_details()

    def take_key(self, key: str) -> bool:
        typed = self._typed.get(self._turn.call.id, "")
        edits = {"backspace": typed[:-1], "ctrl+u": ""}
        if key in edits or (len(key) == 1 and key in _DICE_KEYS):
            self.run_or_refuse(partial(self._set_typed, edits.get(key, typed + key)))
            return True
        return super().take_key({"tab": "down", "shift+tab": "up"}.get(key, key))

    def take_paste(self, text: str) -> None:
        typed = self._typed.get(self._turn.call.id, "") + " ".join(printable(text).split())
        self.run_or_refuse(partial(self._set_typed, typed))


def open_panel(app: Referee, group: int | None, sequel: Sequel | None = None) -> GroupPanel | None:
    """A call on one persona has no group, and the mask shows none that is private."""
    app.see_the_table()
    found = app.campaign.group_roll(group) if group else None
    if found is None:
        return None
    app.open(panel := GroupPanel(app, found, sequel))
    return panel
