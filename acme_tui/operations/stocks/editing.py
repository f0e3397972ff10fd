"""Renaming, hiding, showing and removing a stock."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Facts, link_to
from acme_tui.campaign.saved.records import Stock
from acme_tui.campaign.saved.state import named
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.stock_steps import held_stock, read_owner
from acme_tui.operations.stocks.changing import StockReport, report_stock
from acme_tui.operations.stocks.mentions import Renaming, still_used_by
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, quoted


def _about(stock: Stock) -> Facts:
    personas = (stock.owner,) if stock.owner else ()
    return Facts(links=(link_to(stock),), owner=stock.owner, personas=personas, secret=stock.secret)


def _rename(draft: Draft, stock: Stock, typed: str) -> Stock:
    state, name = draft.state, required(typed, "The name", limits.NAME, "new_name")
    if name == stock.name:
        return stock
    if named((other for other in state.stocks_of(stock.owner) if other != stock), name):
        raise Refusal(
            f"There is already a stock called {quoted(name)}. Pick another name.", field="new_name"
        )
    renamed = draft.put(replace(stock, name=name, ledger=stock.key))
    renaming = Renaming(draft, stock, name)
    renaming.put_records()
    text = f"{state.stock_title(stock.name, stock.owner)}: renamed to {name}"
    draft.log("stock_name", text, **_about(stock))
    renaming.correct_needs()
    return renamed


def _set_secrecy(draft: Draft, stock: Stock, *, secret: bool) -> Stock:
    stock = draft.put(replace(stock, secret=secret))
    title = draft.state.stock_title(stock.name, stock.owner)
    text = f"{title}: {'secret' if secret else 'shown'} from now on"
    draft.log("stock_secrecy", text, **_about(stock) | Facts(secret=True))
    return stock


class EditStock(DicelessOperation[StockReport], frozen=True, kw_only=True):
    """Change what is given."""

    name: str
    whose: str = ""
    new_name: str | None = None
    secret: bool | None = None

    def run(self, draft: Draft) -> StockReport:
        stock = held_stock(draft.state, self.name, read_owner(draft, self.whose))
        if self.new_name is None and self.secret is None:
            raise Refusal("Say what is to change: its name, or whether it is secret.")
        if self.secret and not stock.secret:  # first, so that its new name is never public
            stock = _set_secrecy(draft, stock, secret=True)
        if self.new_name is not None:
            stock = _rename(draft, stock, self.new_name)
        if self.secret is False and stock.secret:
            stock = _set_secrecy(draft, stock, secret=False)
        return report_stock(draft.state, stock)


class RemoveStock(DicelessOperation[StockReport], frozen=True, kw_only=True):
    """Its entries stay in the log. A later stock of that name starts a ledger of its own."""

    name: str
    whose: str = ""

    def run(self, draft: Draft) -> StockReport:
        state = draft.state
        stock = held_stock(state, self.name, read_owner(draft, self.whose))
        title = state.stock_title(stock.name, stock.owner)
        if users := still_used_by(state, stock):
            raise Refusal(f"{title} is still used by {', '.join(users)}. Change that first.")
        draft.remove(stock)
        draft.log("stock_removed", f"{title}: removed", **_about(stock))
        if stock.amount:
            draft.warn(f"It held {stock.amount:,}.")
        return report_stock(state, stock)
