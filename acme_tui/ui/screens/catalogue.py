"""Each screen by its name in `commands.SCREENS`. One is imported only when it is first shown."""

from acme_tui.ui.screens.frame import CampaignScreen


def screen_class(name: str) -> type[CampaignScreen]:
    if name == "log":
        from acme_tui.ui.screens.log import LogScreen

        return LogScreen
    if name == "board":
        from acme_tui.ui.screens.board import BoardScreen

        return BoardScreen
    if name == "timeline":
        from acme_tui.ui.screens.timeline import TimelineScreen

        return TimelineScreen
    if name == "prep":
        from acme_tui.ui.screens.prep import PrepScreen

        return PrepScreen
    if name == "who":
        from acme_tui.ui.screens.who import WhoScreen

        return WhoScreen
    if name == "dice":
        from acme_tui.ui.screens.dice import DiceScreen

        return DiceScreen
    from acme_tui.ui.screens.roster import RosterScreen

    return RosterScreen
