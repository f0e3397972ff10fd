"""`acme watch`: the players' view as an app of its own, with no command that does anything else."""

from contextlib import suppress
from pathlib import Path

from acme_tui.rules.refusal import Refusal
from acme_tui.service import folders
from acme_tui.service.watching import WatchedCampaign
from acme_tui.ui.screens.players import NEWEST, PlayersScreen
from acme_tui.ui.terminal import environment
from acme_tui.ui.terminal.app import GIVE_WAY_SECONDS, LOOK_SECONDS, TerminalApp


class WatchApp(TerminalApp):
    TITLE = "acme watch"

    def __init__(self, folder: Path, *, ascii_only: bool = False) -> None:
        super().__init__(
            folders.Preferences(folders.saves_folder()).get("theme"), ascii_only=ascii_only
        )
        self._folder = folder
        self._campaign = WatchedCampaign(folder, NEWEST)
        self._players = PlayersScreen(self._campaign.view, self.exit, escapes=False)

    def serve(self) -> None:
        environment.give_way()
        super().serve()

    def on_mount(self) -> None:
        self.hold_keys_for(self.push_screen(self._players))
        self.set_interval(LOOK_SECONDS, self.poll)
        self.call_after_refresh(self.follow_folder, self._folder, GIVE_WAY_SECONDS)

    async def poll(self) -> None:
        with suppress(Refusal):  # the last good view stays up until the save is put right
            if self._campaign.poll():
                self._players.follow()

    def crash_report(self, error: Exception) -> str:
        return (
            f"The view stopped on a fault ({type(error).__name__}). Connect again, or tell "
            "the referee."
        )
