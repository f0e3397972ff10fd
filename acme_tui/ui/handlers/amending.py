"""The form that a proposal was made in, filled in again for the referee to change and accept."""

from collections.abc import Callable

from msgspec.structs import asdict

from acme_tui.campaign.saved.records import Proposal, Stock
from acme_tui.operations.downtime.activities import AddActivity
from acme_tui.operations.inbox.proposals import AcceptProposal
from acme_tui.operations.inbox.terms import AnyOperation, Typed, as_it_stands
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.rolls.calls import CallTask
from acme_tui.operations.roster.experience import ConfirmLevel
from acme_tui.operations.roster.personas import EditPersona
from acme_tui.operations.stock_steps import held_stock, owner_named
from acme_tui.operations.stocks.changing import ChangeStock
from acme_tui.operations.stocks.editing import EditStock
from acme_tui.operations.stocks.giving import GiveStock
from acme_tui.parsing.profile_terms import INSIST
from acme_tui.parsing.sheets import show_field
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.field import Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.handlers import stock_forms
from acme_tui.ui.handlers.activities import activity_form
from acme_tui.ui.handlers.common import Performing
from acme_tui.ui.handlers.experience import level_form
from acme_tui.ui.handlers.personas import edit_form
from acme_tui.ui.handlers.project_form import ProjectForm
from acme_tui.ui.handlers.rolls import task_to_try_form


def _as_typed(operation: AnyOperation) -> Values:
    """Most of an operation's fields have the names of its form's."""
    return {name: show_field(value) for name, value in asdict(operation).items()}


def _ticked(ids: list[int]) -> str:
    return ",".join(map(str, ids))


def _of_activity(app: CampaignApp, asked: AddActivity, perform: Performing) -> tuple[Form, Values]:
    gifts = {f"gives_{kind}": show_field(text) for kind, text in asdict(asked.gifts).items()}
    who = _ticked([app.view.state.persona(name).id for name in asked.who])
    others = {"who": who, "heals": show_field(bool(asked.gifts.heals))}
    return activity_form(app, None, perform), _as_typed(asked) | gifts | others


def _of_project(
    app: CampaignApp, asked: AddProject | EditProject, perform: Performing
) -> tuple[Form, Values]:
    project = app.campaign.preview(asked).progress.project
    form = ProjectForm(app, app.view.state.projects.get(project.id), project.personas, perform)
    form.take_terms(project.team, asked.gifts)
    team = {"team": _ticked(list(project.personas))}
    if isinstance(asked, EditProject):
        return form, team
    return form, _as_typed(asked) | team | {"start": "planned" if asked.planned else "today"}


def _of_change(app: CampaignApp, asked: ChangeStock, perform: Performing) -> tuple[Form, Values]:
    typed, owner = _as_typed(asked), owner_named(app.view.state, asked.whose)
    if asked.whose:  # gear goes by its whole name anyway
        typed["name"] = asked.name.removesuffix(INSIST)
    if asked.spend:
        typed["amount"] = f"-{typed['amount'].lstrip('+ ')}"
    return stock_forms.change_form(app, asked.name, owner, perform), typed


def _stock_of(app: CampaignApp, asked: GiveStock | EditStock) -> Stock:
    state = app.view.state
    return held_stock(state, asked.name, owner_named(state, asked.whose))


def _form_for(app: CampaignApp, asked: AnyOperation, perform: Performing) -> tuple[Form, Values]:
    state, typed = app.view.state, _as_typed(asked)
    match asked:
        case EditPersona():
            sheet = {name: show_field(value) for name, value in asked.sheet.items()}
            return edit_form(app, state.persona(typed["who"]), perform), sheet
        case ConfirmLevel():
            return level_form(app, state.persona(typed["who"]), perform), typed
        case CallTask():
            return task_to_try_form(app, state.persona(asked.who[0]), perform), typed
        case AddActivity():
            return _of_activity(app, asked, perform)
        case AddProject() | EditProject():
            return _of_project(app, asked, perform)
        case ChangeStock():
            return _of_change(app, asked, perform)
        case GiveStock():
            return stock_forms.give_form(app, _stock_of(app, asked), perform), typed
        case EditStock():
            return stock_forms.rename_form(app, _stock_of(app, asked), perform), typed
    raise Refusal("There is nothing in that to change. Accept it or decline it.")


def change_first(app: CampaignApp, proposal: Proposal) -> None:
    def accepting(
        app: CampaignApp, operation: Callable[[Values], AnyOperation], *, selects: bool = False
    ) -> Callable[[Values], Then]:
        def submit(values: Values) -> None:
            instead = Typed.of(operation(values)) if form.is_changed else None
            app.perform(AcceptProposal(proposal=proposal.number, instead=instead))

        return submit

    asked = as_it_stands(app.view.state, Typed(proposal.operation, proposal.terms))
    form, values = _form_for(app, asked, accepting)
    form.start_from(values, title=f"Change {proposal.player}'s proposal", verb="accept")
    app.open(form)
