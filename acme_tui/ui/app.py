"""The referee's app: opens a campaign, runs commands, commits their actions, and follows other
terminals.
"""

import asyncio
import gc
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.history import Filter
from acme_tui.campaign.summaries import where_were_we
from acme_tui.rules.refusal import Damaged, Refusal
from acme_tui.store import paths, preferences
from acme_tui.store.save import Done, Save
from acme_tui.ui.commands import SCREENS, Command, Keymap
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.text import Lines, line, lines
from acme_tui.ui.screens.frame import CampaignScreen, Frame
from acme_tui.ui.table import Table
from acme_tui.ui.terminal.app import POLL_SECONDS, KeyScreen, TerminalApp

T = TypeVar("T")


class RefereeApp(TerminalApp):
    TITLE = "acme"
    table: Table
    frame: Frame  # the screen under any dialogs

    def __init__(
        self, folder: Path | None, *, scratch: bool = False, ascii_only: bool = False
    ) -> None:
        super().__init__(
            self.recall("theme"), ascii_only=ascii_only or self.recall("ascii") is True
        )
        self.keymap = Keymap(self.recall("keys"))
        self.scratch, self._first_folder = scratch, folder
        self.scratch_folder: TemporaryDirectory[str] | None = None
        self.view: dict[str, Any] = {}  # the screen and each one's selection
        self.log_filter = Filter()
        self.news: Lines = []
        self._passing: Lines = []  # shown in place of the news until the next key
        self._damage_offered = False

    def recall(self, key: str) -> object:
        return preferences.recall(paths.saves_folder(), key)

    def remember(self, key: str, value: object) -> None:
        preferences.remember(paths.saves_folder(), key, value)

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
        self.opening(
            self.switch_screen(frame) if len(self.screen_stack) > 1 else self.push_screen(frame)
        )

    def welcome(self) -> None:
        from acme_tui.ui.screens.welcome import Welcome

        self.news = []
        self._show_frame(Welcome(self))

    def open_campaign(self, folder: Path, *, scratch: bool = False) -> None:
        saved = None if scratch else self.recall(f"view {folder}")
        view = saved if isinstance(saved, dict) else {}
        self._damage_offered = False
        gc.unfreeze()  # lets go of the last campaign's history
        try:
            table = Table(Save(folder), masked=view.get("masked") is True)
            recap = (
                where_were_we(table.shown, table.shown_history) if table.shown_history.rows else []
            )
        except Refusal as refusal:
            self.welcome()
            self.refused(refusal, folder)
            return
        self.table, self.view, self.scratch, self.log_filter = table, view, scratch, Filter()
        if not scratch:
            paths.note_opened(folder)
        self.news = [news_line(row.text, row.outcome) for row in table.shown_history.rows[:1]]
        self._passing = (
            [line(("Where were we? ", "key"), recap[0]), *lines(recap[1:], "faint")]
            if recap[1:]
            else []
        )
        for text in self._passing[1:]:
            text.no_wrap = True
        self.go_to(view["screen"] if view.get("screen") in SCREENS else "roster", afresh=True)
        self.call_after_refresh(self._start_loading)

    def go_to(self, name: str, *, afresh: bool = False) -> CampaignScreen:
        if afresh or self.frame.kind != name:
            self._show_frame(import_module(f"acme_tui.ui.screens.{name}").SCREEN(self))
            self.keep_view(screen=name)
        assert isinstance(self.frame, CampaignScreen)
        return self.frame

    def keep_view(self, **changes: object) -> None:
        """Written at once: a hang-up gives no warning."""
        self.view = self.view | changes
        if not self.scratch:
            self.remember(f"view {self.table.save.folder}", self.view)

    def open(self, dialog: KeyScreen) -> None:
        self.opening(self.push_screen(dialog))

    def run_command(self, command: Command) -> None:
        module, function = command.id.split(".")
        try:
            if command.secret:
                self.need_unmasked()
            if command.screen:
                self.go_to(command.screen)
            getattr(import_module(f"acme_tui.ui.handlers.{module}"), function)(self)
        except Refusal as refusal:
            self.refused(refusal)

    def need_unmasked(self) -> None:
        if self.table.masked:
            raise Refusal(
                f"That would show secrets. Press {self.keymap.key('display.mask')} to unmask first."
            )

    def commit(self, action: Callable[[Draft], T], *, unless_stale: bool = False) -> Done[T]:
        """On disk first, then on the screen."""
        table = self.table
        try:
            done = table.save.commit(action, only_on=table.drawn_from if unless_stale else None)
        finally:
            if table.catch_up():
                self.frame.redraw()
        text, warnings = table.news(done)
        said = table.sayable(done.entries)
        outcome = (
            None
            if not said or any(roll.result.told for roll in said[-1].rolls)
            else said[-1].outcome
        )
        self.news = [
            news_line(text, outcome),
            *lines([" ".join(warnings)] if warnings else [], "warn"),
        ]
        self.say()
        return done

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
            from acme_tui.ui.handlers.campaigns import offer_repair

            self._damage_offered = True
            offer_repair(self, folder or self.table.save.folder, refusal.fault)

    def _follow(self) -> None:
        if not isinstance(self.frame, CampaignScreen):
            return
        try:
            self.table.save.poll()
            if self.table.catch_up():
                self.news = [
                    news_line(row.text, row.outcome) for row in self.table.shown_history.rows[:1]
                ]
                self.frame.redraw()
                self.say()
                self._start_loading()
                if follow := getattr(self.screen, "follow", None):
                    follow()
        except Refusal as refusal:
            self.refused(refusal)

    def _start_loading(self) -> None:
        if not self.table.history.complete:
            self.run_worker(self._load_history(), group="history", exclusive=True)

    async def _load_history(self) -> None:
        """A file at a time, with a pause after each for the keyboard."""
        try:
            while self.table.history.load_older():
                if isinstance(self.frame, CampaignScreen):
                    self.frame.history_grew()
                await asyncio.sleep(0.003)
            # Or every full collection walks all of history, and a keystroke waits for it.
            gc.freeze()
        except Refusal as refusal:
            self.refused(refusal)
