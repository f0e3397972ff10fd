"""A campaign followed from a player's terminal."""

from pathlib import Path

from acme_tui.service.campaign import Campaign


class WatchedCampaign(Campaign):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, player="a watcher")

    def poll(self) -> bool:
        """True if the campaign has changed, in what players see or not."""
        with self._damage_kept_from_players():
            return self._save.poll()
