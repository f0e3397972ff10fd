"""Where things stand, which ends a recap."""

from collections import Counter

from msgspec.structs import replace

from acme_tui.campaign.recap import phrases
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.older_facts import is_recovery
from acme_tui.campaign.saved.records import Activity, Ledger, Project, Stock
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.schedule import Stop, is_secret, next_of_each
from acme_tui.campaign.today.thresholds import ready_for_levels
from acme_tui.parsing.sheets import CREDITS
from acme_tui.rules.words import fold, listed, subject

TOPICS = ("date", "balances", "wounds", "levels", "threads", "next")
_MOST_BALANCES, _MOST_COMING = 4, 3


def standing(state: State, entries: list[Entry]) -> dict[str, str]:
    """Where things stand by topic, from today's records. The `entries` are the session's."""
    threads = [f'"{page.name}"' for page in state.pages.values() if page.pinned and page.public]
    told = (
        f"It is {state.date()}",
        _balances("The party has", state.party_stocks, entries),
        _wounded(state),
        ready_for_levels(state, state.party) if state.house.plays("exp") else "",
        f"Still open: {listed(threads)}" if threads else "",
        _coming(state),
    )
    return {topic: text for topic, text in zip(TOPICS, told, strict=True) if text}


def standing_then(state: State, entries: list[Entry], moved: Counter[Ledger]) -> dict[str, str]:
    """Where things stood after an earlier session. Only the balances can be worked back to."""
    stocks = [replace(each, amount=each.amount - moved[each.key]) for each in state.party_stocks]
    told = {
        "date": f"The session ended on {state.date(max(entry.at for entry in entries))}",
        "balances": _balances("The party then had", stocks, entries),
    }
    return {topic: text for topic, text in told.items() if text}


def _is_money(stock: Stock) -> bool:
    return fold(stock.name) == CREDITS


def _balances(start: str, stocks: list[Stock], entries: list[Entry]) -> str:
    changed = {entry.moved.key for entry in entries if entry.moved}
    told = sorted(_worth_listing(stocks, changed), key=_is_money, reverse=True)
    return f"{start} {listed(list(map(_held, told)))}" if told else ""


def _worth_listing(stocks: list[Stock], changed: set[Ledger]) -> list[Stock]:
    """What is held or has changed; but of a long inventory, only the money and what changed."""
    held = [
        stock for stock in stocks if not stock.secret and (stock.amount or stock.key in changed)
    ]
    if len(held) <= _MOST_BALANCES:
        return held
    return [stock for stock in held if _is_money(stock) or stock.key in changed]


def _held(stock: Stock) -> str:
    if stock.amount < 0:
        return f"a {'debt' if _is_money(stock) else 'shortfall'} of {-stock.amount:,} {stock.name}"
    return f"{stock.amount:,} {stock.name}" if stock.amount else f"no {stock.name}"


def _wounded(state: State) -> str:
    names = [state.short_names[persona.id] for persona in state.party if persona.wounds]
    return f"{subject(names, 'is', 'are')} still wounded" if names else ""


def _coming(state: State) -> str:
    stops = [stop for stop in next_of_each(state) if not is_secret(stop.what)]
    told = [f"{what_comes(state, stop)} {_when(state, stop)}" for stop in stops[:_MOST_COMING]]
    return f"Coming up: {listed(told, ', and ')}" if told else ""


def _when(state: State, stop: Stop) -> str:
    return f"on {state.day(stop.at)}" if stop.at > state.now else "now"


def what_comes(state: State, stop: Stop) -> str:
    what = stop.what
    if isinstance(what, Project):
        return f"a roll for {what.name}" if stop.halts else stop.title
    if not isinstance(what, Activity):
        return what.name
    if is_recovery(what):
        return f"{phrases.name(state, what.personas[0])}'s recovery"
    return f"a roll for {what.name}" if what.task else f"the end of {what.name}"
