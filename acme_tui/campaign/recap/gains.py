"""Stock, gifts and EXPS in a recap."""

from collections import Counter, defaultdict

from acme_tui.campaign.recap import phrases
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.parsing.sheets import CREDITS
from acme_tui.rules.words import fold, subject


def stock_told(state: State, entries: list[Entry]) -> str:
    """Changes of one stock of the party's, all one way and for one reason."""
    first, moves = entries[0], [entry.moved for entry in entries if entry.moved]
    if not moves or first.owner:
        return ""
    amount, stock = sum(move.amount for move in moves), moves[-1].stock
    if amount < 0 and not (first.reason or first.label):  # the balance says enough
        return ""
    return _change_told(first, stock, amount, times=len(moves))


def _change_told(first: Entry, stock: str, amount: int, *, times: int) -> str:
    if first.kind == "gift" and amount > 0:
        return f"{first.reason} gives the party {amount:,} {stock}"
    told = f"The party {_verb(first, stock, amount)} {abs(amount):,} {stock} {first.label}".rstrip()
    often = f" ({phrases.times(times)})" if first.reason and times > 1 else ""
    return phrases.because(told, first.reason + often)


def _verb(entry: Entry, stock: str, amount: int) -> str:
    if amount > 0:
        return "gains"
    if entry.subkind == "giving":
        return "gives"
    return "spends" if fold(stock) == CREDITS else "uses"


def gift_told(state: State, entries: list[Entry]) -> str:
    """The same gift to each."""
    names = [phrases.name(state, persona) for entry in entries for persona in entry.personas]
    if not (names and all(names) and entries[0].label):
        return entries[0].text
    return f"{subject(names, 'gains', 'gain')} {entries[0].label}"


def award_reason(entry: Entry) -> str:
    """None for the EXPS that tasks offered, so that those are told as one."""
    return "" if entry.caused_by else entry.reason


def _earners_by_amount(state: State, entries: list[Entry]) -> dict[int, list[int]]:
    earned: Counter[int] = Counter()
    for share in (share for entry in entries for share in entry.shares):
        earned[share.persona] += share.exps
    by_amount: defaultdict[int, list[int]] = defaultdict(list)
    for persona, exps in earned.items():
        if exps and phrases.name(state, persona):
            by_amount[exps].append(persona)
    return by_amount


def awards_told(state: State, entries: list[Entry]) -> str:
    by_amount = _earners_by_amount(state, entries)
    if not (by_amount and state.house.plays("exp")):
        return ""
    clauses = [_earning(state, personas, exps) for exps, personas in by_amount.items()]
    told, reason = "; ".join(clauses), award_reason(entries[0])
    if reason[:1].islower():  # so it goes on from the sentence
        return f"{told} for {reason.removeprefix('for ')}"
    return phrases.because(told, reason)


def _earning(state: State, personas: list[int], exps: int) -> str:
    verbs = ("earns", "each earn") if exps > 0 else ("loses", "each lose")
    names = [phrases.name(state, persona) for persona in personas]
    if phrases.is_the_party(state, personas):
        names = ["Everyone"]
    return f"{subject(names, *verbs)} {abs(exps):,} EXPS"
