"""`acme --as Kim`.

It is given only that player's view, and has no command that asks for another.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.records import Call
from acme_tui.campaign.today.calls import waiting
from acme_tui.campaign.today.players import is_player
from acme_tui.operations.base import Operation
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted
from acme_tui.service import permissions
from acme_tui.service.live import LiveCampaign, Performed
from acme_tui.service.seats import REVOKED, SEATS_UNREADABLE, Seats
from acme_tui.service.view import News, View
from acme_tui.ui.background import Latest
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.commands import Command
from acme_tui.ui.keymap import Keymap
from acme_tui.ui.player import handlers
from acme_tui.ui.render.calls import called_lines
from acme_tui.ui.render.news import inbox_line
from acme_tui.ui.render.text import PHONE_WIDTH, Lines, keyed, line, unwrapped
from acme_tui.ui.screens.catalogue import screen_class
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.terminal import environment
from acme_tui.ui.terminal.app import GIVE_WAY_SECONDS
from acme_tui.ui.widgets.bars import Hint, key_name

_ROOM_FOR_A_CALL = ("roster", "log")  # on a phone, other screens show only its first line


class PlayerApp(CampaignApp):
    def __init__(self, folder: Path, player: str, *, ascii_only: bool = False) -> None:
        super().__init__(None, ascii_only=ascii_only)
        allowed = [each for each in handlers.HANDLERS if permissions.may(each.does, player)]
        self.keymap = Keymap({}, allowed)
        self._player, self._seats = player, Seats(folder)
        if self._is_revoked():
            raise Refusal(REVOKED)
        self.campaign = LiveCampaign(folder, player=player)
        self._heard: set[int] = set()
        self._missed = self.campaign.news()  # until it is read, their last look stays as it was
        self._called: tuple[View, Lines, list[Hint]] | None = None
        self._waiting_at_enter: list[Call] = []  # empty unless the last key was Enter
        self._latest, self._loading = Latest(self, self.refused), False
        if password := os.environ.pop("ACME_NEW_PASSWORD", ""):
            said = f"Your password from now on is {password}. Write it down."
            self.standing_news = [line((said, "warn"))]

    def _is_revoked(self) -> bool:
        try:
            seat = self._seats.get(self._player)
        except Refusal:  # its message names a file
            raise Refusal(SEATS_UNREADABLE) from None
        return bool(seat and seat.revoked)

    def serve(self) -> None:
        environment.give_way()
        with self._seats.present(self._player):
            super().serve()

    def on_mount(self) -> None:
        own = [each.id for each in self.view.state.party if is_player(each.player, self._player)]
        self.place = {"roster": next(iter(own), None)}
        if not own:
            self.tell([line((f"No sheet has {self._player} as its player yet.", "faint"))])
        self.show_frame(screen_class("roster")(self))
        self.call_after_refresh(self.follow_folder, self.campaign.folder, GIVE_WAY_SECONDS)
        self.call_after_refresh(self.followed, [])

    async def look_around(self) -> None:
        await super().look_around()
        with suppress(Refusal):  # a file that is busy or damaged has revoked nobody
            if self._is_revoked():
                self.exit(return_code=1, message=REVOKED)

    def go_to(self, name: str, *, afresh: bool = False) -> CampaignScreen:
        if name in ("log", "dice") and not self._loading:
            self._loading = True
            self.load_whole_view(self._latest)
        return super().go_to(name, afresh=afresh)

    def followed(self, entries: list[Entry]) -> None:
        self._note_look()
        super().followed(entries)
        numbers = {call.number for call in waiting(self.view.state, self._player)}
        numbers |= {message.number for message in self.view.state.messages.values()}
        if numbers - self._heard:
            self.bell()
        self._heard = numbers

    def perform(self, operation: Operation[Any, Any], *, unless_stale: bool = False) -> Performed:
        done = super().perform(operation, unless_stale=unless_stale)
        self._note_look()
        return done

    def _note_look(self) -> None:
        """Note that they have looked, unless a change to their past is still to be read."""
        if self._missed.told:
            return
        with suppress(Refusal):
            if (news := self.campaign.news()).put_right:
                self._missed = news
            else:
                self.campaign.note_look()

    def catch_up(self) -> None:
        self._missed = News()
        self.campaign.note_look()
        self.say()

    def _between_sessions(self) -> Lines:
        found = [*self.standing_news]
        if self._missed.told:
            fixed = len(self._missed.put_right)
            said = f"{len(self._missed.told)} new" + (f", {fixed} put right" if fixed else "")
            found += unwrapped([line((f"{handlers.NEWS.key} ", "key"), (f"news: {said}", "warn"))])
        return found + inbox_line(self.view.state, self._player, handlers.INBOX.key)

    def standing_lines(self) -> Lines:
        if self._called is None or self._called[0] is not self.view:
            self._called = self.view, *self._call_lines()
        _, call_lines, other_keys = self._called
        if not call_lines or self.frame.nesting:  # while a search is typed, the keys are its own
            return [*self._between_sessions(), *call_lines]
        if self.size.width < PHONE_WIDTH and self.frame.kind not in _ROOM_FOR_A_CALL:
            call_lines = unwrapped([call_lines[0].copy()])
        roll = "enter" if self._enter_rolls else key_name(handlers.ANSWER.key)
        keys = keyed([(roll, "roll"), *other_keys])
        return [*self._between_sessions(), *call_lines, *self._later_calls(), keys]

    def _later_calls(self) -> Lines:
        later = len(waiting(self.view.state, self._player)) - 1
        return [line((f"{counted(later, 'more call')} after this one", "warn"))] if later else []

    def _call_lines(self) -> tuple[Lines, list[Hint]]:
        """The call, and what else can be done with it than to roll."""
        call = handlers.my_call(self)
        if call is None:
            return [], []
        odds, keys = handlers.odds_of(self, call), []
        if not handlers.why_no_dice(self, odds):
            keys.append((handlers.TYPE_DICE.key, "real dice"))
        if handlers.can_ask(odds):
            keys.append((handlers.ASK.key, "ask"))
        return called_lines(self.view.state, call, odds), keys

    @property
    def _enter_rolls(self) -> bool:
        """A player cannot take a roll back, so never where Enter could have been meant to read."""
        if self.frame.kind == handlers.READ.screen:
            return False
        # One Enter too many, after the one that closed what was covering the call.
        return not (self.just_closed and handlers.my_call(self) in self._waiting_at_enter)

    def meant_by(self, key: str) -> str:
        is_free = self.screen is self.frame and not self.frame.nesting
        rolls = key == "enter" and is_free and self._enter_rolls
        self._waiting_at_enter = waiting(self.view.state, self._player) if key == "enter" else []
        self.call_later(self._show_keys)
        return handlers.ANSWER.key if rolls else key

    def _show_keys(self) -> None:
        self.frame.show_status()

    def run_command(self, command: Command) -> None:
        try:
            handlers.HANDLERS[command](self)
        except Refusal as refusal:
            self.refused(refusal)

    def crash_report(self, error: Exception) -> str:
        return (
            f"acme stopped on a fault ({type(error).__name__}). Connect again, or tell the referee."
        )
