"""Naming a stock and moving it, for every operation that does."""

import re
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
from acme_tui.parsing.text import one_line, required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.words import fold


def stock_name(state: State, text: str, owner: int | None = None) -> str:
    """The stock that this is all or a unique part of the name of, or else a new name."""
    name = required(text.strip().removesuffix(INSIST), "The stock's name", limits.NAME)
    stocks = state.stocks_of(owner)
    if not text.strip().endswith(INSIST) and any(fold(name) in fold(each.name) for each in stocks):
        return find(stocks, name, "stock").name
    return name


def owner_named(state: State, who: str) -> int | None:
    """A persona's id, or None for the party."""
    name = one_line(who, "The name")
    if not name or (name.lower() == "party" and not named(state.personas.values(), name)):
        return None
    return state.persona(name).id


def read_owner(draft: Draft, who: str, field: str = "whose") -> int | None:
    with blame_field(field):
        owner = owner_named(draft.known, who)
        return owner and draft.persona(draft.known.personas[owner]).id


def held_stock(state: State, name: str, owner: int | None) -> Stock:
    stocks = state.stocks_of(owner)
    if owner and not stocks:
        raise Refusal(f"{state.short_names[owner]} has no cash or gear to be seen.", field="name")
    with blame_field("name"):
        return find(stocks, name.strip().removesuffix(INSIST), "stock")


def read_moves(state: State, text: str, owner: int | None = None) -> tuple[StockMove, ...]:
    return tuple(
        StockMove(stock_name(state, name, owner), amount)
        for name, amount in sheets.read_amounts(text)
    )


def read_costs(state: State, text: str, payer: int | None) -> tuple[StockMove, ...]:
    """Costs, as the moves that pay them.

    `credits -100`, `credits 100` and `100` are the same cost.
    """
    if re.fullmatch(r"[-+]?\d[\d,]*", text.strip()):
        text = f"{sheets.CREDITS} {text}"
    with blame_field("costs"):
        costs = read_moves(state, text, payer)
    return tuple(replace(cost, amount=-abs(cost.amount)) for cost in costs if cost.amount)


def equal_share(amount: int, among: int) -> int:
    """The remainder stays with the giver."""
    if amount < among:
        raise Refusal(f"{amount:,} is too few to share among {among}.", field="amount")
    return amount // among


def add_to(draft: Draft, stock: Stock, amount: int) -> Stock:
    total = limits.within(stock.name, stock.amount + amount, -limits.STOCK, limits.STOCK)
    return draft.put(replace(stock, amount=total))


def log_move(
    draft: Draft, move: StockMove, why: str, kind: Kind = "stock", **facts: Unpack[Facts]
) -> Stock:
    """Move a stock and log it: that of the `owner` among the facts, or else the party's."""
    state, secret, owner = draft.state, facts.get("secret", False), facts.get("owner")
    stock = named(state.stocks_of(owner), move.stock)
    if stock is None:
        new_id = max(draft.next_id, max(state.stocks, default=0) + 1)  # a preview counts from 1
        stock = Stock(new_id, move.stock, secret=secret, owner=owner, ledger=new_id)
    stock = add_to(draft, stock, move.amount)
    move = replace(move, stock=stock.name, ledger=stock.ledger)
    facts |= Facts(moved=move, reason=why, secret=secret or stock.secret)
    if owner:
        facts["personas"] = (owner,)
    draft.log(kind, wording.stock_text(state, move, owner, facts.get("label", ""), why), **facts)
    return stock
