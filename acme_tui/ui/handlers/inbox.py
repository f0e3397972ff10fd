"""The inbox, for the referee and for a player."""

from functools import partial

from acme_tui.campaign.saved.records import Message, Proposal
from acme_tui.operations.inbox.listing import Waiting, inbox_of
from acme_tui.operations.inbox.messages import ReadMessages
from acme_tui.operations.inbox.proposals import AcceptProposal, DeclineProposal, WithdrawProposal
from acme_tui.operations.journal.notes import MakeNote
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.background import Latest
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.amending import change_first
from acme_tui.ui.handlers.common import performing
from acme_tui.ui.handlers.journal import undo
from acme_tui.ui.render.inbox import outlook_lines, waiting_lines, waiting_row, with_forecast
from acme_tui.ui.render.text import Lines
from acme_tui.ui.widgets.bars import Hint

_MESSAGE_HINTS = [("enter", "read"), ("m", "reply"), ("a", "all read"), ("v", "view")]
_REFEREES_HINTS = [("enter", "accept"), ("e", "change first"), ("N", "decline"), ("m", "reply")]
_PLAYERS_HINTS = [("D", "withdraw"), ("v", "view")]


def _proposal(waiting: Waiting) -> Proposal:
    if isinstance(waiting.record, Proposal):
        return waiting.record
    raise Refusal("That is a message. Enter marks it as read, and m answers it.")


def decline(app: CampaignApp, waiting: Waiting) -> None:
    proposal = _proposal(waiting)

    def operation(values: Values) -> DeclineProposal:
        return DeclineProposal(proposal=proposal.number, reason=values["reason"])

    field = Field("reason", "Why", hint=f"{proposal.player} is told this; may be blank")
    submit = performing(app, operation, selects=False)
    app.open(Form("Decline", [field], submit, verb="decline", note=proposal.text))


def reply(app: CampaignApp, waiting: Waiting) -> None:
    """A proposal goes on waiting."""
    record = waiting.record

    def operation(values: Values) -> MakeNote:
        if isinstance(record, Message):
            return MakeNote(text=values["text"], answers=record.number)
        return MakeNote(text=values["text"], to=(record.player,), secret=True)

    if isinstance(record, Message):
        whom = record.sender
    else:
        whom = None if app.view.player else record.player
    submit = performing(app, operation, selects=False)
    title, quoted = f"To {whom or 'the referee'}", " ".join(record.text.split())[:200]
    app.open(Form(title, [Field("text", "Note")], submit, verb="send", note=quoted))


class Inbox(Chooser[Waiting]):
    def __init__(self, owner: CampaignApp) -> None:
        self.owner, self._player = owner, owner.view.player
        super().__init__(
            "Inbox",
            lambda: inbox_of(owner.view.state, self._player, owner.campaign.state_seen_by),
            partial(waiting_row, for_player=self._player is not None),
            detail=self._lines,
            empty="Nothing is waiting.",
            news=lambda: owner.news,
        )
        self.add_class("inbox")
        self._forecasts = Latest(self, self.refused)
        self._slipped = False  # another terminal has taken the selected row away
        self.offer("enter", "", self._enter).offer("m", "", partial(reply, owner))
        self.offer("v", "", self._view)
        self.keys.append(Key("a", "", self._read_all))
        if self._player is None:
            self.offer("e", "", lambda waiting: change_first(owner, _proposal(waiting)))
            self.offer("N", "", partial(decline, owner))
            self.keys.append(Key("u", "", self._undo))
        else:
            self.offer("D", "", self._withdraw)

    def hints(self) -> list[Hint]:
        if self.rows.selected is None:
            return []
        if isinstance(self.rows.selected.record, Message):
            return _MESSAGE_HINTS
        return _REFEREES_HINTS if self._player is None else _PLAYERS_HINTS

    def _lines(self, waiting: Waiting) -> Lines:
        outlook, draw = waiting.outlook, partial(waiting_lines, self.owner.view.state, waiting)
        self.hint_bar.refresh()
        self._forecasts.cancel()
        if outlook and outlook.project:
            self._forecasts.run(lambda: draw(with_forecast(outlook)), self.detail.show)
        return draw(outlook_lines(outlook) if outlook else [])

    def update(self) -> None:
        super().update()
        self.box.border_title = f"Inbox · {len(self.rows.items)}" if self.rows.items else "Inbox"
        self.hint_bar.refresh()

    def follow(self) -> None:
        """The cursor stays on what it was on, so that Enter never accepts something unseen."""
        was = self.rows.selected
        self.update()
        numbers = [each.record.number for each in self.rows.items]
        if was and was.record.number in numbers:
            self.rows.move_to(numbers.index(was.record.number))
        elif numbers:
            self._slipped = True

    def take_key(self, key: str) -> bool:
        slipped, self._slipped = self._slipped, False
        if slipped and key == "enter":
            self.refused(Refusal("The list has just changed. Look again, then press Enter."))
            return True
        return super().take_key(key)

    def _enter(self, waiting: Waiting) -> None:
        number = waiting.record.number
        if isinstance(waiting.record, Message):
            self.owner.perform(ReadMessages(numbers=(number,)))
        elif self._player is None:
            self.owner.perform(AcceptProposal(proposal=number))

    def _view(self, waiting: Waiting) -> None:
        """Show in full what is too long for the box beneath the list."""
        self.owner.open(Reader("Inbox", fixed_page(self._lines(waiting))))

    def _read_all(self) -> None:
        listed = (each.record for each in self.rows.items)
        if numbers := tuple(each.number for each in listed if isinstance(each, Message)):
            self.owner.perform(ReadMessages(numbers=numbers))
            self.update()

    def _undo(self) -> None:
        undo(self.owner)
        self.update()

    def _withdraw(self, waiting: Waiting) -> None:
        self.owner.perform(WithdrawProposal(proposal=_proposal(waiting).number))


def browse(app: CampaignApp) -> None:
    app.open(Inbox(app))
