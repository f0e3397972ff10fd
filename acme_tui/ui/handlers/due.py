"""Opening whichever roll is due."""

from acme_tui.campaign.saved.records import Activity
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.schedule import due
from acme_tui.rules.clock import show_span
from acme_tui.ui import commands
from acme_tui.ui.handlers.activity_roll import open_activity_roll
from acme_tui.ui.handlers.attempts import open_roll
from acme_tui.ui.referee import Referee


def roll_next_due(app: Referee) -> None:
    state = app.view.state
    for waiting in due(state)[:1]:
        if isinstance(waiting, Activity):
            open_activity_roll(app, waiting)
        elif not Progress(state, waiting).veiled:
            app.go_to("board").select(waiting.id)
            open_roll(app, waiting)


def go_on(app: Referee) -> None:
    """Go from a roll to the next that is due, or say how much time is left to pass."""
    state = app.view.state
    if state.clock.heading_for and not due(state):
        left = show_span(state.clock.heading_for - state.now)
        app.add_news(f"{left} left to pass: {app.keymap.key(commands.PASS_TIME)} goes on.")
    roll_next_due(app)
