"""What many handlers need: the selection, and the usual fields."""

from collections.abc import Callable, Sequence
from typing import Any

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import played_by, players_of
from acme_tui.operations.base import Operation
from acme_tui.rules.dice import Given, awaits_extra_die
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.commands import Command
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then, stay_open
from acme_tui.ui.handlers.proposing import ask_why
from acme_tui.ui.widgets.fields import YES_NO, list_of, one_of
from acme_tui.ui.widgets.picker import ids_in

Performing = Callable[..., Callable[[Values], Then]]  # `performing`, or what stands in for it


def _how_to_add(app: CampaignApp, where: str, command: Command) -> str:
    key = app.keymap.key(command)
    return f" On the {where}, {key} adds one." if key else ""


def selected_persona(app: CampaignApp) -> Persona:
    if persona := app.campaign_screen.persona:
        return persona
    raise Refusal(f"No persona is selected.{_how_to_add(app, 'roster', commands.ADD_PERSONA)}")


def selected_project(app: CampaignApp) -> Project:
    if project := app.campaign_screen.project:
        return project
    raise Refusal(f"No project is selected.{_how_to_add(app, 'board', commands.ADD_PROJECT)}")


def names(app: CampaignApp) -> list[str]:
    return [persona.name for persona in app.view.state.roster]


def personas_ticked(app: CampaignApp, value: str) -> list[Persona]:
    personas = app.view.state.personas
    return [personas[ticked] for ticked in ids_in(value) if ticked in personas]


def names_ticked(app: CampaignApp, value: str) -> tuple[str, ...]:
    return tuple(persona.name for persona in personas_ticked(app, value))


def owner_field(
    app: CampaignApp,
    name: str,
    label: str,
    value: str,
    shown: Callable[[Values], bool] | None = None,
) -> Field:
    """A persona, or blank for the party."""
    state, player = app.view.state, app.view.player
    owners = (
        names(app)
        if player is None
        else [state.personas[each].name for each in played_by(state, player)]
    )
    return Field(name, label, value, "blank: the party", complete=one_of(owners), shown=shown)


def to_field(app: CampaignApp, value: str = "") -> list[Field]:
    """The field for sending to some players, once any sheet names one."""
    players = players_of(app.view.state)
    field = Field(
        "to", "To", value, "only these players", complete=list_of(players), separator=", "
    )
    return [field] if players or value else []


def stock_label(state: State) -> str:
    """The label of a field that names a stock, which is no word of a Traveller table's."""
    return "Stock" if state.projects_in_play else "Money, gear"


def toggle(name: str, label: str, on: bool = False) -> Field:
    return Field(name, label, YES_NO[on], options=YES_NO)


def is_on(values: Values, name: str) -> bool:
    return values.get(name) == "yes"


def performing(
    app: CampaignApp, operation: Callable[[Values], Operation[Any, Any]], *, selects: bool = True
) -> Callable[[Values], Then]:
    """A form's submit, which performs its operation and selects any record that it makes.

    What a player may only propose leads on to the form that asks why.
    """

    def submit(values: Values) -> Then:
        wanted, form = operation(values), app.screen
        if app.campaign.must_propose(wanted):
            assert isinstance(form, Form)
            ask_why(app, wanted, sent=form.close)
            return stay_open
        if (made := app.perform(wanted).new_record) and selects:
            app.campaign_screen.select(made)
        return None

    return submit


def notes_field(notes: str) -> Field:
    hint = "players never see them"
    return Field("notes", "Notes", notes, hint, many_lines=True)


def ask_for_extra_dice(throws: Sequence[Given], critical_from: int | None) -> None:
    """A player who threw a critical should get to throw its extra die too."""
    for given in throws:
        if awaits_extra_die(given, critical_from) and given[0]:
            face = "00" if given[0].face == 100 else str(given[0].face)
            raise Refusal(
                f"{face} is a critical. Add its extra d100, as {face}+40, or {face}+? to "
                "have it rolled.",
                field="dice",
            )
