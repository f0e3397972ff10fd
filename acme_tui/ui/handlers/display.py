"""What is on the screen, and how it looks."""

from functools import partial

from rich.text import Text

from acme_tui.campaign.history import Filter
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.render.text import line
from acme_tui.ui.terminal import themes

roster, log, board, timeline, dice = (
    partial(RefereeApp.go_to, name=name) for name in ("roster", "log", "board", "timeline", "dice")
)


def leave(app: RefereeApp) -> None:
    app.exit()


def mask(app: RefereeApp) -> None:
    app.table.mask(not app.table.masked)
    app.keep_view(masked=app.table.masked)
    app.log_filter = Filter()
    app.news = [
        line(("Secrets are masked." if app.table.masked else "Secrets are showing.", "secret"))
    ]
    app.go_to(app.frame.kind, afresh=True)


def preview(app: RefereeApp) -> None:
    from acme_tui.ui.screens.players import PlayersScreen

    app.open(PlayersScreen(lambda: (app.table.state, app.table.history), app.pop_screen))


def theme(app: RefereeApp) -> None:
    from acme_tui.ui.dialogs.chooser import Chooser

    if app.few_colours:
        raise Refusal(
            "This terminal has 16 colours or none, so acme uses its own. Try TERM=xterm-256color."
        )

    def use(name: str) -> None:
        app.use_theme(name)
        app.remember("theme", name)
        app.go_to(app.frame.kind, afresh=True)

    def row(name: str, width: int) -> Text:
        return line(
            f"{name:10}",
            ("your terminal's own colours" if name == themes.TERMINAL else "", "faint"),
        )

    app.open(Chooser("Theme", lambda: themes.NAMES, row).offer("enter", "use", use, closes=True))


def ascii_mode(app: RefereeApp) -> None:
    app.output.ascii_only = not app.output.ascii_only
    app.remember("ascii", app.output.ascii_only)
    app.repaint()
