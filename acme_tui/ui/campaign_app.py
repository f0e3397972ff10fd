"""What the referee's app and the player's share: a campaign on screen, followed as it changes."""

import gc
import time
from collections.abc import Callable
from typing import Any

from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.saved.entries import Entry
from acme_tui.operations.base import Operation
from acme_tui.rules.refusal import Refusal
from acme_tui.service.live import Bookmark, LiveCampaign, Performed
from acme_tui.service.view import View
from acme_tui.ui.background import Latest
from acme_tui.ui.commands import Command
from acme_tui.ui.keymap import Keymap
from acme_tui.ui.render.news import followed_lines, news_lines
from acme_tui.ui.render.text import Lines, line
from acme_tui.ui.screens.catalogue import screen_class
from acme_tui.ui.screens.frame import CampaignScreen, Frame
from acme_tui.ui.terminal.app import LOOK_SECONDS, KeyScreen, TerminalApp

NEWS_SECONDS = 60


class CampaignApp(TerminalApp):
    TITLE = "acme"
    campaign: LiveCampaign
    keymap: Keymap
    frame: Frame  # the screen under any dialogs

    def __init__(self, theme: object, *, ascii_only: bool) -> None:
        super().__init__(theme, ascii_only=ascii_only)
        self.scratch = False
        self.place: dict[str, Any] = {}  # the screen, and each one's selection
        self.log_filter = Filter()
        self.news: Lines = []
        self.standing_news: Lines = []
        self._news_came = 0.0
        self._passing: Lines = []  # shown in place of the news until the next key
        self._dialog_opened_at: Bookmark | None = None

    def run_command(self, command: Command) -> None:
        raise NotImplementedError

    def import_pasted(self, text: str) -> None:
        """Import what was pasted on a screen, which only the referee's app does."""

    def catch_up(self) -> None:
        """A player has seen all that has happened so far."""

    def standing_lines(self) -> Lines:
        """What stays beneath the news until it is dealt with."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_interval(LOOK_SECONDS, self.look_around)

    async def look_around(self) -> None:
        await self.poll()

    @property
    def view(self) -> View:
        return self.campaign.view()

    def view_in_full(self) -> Callable[[], View]:
        return self.campaign.view_in_full()

    def show_frame(self, frame: Frame) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.frame = frame
        show = self.switch_screen if len(self.screen_stack) > 1 else self.push_screen
        self.hold_keys_for(show(frame))

    def go_to(self, name: str, *, afresh: bool = False) -> CampaignScreen:
        if afresh or self.frame.kind != name:
            self.show_frame(screen_class(name)(self))
            self.keep_place(screen=name)
        return self.campaign_screen

    @property
    def campaign_screen(self) -> CampaignScreen:
        assert isinstance(self.frame, CampaignScreen)
        return self.frame

    def open(self, dialog: KeyScreen) -> None:
        if self.screen is self.frame and isinstance(self.frame, CampaignScreen):
            self._dialog_opened_at = self.campaign.bookmark()
        self.hold_keys_for(self.push_screen(dialog))

    def perform(self, operation: Operation[Any, Any], *, unless_stale: bool = False) -> Performed:
        """Do the operation: on disk first, then on the screen."""
        since = None if self.screen is self.frame else self._dialog_opened_at
        done = self.campaign.perform(operation, since=since, unless_stale=unless_stale)
        self.frame.redraw()
        self.tell(news_lines(self.view.state, done))
        self.say()
        return done

    def tell(self, news: Lines) -> None:
        self.news, self._news_came = news, time.monotonic()

    def key_pressed(self) -> None:
        """Old news goes at a key, not on a timer: an idle screen sends nothing."""
        if self.news and time.monotonic() - self._news_came > NEWS_SECONDS:
            self.news = []
        self.say()

    def add_news(self, text: str) -> None:
        """A next step, to go with what was just done."""
        self.news = [*self.news, line((text, "warn"))]
        self.say()

    def say(self, text: str = "", role: str = "") -> None:
        """Show the text until the next key. With no text, go back to the news."""
        self._passing = [line((text, role))] if text else []
        self.frame.show_status()

    @property
    def status(self) -> Lines:
        return self._passing or self.news

    def keep_place(self, **changes: object) -> None:
        self.place = self.place | changes

    def refused(self, refusal: Refusal) -> None:
        self.say(self.in_game_words(str(refusal)), "bad")

    def in_game_words(self, message: str) -> str:
        frame = getattr(self, "frame", None)
        return frame.in_game_words(message) if isinstance(frame, CampaignScreen) else message

    def followed(self, entries: list[Entry]) -> None:
        """Called with what another terminal has logged, as far as this one may see it."""
        if entries:
            self.tell(followed_lines(self.view.state, entries))
        elif self.campaign.news_was_taken_back:
            self.tell([])
        self.say()

    async def poll(self) -> None:
        if not isinstance(getattr(self, "frame", None), CampaignScreen):
            return
        shown = self.view
        try:
            self.campaign.poll()
        except Refusal as refusal:
            self.refused(refusal)
        else:
            if self.view is not shown:
                self.followed(self.campaign.entries_followed)
        if self.view is not shown:
            self.frame.redraw()
            if isinstance(self.screen, KeyScreen):
                self.screen.follow()

    def load_whole_view(self, latest: Latest) -> None:
        """A players' view starts with its newest entries. This reads the rest, in a thread."""

        def loaded(adopt: Callable[[], None]) -> None:
            try:
                adopt()
            except Refusal as refusal:
                self.refused(refusal)
            gc.freeze()
            self.frame.redraw()

        if work := self.campaign.whole_view_loader():
            latest.run(work, loaded)
