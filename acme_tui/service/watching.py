"""A campaign followed from a terminal that only looks on."""

from pathlib import Path

from acme_tui.service.campaign import Campaign
from acme_tui.service.players.building import PlayersView
from acme_tui.service.view import View


class WatchedCampaign(Campaign):
    def __init__(self, folder: Path, newest: int) -> None:
        super().__init__(folder, player="")  # no name, so that nothing private is theirs
        self._players = PlayersView(newest, self.player)

    def view(self) -> View:
        return self._updated(self._players)

    def poll(self) -> bool:
        """True if the campaign has changed, in what players see or not."""
        with self._damage_kept_from_players():
            return self._save.poll()
