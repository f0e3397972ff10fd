"""A campaign followed from a terminal that only looks on."""

from pathlib import Path

from acme_tui.service.open_save import OpenSave, damage_kept_from
from acme_tui.service.restricted import RestrictedActor
from acme_tui.service.view import View

_ONLOOKER = ""  # a player with no name, so that nothing private is theirs


class WatchedCampaign:
    def __init__(self, folder: Path, newest: int) -> None:
        with damage_kept_from(_ONLOOKER):
            self._save = OpenSave(folder)
        self._actor = RestrictedActor(self._save, _ONLOOKER, newest)

    def view(self) -> View:
        return self._actor.look()

    def poll(self) -> bool:
        """True if the campaign has changed, in what players see or not."""
        with damage_kept_from(_ONLOOKER):
            return self._save.poll()
