"""What is on the screen, and how it looks."""

from functools import partial

from rich.text import Text

from acme_tui.rules.refusal import Refusal
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import line
from acme_tui.ui.screens.players import NEWEST, PlayersScreen
from acme_tui.ui.terminal import themes


def toggle_mask(app: Referee) -> None:
    app.set_mask(app.view.shows_secrets)


def preview_players_view(app: Referee) -> None:
    app.open(PlayersScreen(partial(app.campaign.players_view, NEWEST), app.pop_screen))


def _theme_row(name: str, width: int) -> Text:
    return line(
        f"{name:10}", ("your terminal's own colours" if name == themes.TERMINAL else "", "faint")
    )


def change_theme(app: Referee) -> None:
    if app.few_colours:
        raise Refusal(
            "This terminal has 16 colours or none, so acme uses its own. Try TERM=xterm-256color."
        )

    def use(name: str) -> None:
        app.use_theme(name)
        app.preferences.set("theme", name)
        app.go_to(app.frame.kind, afresh=True)

    app.open(Chooser("Theme", themes.NAMES, _theme_row).offer("enter", "use", use, closes=True))


def toggle_ascii(app: Referee) -> None:
    app.output.ascii_only = not app.output.ascii_only
    app.preferences.set("ascii", app.output.ascii_only)
    app.repaint()
