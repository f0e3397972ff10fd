"""Stock, gear, toys and labs as lines."""

from collections.abc import Iterable

from msgspec import Struct
from rich.text import Text

from acme_tui.campaign.reports.sheets import carried
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Lab, Stock
from acme_tui.campaign.saved.state import State
from acme_tui.rules.bonus import Bonus
from acme_tui.ui.render.text import PHONE_WIDTH, fit, line


class HeldToy(Struct, frozen=True):
    holder: Persona
    toy: Bonus


Holding = Stock | Lab | HeldToy


def stock_line(state: State) -> Text:
    return Text("  ·  ").join(
        line(
            (f"{stock.name} ", "secret" if stock.secret else "faint"),
            (f"{stock.amount:,}", "bad" if stock.amount < 0 else "bold"),
        )
        for stock in state.party_stocks
    )


def carried_line(stocks: Iterable[Stock]) -> Text:
    shown = [
        line((text, "secret" if stock.secret else "bad" if stock.amount < 0 else ""))
        for stock, text in carried(stocks)
    ]
    return Text(", ").join(shown)


def holding_row(state: State, holding: Holding, width: int) -> Text:
    if isinstance(holding, HeldToy):
        whose, name = state.short_names[holding.holder.id], f"{holding.toy.name} (toy)".lstrip()
        end = line(f"{holding.toy.bonus:+12}")
    elif isinstance(holding, Lab):
        whose, name, end = "lab", holding.name, line(f"{holding.bonus:+12}")
    else:
        whose, name = state.short_names.get(holding.owner or 0, "party"), holding.name
        amount = (f"{holding.amount:12,}", "bad" if holding.amount < 0 else "")
        end = line(amount, (" secret" if holding.secret else "", "secret"))
    room = width - 21 if width < PHONE_WIDTH else min(width - 28, 30)
    return line((fit(whose, 8), "faint"), " ", fit(name, room), end)
