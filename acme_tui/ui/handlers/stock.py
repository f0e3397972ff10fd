"""Stock and kept labs."""

from functools import partial

from acme_tui.campaign.reports.ledger import stock_ledger
from acme_tui.campaign.saved.records import Lab, Stock
from acme_tui.operations.stocks.changing import ChangeStock
from acme_tui.operations.stocks.editing import EditStock
from acme_tui.operations.stocks.labs import KeepLab, RemoveLab
from acme_tui.parsing.profile_terms import INSIST
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import fold
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.common import is_on, performing, toggle
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.personas import ledger_lines
from acme_tui.ui.render.stock import holding_row
from acme_tui.ui.render.text import Drawing, Lines, lines
from acme_tui.ui.widgets.fields import one_of

_LOOK_BACK = 5_000


def change_stock(app: Referee, seen: Stock | None = None) -> None:
    def operation(values: Values) -> ChangeStock:
        return ChangeStock(
            name=values["name"],
            amount=values["amount"],
            reason=values["reason"],
            secret=is_on(values, "secret"),
        )

    def preview(values: Values) -> Lines:
        if not values["amount"].strip("+- "):
            return lines(["Credits or materiel. A minus sign spends it."], "faint")
        after = app.campaign.preview(operation(values))
        said, typed = f"{after.name}: {after.amount:,}", values["name"].strip()
        if not typed.endswith(INSIST) and fold(typed) != fold(after.name):
            said += f". For a new stock, type {typed}{INSIST}"
        return lines([said], "faint")

    known = [stock.name for stock in app.view.state.party_stocks]
    rows: FormRows = [
        Field(
            "name",
            "Stock",
            seen.name if seen else "",
            "e.g. credits",
            complete=one_of(known),
            recall=known,
            leads_on=True,
        ),
        Field("amount", "Change", hint="e.g. 500, or -20"),
        [Field("reason", "Reason"), toggle("secret", "Secret")],
    ]
    submit, start = performing(app, operation, selects=False), "amount" if seen else ""
    app.open(Form("Add or spend stock", rows, submit, preview=preview, start=start))


def keep_lab(app: Referee, seen: Lab | None = None) -> None:
    def operation(values: Values) -> KeepLab:
        name = seen.name if seen else values["name"]
        return KeepLab(name=name, bonus=values["bonus"], existing=bool(seen))

    rows = [] if seen else [Field("name", "Lab", hint="e.g. garage", leads_on=True)]
    rows.append(Field("bonus", "Bonus", str(seen.bonus) if seen else "", "e.g. 10"))
    note = "Any project can use it by name. A change counts from the next roll."
    title = f"Edit {seen.name}" if seen else "Keep a lab"
    app.open(Form(title, rows, performing(app, operation, selects=False), note=note))


def _detail(app: Referee, holding: Stock | Lab) -> Drawing | Lines:
    state = app.view.state
    if isinstance(holding, Lab):
        users = [each.name for each in state.projects.values() if holding.name in each.labs]
        return lines([f"Used by {', '.join(users) or 'no project yet'}."], "faint")
    latest = stock_ledger(app.view.history, holding, newest=_LOOK_BACK)[-6:]
    return partial(ledger_lines, state, latest, unit="Change")


def _show_ledger(app: Referee, stock: Stock) -> None:
    load_view = app.view_in_full()

    def page() -> Drawing:
        view = load_view()
        return partial(ledger_lines, view.state, stock_ledger(view.history, stock), unit="Change")

    app.open(Reader(f"Ledger of {stock.name}", page))


def _stock(holding: Stock | Lab) -> Stock:
    if isinstance(holding, Stock):
        return holding
    raise Refusal("Select a stock.")


def browse(app: Referee) -> None:
    def holdings() -> list[Stock | Lab]:
        return [*app.view.state.party_stocks, *app.view.state.labs.values()]

    def change(holding: Stock | Lab) -> None:
        if isinstance(holding, Lab):
            keep_lab(app, holding)
        else:
            change_stock(app, holding)

    def remove(holding: Stock | Lab) -> None:
        if isinstance(holding, Stock):
            raise Refusal("A stock stays, with its ledger. Spend it down to 0 instead.")
        app.perform(RemoveLab(name=holding.name))

    def show_or_hide(holding: Stock | Lab) -> None:
        app.perform(EditStock(name=holding.name, secret=not _stock(holding).secret))

    empty = "Nothing yet. a adds a stock, such as credits, and n a lab."
    chooser = Chooser(
        "Stock and labs", holdings, holding_row, detail=partial(_detail, app), empty=empty
    )
    chooser.offer("enter", "change", change)
    chooser.keys += [
        Key("a", "add stock", partial(change_stock, app)),
        Key("n", "new lab", partial(keep_lab, app)),
    ]
    chooser.offer("l", "ledger", lambda holding: _show_ledger(app, _stock(holding)))
    chooser.offer("v", "show", show_or_hide).offer("D", "remove", remove)
    app.open(chooser)
