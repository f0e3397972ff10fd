"""The referee's app, apart from its commands: it opens a campaign, shows it, and follows it."""

import asyncio
import gc
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from acme_tui.campaign.history import Filter
from acme_tui.campaign.summaries import where_were_we
from acme_tui.operations.base import Operation
from acme_tui.rules.refusal import Damaged, NeedsUnmasking, Refusal
from acme_tui.service import folders
from acme_tui.service.live import Bookmark, LiveCampaign, Performed
from acme_tui.service.view import View
from acme_tui.ui import commands
from acme_tui.ui.commands import Command
from acme_tui.ui.keymap import Keymap
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.news import news_lines
from acme_tui.ui.render.text import Lines, line, lines, unwrapped
from acme_tui.ui.screens.catalogue import screen_class
from acme_tui.ui.screens.frame import CampaignScreen, Frame
from acme_tui.ui.terminal import environment
from acme_tui.ui.terminal.app import POLL_SECONDS, KeyScreen, TerminalApp

NEWS_SECONDS = 60


class Referee(TerminalApp):
    TITLE = "acme"
    campaign: LiveCampaign
    frame: Frame  # the screen under any dialogs

    def __init__(
        self, folder: Path | None, *, scratch: bool = False, ascii_only: bool = False
    ) -> None:
        self.preferences = folders.Preferences(folders.saves_folder())
        ascii_only = ascii_only or self.preferences.get("ascii") is True
        super().__init__(self.preferences.get("theme"), ascii_only=ascii_only)
        self.keymap = Keymap(self.preferences.get("keys"))
        self.scratch, self._first_folder = scratch, folder
        self.scratch_folder: TemporaryDirectory[str] | None = None
        self.place: dict[str, Any] = {}  # the screen, and each one's selection
        self.log_filter = Filter()
        self.news: Lines = []
        self._news_came = 0.0
        self._passing: Lines = []  # shown in place of the news until the next key
        self._dialog_opened_at: Bookmark | None = None
        self._masked = self._damage_offered = False

    def run_command(self, command: Command) -> None:
        raise NotImplementedError

    def import_pasted(self, text: str) -> None:
        raise NotImplementedError

    def offer_repair(self, folder: Path, fault: str) -> None:
        raise NotImplementedError

    @property
    def view(self) -> View:
        return self.campaign.view()

    def view_in_full(self) -> Callable[[], View]:
        return self.campaign.view_in_full()

    def on_mount(self) -> None:
        if self._first_folder:
            self.open_campaign(self._first_folder, scratch=self.scratch)
        else:
            self.welcome()
        self.set_interval(POLL_SECONDS, self._follow)

    def _show_frame(self, frame: Frame) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.frame = frame
        show = self.switch_screen if len(self.screen_stack) > 1 else self.push_screen
        self.hold_keys_for(show(frame))

    def welcome(self) -> None:
        from acme_tui.ui.screens.welcome import Welcome

        self.news = []
        self._show_frame(Welcome(self))

    def open_campaign(self, folder: Path, *, scratch: bool = False) -> None:
        saved = None if scratch else self.preferences.get(f"view {folder}")
        place = saved if isinstance(saved, dict) else {}
        # Release 1.0.0 kept the mask with the campaign's place.
        self._masked = self._masked or self.preferences.masked or place.get("masked") is True
        self._damage_offered = False
        gc.unfreeze()  # lets go of the last campaign's history
        try:
            campaign = LiveCampaign(folder, masked=self._masked)
            heading, *latest = where_were_we(campaign.view().state, campaign.view().history)
        except Refusal as refusal:
            self.welcome()
            self.refused(refusal, folder)
            return
        self.campaign, self.place, self.scratch, self.log_filter = (
            campaign,
            place,
            scratch,
            Filter(),
        )
        campaign.on_progress = self.show_progress
        if not scratch:
            folders.note_opened(folder)
        self.news, self._passing = [], []
        if latest:
            self._passing = [
                line(("Where were we? ", "key"), heading),
                *unwrapped(lines(latest, "faint")),
            ]
        screen = str(place.get("screen"))
        self.go_to(screen if screen in commands.SCREENS else "roster", afresh=True)
        self.call_after_refresh(self._start_loading)

    def go_to(self, name: str, *, afresh: bool = False) -> CampaignScreen:
        if afresh or self.frame.kind != name:
            self._show_frame(screen_class(name)(self))
            self.keep_place(screen=name)
        return self.campaign_screen

    @property
    def campaign_screen(self) -> CampaignScreen:
        assert isinstance(self.frame, CampaignScreen)
        return self.frame

    def keep_place(self, **changes: object) -> None:
        """Written at once: a hang-up gives no warning."""
        self.place = self.place | changes
        if not self.scratch:
            self.preferences.set(f"view {self.campaign.folder}", self.place)

    def set_mask(self, masked: bool) -> None:
        self._masked = self.preferences.masked = masked
        self.keep_place(masked=False)
        self.log_filter = Filter()
        self._tell([line(("Secrets are masked." if masked else "Secrets are showing.", "secret"))])
        try:
            self.campaign.mask(masked)
        finally:  # a refusal leaves the view blank, and the old screen must still go
            self.go_to(self.frame.kind, afresh=True)
        self._start_loading()

    def may_suspend(self) -> bool:
        return not (
            self.keymap.command("ctrl+z", self.frame.kind) or getattr(self.focused, "undoes", False)
        )

    def suspend_to_shell(self) -> None:
        if environment.could_be_resumed():
            super().suspend_to_shell()
        else:
            self.say("There is no shell to suspend to. Quit instead: everything is saved.", "warn")

    def crash_report(self, error: Exception) -> str:
        if self._masked:  # its message may quote a secret
            return (
                f"acme stopped on a fault ({type(error).__name__}). Every action shown was saved."
            )
        return super().crash_report(error)

    def need_unmasked(self) -> None:
        if not self.view.shows_secrets:
            raise NeedsUnmasking(f"Press {self.keymap.key(commands.MASK)} to unmask")

    def open(self, dialog: KeyScreen) -> None:
        if self.screen is self.frame and isinstance(self.frame, CampaignScreen):
            self._dialog_opened_at = self.campaign.bookmark()
        self.hold_keys_for(self.push_screen(dialog))

    def perform(self, operation: Operation[Any, Any], *, unless_stale: bool = False) -> Performed:
        """On disk first, then on the screen."""
        since = None if self.screen is self.frame else self._dialog_opened_at
        done = self.campaign.perform(operation, since=since, unless_stale=unless_stale)
        self.frame.redraw()
        self._tell(news_lines(self.view.state, done))
        self.say()
        return done

    def _tell(self, news: Lines) -> None:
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
        """Until the next key. With no text, back to the news."""
        self._passing = [line((text, role))] if text else []
        self.frame.show_status()

    @property
    def status(self) -> Lines:
        return self._passing or self.news

    def refused(self, refusal: Refusal, folder: Path | None = None) -> None:
        self.say(str(refusal), "bad")
        if isinstance(refusal, Damaged) and not self._damage_offered:
            self._damage_offered = True
            self.offer_repair(folder or self.campaign.folder, refusal.fault)

    def _show_newest_as_news(self) -> None:
        self._tell([news_line(row.text, row.outcome) for row in self.view.history.rows[:1]])

    def _follow(self) -> None:
        if not isinstance(self.frame, CampaignScreen):
            return
        shown = self.view
        try:
            self.campaign.poll()
        except Refusal as refusal:
            self.refused(refusal)
        else:
            if self.view is not shown:
                self._show_newest_as_news()
                self.say()
                self._start_loading()
        if self.view is not shown:
            self.frame.redraw()
            if isinstance(self.screen, KeyScreen):
                self.screen.follow()

    def _start_loading(self) -> None:
        if not self.view.history.complete:
            self.run_worker(self._load_history(), group="history", exclusive=True)

    async def _load_history(self) -> None:
        """A file at a time, with a pause after each for the keyboard."""
        try:
            while self.view.history.load_older():
                if isinstance(self.frame, CampaignScreen):
                    self.frame.history_grew()
                await asyncio.sleep(0.003)
            # Or every full collection walks all of history, and a keystroke waits for it.
            gc.freeze()
        except Refusal as refusal:
            self.refused(refusal)
