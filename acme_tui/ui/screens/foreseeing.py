"""A screen that shows the model's dates, which it draws as soon as they are worked out."""

from collections.abc import Mapping
from functools import partial

from acme_tui.campaign.future.dates import Dates
from acme_tui.campaign.future.forecasts import future_of, futures
from acme_tui.campaign.future.promises import unfinished
from acme_tui.ui.background import Latest
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.screens.owner import Owner


class ForeseeingScreen(CampaignScreen):
    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self.latest = Latest(self, owner.refused, owner.say)

    def dates(self) -> Mapping[int, Dates]:
        """The model's dates, by a project's or an activity's id. Empty until they are known."""
        state = self.view.state
        if future := futures.known(state):
            return future.dates
        if unfinished(state):
            self.latest.run(partial(future_of, state), lambda _: self.redraw())
        return {}

    def take_key(self, key: str) -> bool:
        if key == "escape" and self.latest.shows_progress:
            self.latest.cancel()
            self.owner.say("Stopped. The dates are worked out again when you move.")
            return True
        return super().take_key(key)
