"""What many flows need: the selection, and the usual fields."""

from acme_tui.campaign.persona import Persona
from acme_tui.campaign.records import Project
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.dialogs.form import Field
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.widgets.fields import YES_NO

LINE_BREAK = " // "  # how a one-line field shows the lines of a note


def screen(app: RefereeApp) -> CampaignScreen:
    assert isinstance(app.frame, CampaignScreen)
    return app.frame


def selected_persona(app: RefereeApp) -> Persona:
    """The real record, even when a masked one is on the screen."""
    if persona := screen(app).persona:
        return app.table.state.personas[persona.id]
    raise Refusal(
        f"No persona is selected. On the roster, {app.keymap.key('personas.add')} adds one."
    )


def selected_project(app: RefereeApp) -> Project:
    if project := screen(app).project:
        return app.table.state.projects[project.id]
    raise Refusal(
        f"No project is selected. On the board, {app.keymap.key('projects.add')} adds one."
    )


def names(app: RefereeApp) -> list[str]:
    state = app.table.shown
    return [persona.name for persona in (state.party if app.table.masked else state.roster)]


def toggle(name: str, label: str, on: bool = False) -> Field:
    return Field(name, label, YES_NO[on], options=YES_NO)


def notes_field(notes: str) -> Field:
    return Field(
        "notes", "Notes", notes.replace("\n", LINE_BREAK), "yours alone; players never see them"
    )


def with_line_breaks(values: dict[str, str]) -> dict[str, str]:
    return {
        name: text.replace(LINE_BREAK, "\n") if name == "notes" else text
        for name, text in values.items()
    }
