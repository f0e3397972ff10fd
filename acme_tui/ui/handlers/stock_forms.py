"""The forms for stock, gear, toys and labs."""

from msgspec.structs import replace

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Lab, Stock
from acme_tui.operations.stock_steps import owner_named, read_costs
from acme_tui.operations.stocks.changing import ChangeStock
from acme_tui.operations.stocks.editing import EditStock
from acme_tui.operations.stocks.giving import GiveStock, GiveToy
from acme_tui.operations.stocks.labs import KeepLab
from acme_tui.parsing.profile_terms import INSIST
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.words import fold
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import (
    Performing,
    is_on,
    names,
    owner_field,
    performing,
    stock_label,
    toggle,
)
from acme_tui.ui.render.text import Lines, lines
from acme_tui.ui.widgets.fields import list_of, one_of


def owner_name(app: CampaignApp, owner: int | None) -> str:
    return app.view.state.personas[owner].name if owner else ""


def _if_proposed(app: CampaignApp, operation: ChangeStock | GiveStock) -> Lines:
    return lines(
        ["The referee must agree to this."] if app.campaign.must_propose(operation) else []
    )


def change_form(
    app: CampaignApp, name: str = "", owner: int | None = None, perform: Performing = performing
) -> Form:
    def operation(values: Values) -> ChangeStock:
        return ChangeStock(
            name=values["name"],
            amount=values["amount"],
            reason=values["reason"],
            secret=is_on(values, "secret"),
            whose=values["whose"],
            costs=values["costs"],
        )

    def preview(values: Values) -> Lines:
        if not values["amount"].strip("+- "):
            return lines(["Money, supplies or gear. A minus sign spends it."], "faint")
        after = app.campaign.preview(operation(values))
        said, typed = after.balance, values["name"].strip()
        if not typed.endswith(INSIST) and fold(typed) != fold(after.name):
            said += f". For something new, type {typed}{INSIST}"
        state = app.view.state
        payer = owner_named(state, values["whose"])
        paid = [
            state.stock_title(str(cost), payer)
            for cost in read_costs(state, values["costs"], payer)
        ]
        return [*lines([said, *paid], "faint"), *_if_proposed(app, operation(values))]

    known = [stock.name for stock in app.view.state.stocks_of(owner)]
    hint = "e.g. rifle, or credits" if owner else "e.g. credits"
    label = stock_label(app.view.state)
    stock = Field("name", label, name, hint, complete=one_of(known), recall=known, leads_on=True)
    amount, reason = Field("amount", "Change", hint="e.g. 500, or -20"), Field("reason", "Reason")
    whose = owner_field(app, "whose", "Owner", owner_name(app, owner))
    costs = Field("costs", "Costs", hint="to buy it: Cr200")
    rows: FormRows = [stock, amount, [reason, toggle("secret", "Secret")], [whose, costs]]
    if app.view.player is not None:
        rows = [stock, [replace(amount, leads_on=bool(owner)), costs], [reason, whose]]
    submit, start = perform(app, operation, selects=False), "amount" if name else ""
    return Form("Add, buy or spend", rows, submit, preview=preview, start=start)


def spend_form(app: CampaignApp, stock: Stock) -> Form:
    """A player's, since they seldom add."""

    def operation(values: Values) -> ChangeStock:
        return ChangeStock(
            name=stock.name,
            amount=values["amount"].strip().removeprefix("-"),
            spend=True,
            reason=values["reason"],
            whose=owner_name(app, stock.owner),
        )

    def preview(values: Values) -> Lines:
        if not values["amount"].strip("- "):
            return lines([f"There are {stock.amount:,}."], "faint")
        after = app.campaign.preview(operation(values))
        return [*lines([after.balance], "faint"), *_if_proposed(app, operation(values))]

    rows = [Field("amount", "Spend", hint="e.g. 2, or Cr200"), Field("reason", "Reason")]
    title = f"Spend {app.view.state.stock_title(stock.name, stock.owner)}"
    submit = performing(app, operation, selects=False)
    return Form(title, rows, submit, verb="spend", preview=preview)


def give_form(app: CampaignApp, stock: Stock, perform: Performing = performing) -> Form:
    def operation(values: Values) -> GiveStock:
        return GiveStock(
            name=stock.name,
            amount=values["amount"],
            whose=owner_name(app, stock.owner),
            to=(values["to"],),
            reason=values["reason"],
        )

    def preview(values: Values) -> Lines:
        if not (values["amount"].strip() and (stock.owner or values["to"].strip())):
            return lines(["Several share it equally, and the remainder stays."], "faint")
        changed = app.campaign.preview(operation(values))
        said = ", ".join(each.balance for each in changed)
        return [*lines([said], "faint"), *_if_proposed(app, operation(values))]

    hint = "names, or party to share it out" + ("; blank: the party's own" if stock.owner else "")
    rows = [
        Field("to", "To", hint=hint, complete=list_of([*names(app), "party"]), leads_on=True),
        Field("amount", "Amount", "1" if stock.amount == 1 else "", f"of {stock.amount:,}; or all"),
        Field("reason", "Reason"),
    ]
    title = f"Give {app.view.state.stock_title(stock.name, stock.owner)}"
    return Form(title, rows, perform(app, operation, selects=False), verb="give", preview=preview)


def rename_form(app: CampaignApp, stock: Stock, perform: Performing = performing) -> Form:
    def operation(values: Values) -> EditStock:
        whose = owner_name(app, stock.owner)
        return EditStock(name=stock.name, whose=whose, new_name=values["new_name"])

    submit, note = perform(app, operation, selects=False), "It keeps its ledger."
    return Form(f"Rename {stock.name}", [Field("new_name", "Name", stock.name)], submit, note=note)


def toy_form(app: CampaignApp, holder: Persona, toy: Bonus) -> Form:
    def operation(values: Values) -> GiveToy:
        return GiveToy(toy=str(toy), whose=holder.name, to=values["to"])

    others = [name for name in names(app) if name != holder.name]
    field = Field("to", "To", hint="a name", complete=one_of(others), recall=others)
    submit = performing(app, operation, selects=False)
    return Form(f"Hand over the {toy}", [field], submit, verb="give")


def lab_form(app: CampaignApp, seen: Lab | None = None) -> Form:
    def operation(values: Values) -> KeepLab:
        name = seen.name if seen else values["name"]
        return KeepLab(name=name, bonus=values["bonus"], existing=bool(seen))

    rows = [] if seen else [Field("name", "Lab", hint="e.g. garage", leads_on=True)]
    rows.append(Field("bonus", "Bonus", str(seen.bonus) if seen else "", "e.g. 10"))
    note = "Any project can use it by name. A change counts from the next roll."
    title = f"Edit {seen.name}" if seen else "Keep a lab"
    return Form(title, rows, performing(app, operation, selects=False), note=note)
