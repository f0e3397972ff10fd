"""`acme watch`: the players' view as an app of its own, with no command that reads or writes
anything else.
"""

import os
from pathlib import Path

from acme_tui.campaign.history import History
from acme_tui.rules.refusal import Refusal
from acme_tui.store import paths, preferences
from acme_tui.store.save import Save
from acme_tui.ui.screens.players import PlayersScreen
from acme_tui.ui.terminal.app import POLL_SECONDS, TerminalApp


class WatchApp(TerminalApp):
    TITLE = "acme watch"

    def __init__(self, folder: Path, *, ascii_only: bool = False) -> None:
        super().__init__(preferences.recall(paths.saves_folder(), "theme"), ascii_only=ascii_only)
        try:
            self._save = Save(folder)
            self._history = History(self._save.snapshot)
        except Refusal:  # its message may quote the file
            raise Refusal(
                "The campaign cannot be read. Ask the referee to run `acme check`."
            ) from None
        self._players = PlayersScreen(lambda: (self._save.state, self._history), self.exit)

    def serve(self) -> None:
        os.nice(10)  # however many are watching, the referee comes first
        super().serve()

    def on_mount(self) -> None:
        self.opening(self.push_screen(self._players))
        self.set_interval(POLL_SECONDS, self._follow)

    def _follow(self) -> None:
        try:
            if self._save.poll():
                self._history.catch_up(self._save.snapshot)
                self._players.follow()
        except Refusal:
            pass  # the last good view stays up until the referee has put the save right

    def crash_report(self, error: Exception) -> str:
        return (
            f"The view stopped on a fault ({type(error).__name__}). "
            "Connect again, or tell the referee."
        )
