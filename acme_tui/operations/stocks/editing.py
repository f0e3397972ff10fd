"""Hiding or showing a stock."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Facts, link_to
from acme_tui.campaign.saved.records import Stock
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.stocks.changing import StockReport, report_stock
from acme_tui.operations.stocks.stock_steps import held_stock, read_owner


def _about(stock: Stock) -> Facts:
    personas = (stock.owner,) if stock.owner else ()
    return Facts(links=(link_to(stock),), owner=stock.owner, personas=personas, secret=stock.secret)


class EditStock(DicelessOperation[StockReport], frozen=True, kw_only=True):
    """Change what is given."""

    name: str
    whose: str = ""
    secret: bool | None = None

    def run(self, draft: Draft) -> StockReport:
        stock = held_stock(draft.state, self.name, read_owner(draft, self.whose))
        if self.secret not in (None, stock.secret):
            stock = draft.put(replace(stock, secret=self.secret))
            title = draft.state.stock_title(stock.name, stock.owner)
            text = f"{title}: {'secret' if self.secret else 'shown'} from now on"
            draft.log("stock_secrecy", text, **_about(stock) | Facts(secret=True))
        return report_stock(draft.state, stock)
