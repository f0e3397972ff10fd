"""The list of all that is held: the party's stock and labs, and each persona's gear and toys."""

from functools import partial

from acme_tui.campaign.reports.ledger import stock_ledger
from acme_tui.campaign.saved.records import Lab, Stock
from acme_tui.campaign.today.players import played_by
from acme_tui.operations.stocks.editing import EditStock, RemoveStock
from acme_tui.operations.stocks.labs import RemoveLab
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.proposing import ask_why
from acme_tui.ui.handlers.stock_forms import (
    change_form,
    give_form,
    lab_form,
    owner_name,
    rename_form,
    spend_form,
    toy_form,
)
from acme_tui.ui.render.personas import ledger_lines
from acme_tui.ui.render.stock import HeldToy, Holding, holding_row
from acme_tui.ui.render.text import Drawing, Lines, lines

_LOOK_BACK = 5_000


def _holdings(app: CampaignApp) -> list[Holding]:
    """A player's own come first. For the referee, the selected persona's follow the party's."""
    state, player, selected = app.view.state, app.view.player, app.campaign_screen.persona
    personas = sorted(state.listed, key=lambda each: (each != selected, each.retired))
    if player is not None:
        personas = [state.personas[each] for each in played_by(state, player)]
    carried: list[Holding] = []
    for persona in personas:
        carried += [*state.stocks_of(persona.id), *(HeldToy(persona, toy) for toy in persona.toys)]
    if player is not None:
        return [*carried, *state.party_stocks]
    return [*state.party_stocks, *state.labs.values(), *carried]


def _detail(app: CampaignApp, holding: Holding) -> Drawing | Lines:
    state = app.view.state
    if isinstance(holding, HeldToy):
        return lines([f"A toy: {holding.toy}. g hands it over."], "faint")
    if isinstance(holding, Lab):
        users = [each.name for each in state.projects.values() if holding.name in each.labs]
        return lines([f"Used by {', '.join(users) or 'no project yet'}."], "faint")
    latest = stock_ledger(app.view.history, holding, newest=_LOOK_BACK)[-6:]
    return partial(ledger_lines, state, latest, unit="Change")


def _stock(holding: Holding) -> Stock:
    if isinstance(holding, Stock):
        return holding
    raise Refusal("That is not money or gear. Select some first.")


def _show_ledger(app: CampaignApp, holding: Holding) -> None:
    stock, load_view = _stock(holding), app.view_in_full()

    def page() -> Drawing:
        view = load_view()
        return partial(ledger_lines, view.state, stock_ledger(view.history, stock), unit="Change")

    app.open(Reader(f"Ledger of {app.view.state.stock_title(stock.name, stock.owner)}", page))


def _give(app: CampaignApp, holding: Holding) -> None:
    if isinstance(holding, HeldToy):
        app.open(toy_form(app, holding.holder, holding.toy))
    else:
        app.open(give_form(app, _stock(holding)))


def _change(app: CampaignApp, holding: Holding) -> None:
    if isinstance(holding, Lab):
        app.open(lab_form(app, holding))
    elif isinstance(holding, Stock) and app.view.player is not None:
        app.open(spend_form(app, holding))
    elif isinstance(holding, Stock):
        app.open(change_form(app, holding.name, holding.owner))
    else:
        _give(app, holding)


def _remove(app: CampaignApp, holding: Holding) -> None:
    if isinstance(holding, Lab):
        app.perform(RemoveLab(name=holding.name))
        return
    stock, chooser = _stock(holding), app.screen
    operation = RemoveStock(name=stock.name, whose=owner_name(app, stock.owner))
    assert isinstance(chooser, Chooser)
    if app.campaign.must_propose(operation):
        ask_why(app, operation)
    elif stock.amount:
        app.campaign.preview(operation)  # refuses before it asks
        said = f"{stock.name} still holds {stock.amount:,}."
        chooser.ask(said, "D", "remove", partial(app.perform, operation))
    else:
        app.perform(operation)


def _show_or_hide(app: CampaignApp, holding: Holding) -> None:
    stock = _stock(holding)
    app.perform(
        EditStock(name=stock.name, whose=owner_name(app, stock.owner), secret=not stock.secret)
    )


def _owner_to_add_to(app: CampaignApp, held: Holding | None, *, has_moved: bool) -> int | None:
    """Whoever has the selected row. A player adds to their own."""
    owner = held.owner if isinstance(held, Stock) else None
    if (player := app.view.player) is not None:
        return owner or next(iter(played_by(app.view.state, player)), None)
    selected = app.campaign_screen.persona
    if owner and selected and not has_moved:  # it opened on another's row for want of their own
        return selected.id
    return owner


def browse(app: CampaignApp) -> None:
    player = app.view.player

    def add() -> None:
        owner = _owner_to_add_to(app, chooser.rows.selected, has_moved=chooser.rows.cursor > 0)
        app.open(change_form(app, owner=owner))

    has_labs = player is None and (app.view.state.projects_in_play or app.view.state.labs)
    title, empty = "Money and gear", "Nothing yet. a adds some, such as credits."
    if has_labs:
        title, empty = (
            "Stock and labs",
            "Nothing yet. a adds a stock, such as credits, and n a lab.",
        )
    elif player is not None:
        empty = "Nothing yet. a proposes some."
    chooser = Chooser(
        title,
        partial(_holdings, app),
        lambda holding, width: holding_row(app.view.state, holding, width),
        detail=partial(_detail, app),
        empty=empty,
        news=lambda: app.news,
    )
    chooser.offer("enter", "change" if player is None else "spend", partial(_change, app))
    chooser.keys.append(Key("a", "add" if player is None else "buy", add))
    chooser.offer("g", "give", partial(_give, app))
    chooser.offer("e", "rename", lambda holding: app.open(rename_form(app, _stock(holding))))
    chooser.offer("D", "remove", partial(_remove, app))
    chooser.leave_word = "back"  # so that a phone's hints have room for giving
    if player is None:
        chooser.offer("v", "secret", partial(_show_or_hide, app))
        chooser.keys.append(Key("n", "lab" if has_labs else "", lambda: app.open(lab_form(app))))
    app.open(chooser.offer("l", "ledger", partial(_show_ledger, app)))
