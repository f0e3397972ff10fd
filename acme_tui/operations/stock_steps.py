"""Naming a stock and moving it, for every operation that does."""

from typing import Unpack

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Facts
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.campaign.saved.records import Stock, StockMove
from acme_tui.campaign.saved.state import State, find, named
from acme_tui.parsing import sheets
from acme_tui.parsing.profile_terms import INSIST
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.words import fold


def stock_name(state: State, text: str) -> str:
    """The stock that this is all or a unique part of the name of, or else a new name."""
    name = required(text.strip().removesuffix(INSIST), "The stock's name", limits.NAME)
    stocks = state.stocks.values()
    if not text.strip().endswith(INSIST) and any(fold(name) in fold(each.name) for each in stocks):
        return find(stocks, name, "stock").name
    return name


def read_moves(state: State, text: str) -> tuple[StockMove, ...]:
    return tuple(
        StockMove(stock_name(state, name), amount) for name, amount in sheets.read_amounts(text)
    )


def put_move(draft: Draft, move: StockMove, *, secret: bool = False) -> Stock:
    """A stock that is not there yet is made, and is secret if its first change is."""
    stock = named(draft.state.stocks.values(), move.stock)
    stock = stock or Stock(draft.next_id, move.stock, secret=secret)
    amount = limits.within(stock.name, stock.amount + move.amount, -limits.STOCK, limits.STOCK)
    return draft.put(replace(stock, amount=amount))


def log_move(
    draft: Draft, move: StockMove, why: str, kind: Kind = "stock", **facts: Unpack[Facts]
) -> Stock:
    secret = facts.get("secret", False)
    stock = put_move(draft, move, secret=secret)
    move = replace(move, stock=stock.name)
    facts |= Facts(moved=move, reason=why, secret=secret or stock.secret)
    draft.log(kind, wording.stock_text(move, why), **facts)
    return stock
