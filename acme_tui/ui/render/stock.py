"""Stock and labs as lines."""

from rich.text import Text

from acme_tui.campaign.saved.records import Lab, Stock
from acme_tui.campaign.saved.state import State
from acme_tui.ui.render.text import fit, line


def stock_line(state: State) -> Text:
    return Text("  ·  ").join(
        line(
            (f"{stock.name} ", "secret" if stock.secret else "faint"),
            (f"{stock.amount:,}", "bad" if stock.amount < 0 else "bold"),
        )
        for stock in state.party_stocks
    )


def holding_row(holding: Stock | Lab, width: int) -> Text:
    name = fit(holding.name, min(width - 26, 30))
    if isinstance(holding, Lab):
        return line(("lab    ", "faint"), name, f"{holding.bonus:+12}")
    amount = (f"{holding.amount:12,}", "bad" if holding.amount < 0 else "")
    return line(("stock  ", "faint"), name, amount, (" secret" if holding.secret else "", "secret"))
