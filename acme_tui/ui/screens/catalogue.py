"""Each screen's class, by its name in `commands.SCREENS`."""

from acme_tui.ui.screens.board import BoardScreen
from acme_tui.ui.screens.dice import DiceScreen
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.screens.log import LogScreen
from acme_tui.ui.screens.roster import RosterScreen
from acme_tui.ui.screens.timeline import TimelineScreen

SCREEN_CLASSES: dict[str, type[CampaignScreen]] = {
    screen.kind: screen
    for screen in (RosterScreen, LogScreen, BoardScreen, TimelineScreen, DiceScreen)
}
