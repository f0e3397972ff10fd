"""`acme --as Kim`.

It is given only that player's view, and has no command that asks for another.
"""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.today.calls import is_player, waiting
from acme_tui.operations.rolls.answers import AnswerCall
from acme_tui.rules.refusal import Refusal
from acme_tui.service import permissions
from acme_tui.service.live import LiveCampaign
from acme_tui.service.seats import REVOKED, SEATS_UNREADABLE, Seats
from acme_tui.service.view import View
from acme_tui.ui.background import Latest
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.commands import Command
from acme_tui.ui.keymap import Keymap
from acme_tui.ui.player import handlers
from acme_tui.ui.render.calls import called_lines
from acme_tui.ui.render.text import Lines, keyed, line
from acme_tui.ui.screens.catalogue import screen_class
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.terminal import environment

_GIVE_WAY_SECONDS = 0.015  # left to the referee, to draw what was just saved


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
        self._called: tuple[View, Lines] | None = None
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
            self.tell([line((f"No persona has {self._player} as its player yet.", "faint"))])
        self.show_frame(screen_class("roster")(self))
        self.call_after_refresh(self.follow_folder, self.campaign.folder)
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

    async def poll(self) -> None:
        if self.campaign.is_behind:
            await asyncio.sleep(_GIVE_WAY_SECONDS)
        await super().poll()

    def followed(self, entries: list[Entry]) -> None:
        super().followed(entries)
        numbers = {call.number for call in waiting(self.view.state, self._player)}
        if numbers - self._heard:
            self.bell()
        self._heard = numbers

    def standing_lines(self) -> Lines:
        if self._called is None or self._called[0] is not self.view:
            self._called = self.view, self._call_lines()
        return [*self.standing_news, *self._called[1]]

    def _call_lines(self) -> Lines:
        call = handlers.my_call(self)
        if call is None:
            return []
        odds = self.campaign.preview(AnswerCall(call=call.number))
        keys = [("enter", "roll")]
        if self.view.state.house.players_type_dice:
            keys.append((handlers.TYPE_DICE.key, "real dice"))
        if odds.task and not odds.task.planned.setup.profile.percentile:
            keys.append((handlers.ASK.key, "ask"))
        return [*called_lines(self.view.state, call, odds), keyed(keys)]

    def run_command(self, command: Command) -> None:
        if command is handlers.READ and handlers.my_call(self):
            command = handlers.ANSWER
        try:
            handlers.HANDLERS[command](self)
        except Refusal as refusal:
            self.refused(refusal)

    def crash_report(self, error: Exception) -> str:
        return (
            f"acme stopped on a fault ({type(error).__name__}). Connect again, or tell the referee."
        )
