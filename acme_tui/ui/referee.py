"""The referee's app, apart from its commands: it opens a campaign, shows it, and follows it."""

import asyncio
import gc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.reports.summaries import where_were_we
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.today.calls import waiting
from acme_tui.campaign.today.inbox import inbox_summary
from acme_tui.rules.refusal import NeedsUnmasking, Refusal
from acme_tui.service import folders
from acme_tui.service.live import LiveCampaign
from acme_tui.ui import commands
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.keymap import Keymap
from acme_tui.ui.render.calls import table_line
from acme_tui.ui.render.news import inbox_line, notice_lines
from acme_tui.ui.render.text import Lines, keyed, line, lines, unwrapped
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.terminal import environment
from acme_tui.ui.terminal.app import KeyScreen

if TYPE_CHECKING:
    from acme_tui.service.hosts import Host

_AFTER_FIRST_FRAME = 0.1  # seconds


class Referee(CampaignApp):
    def __init__(
        self, folder: Path | None, *, scratch: bool = False, ascii_only: bool = False
    ) -> None:
        self.preferences = folders.Preferences(folders.saves_folder())
        ascii_only = ascii_only or self.preferences.get("ascii") is True
        super().__init__(self.preferences.get("theme"), ascii_only=ascii_only)
        self.keymap = Keymap(self.preferences.get("keys"))
        self.scratch, self._first_folder = scratch, folder
        self.scratch_folder: TemporaryDirectory[str] | None = None
        self.connected: list[str] = []
        self.hosts: list[Host] = []
        self.started_hosting: set[Path] = set()
        self._welcome: Lines | None = None  # it tells of the inbox itself
        self._masked = self._damage_offered = False

    def offer_repair(self, folder: Path, fault: str) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        if self._first_folder:
            self.open_campaign(self._first_folder, scratch=self.scratch)
        else:
            self.welcome()

    async def look_around(self) -> None:
        await super().look_around()
        self.see_the_table()

    def see_the_table(self) -> None:
        """Find the campaign's hosts, and who is connected."""
        from acme_tui.service.hosts import hosting
        from acme_tui.service.seats import Seats

        if not isinstance(self.frame, CampaignScreen):
            return
        found = hosting(self.campaign.folder), Seats(self.campaign.folder).connected()
        if found != (self.hosts, self.connected):
            self.hosts, self.connected = found
            self.frame.show_status()
            if isinstance(self.screen, KeyScreen) and self.screen is not self.frame:
                self.screen.follow()

    def parting_words(self) -> list[str]:
        from acme_tui.service.hosts import hosting, stop_command

        folders_hosted = self.started_hosting | {Path(host.path) for host in self.hosts}
        return [
            f"{folder.name} is still being hosted. To stop that: {stop_command(folder)}"
            for folder in sorted(folders_hosted)
            if hosting(folder) and not self.scratch
        ]

    def _waits_for_last_group(self) -> bool:
        groups = {call.group for call in waiting(self.view.state)}
        return any(groups) and groups == {self.campaign.last_group()}

    def standing_lines(self) -> Lines:
        state, key = self.view.state, self.keymap.key
        keys = {
            "calls": (self._waits_for_last_group() and key(commands.GROUP_ROLL))
            or key(commands.CALLS),
            "agree": key(commands.AGREE),
            "refuse": key(commands.REFUSE),
        }
        return [
            *notice_lines(state, key(commands.TICK_OFF)),
            *([] if self.status is self._welcome else inbox_line(state, None, key(commands.INBOX))),
            *table_line(state, self.connected, keys, hosting=bool(self.hosts)),
        ]

    def followed(self, entries: list[Entry]) -> None:
        super().followed(entries)
        self._start_loading()

    def welcome(self) -> None:
        from acme_tui.ui.screens.welcome import Welcome

        self.news = []
        self.show_frame(Welcome(self))

    def open_campaign(self, folder: Path, *, scratch: bool = False) -> None:
        saved = None if scratch else self.preferences.get(f"view {folder}")
        place = saved if isinstance(saved, dict) else {}
        # Release 1.0.0 kept the mask with the campaign's place.
        self._masked = self._masked or self.preferences.masked or place.get("masked") is True
        self._damage_offered = False
        self.hosts, self.connected = [], []
        gc.unfreeze()  # lets go of the last campaign's history
        try:
            campaign = LiveCampaign(folder, masked=self._masked)
            heading, *latest = where_were_we(campaign.view().state, campaign.view().history)
        except Refusal as refusal:
            self.welcome()
            self.refused(refusal, folder)
            return
        self.campaign, self.place, self.scratch = campaign, place, scratch
        self.log_filter = Filter()
        campaign.show_progress_with(self.show_progress)
        if not scratch:
            folders.note_opened(folder)
        self.news, self._passing = [], []
        if latest:
            self._passing = self._welcome = self._where_were_we(heading, latest)
        screen = str(place.get("screen"))
        self.go_to(screen if screen in commands.SCREENS else "roster", afresh=True)
        self.call_after_refresh(self._start_loading)
        follow = partial(self.follow_folder, folder)
        self.call_after_refresh(self.set_timer, _AFTER_FIRST_FRAME, follow)

    def _where_were_we(self, heading: str, latest: list[str]) -> Lines:
        first = line(("Where were we? ", "key"), heading)
        if inbox_summary(self.view.state, None):
            first += line("  ", keyed([(self.keymap.key(commands.INBOX), "opens it")]))
        return [first, *unwrapped(lines(latest, "faint"))]

    def keep_place(self, **changes: object) -> None:
        """Remember the screen and selection, on disk at once: a hang-up gives no warning."""
        super().keep_place(**changes)
        if not self.scratch:
            self.preferences.set(f"view {self.campaign.folder}", self.place)

    def set_mask(self, masked: bool) -> None:
        self._masked = self.preferences.masked = masked
        self.keep_place(masked=False)
        self.log_filter = Filter()
        self.tell([line(("Secrets are masked." if masked else "Secrets are showing.", "secret"))])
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

    def refused(self, refusal: Refusal, folder: Path | None = None) -> None:
        super().refused(refusal)
        if isinstance(refusal, folders.Damaged) and not self._damage_offered:
            self._damage_offered = True
            self.offer_repair(folder or self.campaign.folder, refusal.fault)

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
