"""A character's cash and equipment, in the lines that no field of a sheet took."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from acme_tui.exchange.characters.leftovers import only_trivia
from acme_tui.parsing import numbers
from acme_tui.parsing.sheets import CREDITS
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare

_MONEY = re.compile(
    r"(?<![\w,.])(?:[km]?cr\.? ?\d+(?:[,.]\d+)*|\d+(?:[,.]\d+)* ?(?:[km]?cr|credits)\b)",
    re.IGNORECASE,
)
_INCOME = re.compile(r"/ ?(?:yr|year)|per (?:year|annum)|pension|retirement", re.IGNORECASE)
_PASSAGE = re.compile(
    r"\b(low|mid|high)(?:dle)? ?(?:psg|passages?)\b(?: \(x(\d{1,6})\))?", re.IGNORECASE
)
_ITEM_BREAK = re.compile(r"(?:;|,(?!\d{3}))(?![^(]{0,80}\))")
_COUNT_AFTER = re.compile(r"(.+?) \(?[x×] ?(\d{1,6})\)?")
_COUNT_BEFORE = re.compile(r"(\d{1,6})(?: ?[x×])? (\D.*)")


def _cash_in(text: str) -> int | None:
    """The amount, if money is all that the text holds."""
    with suppress(Refusal):
        return numbers.amount(re.sub(r"(?i) ?credits$", "", text.strip().rstrip(".")))
    return None


def _counted(item: str) -> tuple[str, int]:
    name, count = item, "1"
    if after := _COUNT_AFTER.fullmatch(item):
        name, count = after.groups()
    elif before := _COUNT_BEFORE.fullmatch(item):
        count, name = before.groups()
    if passage := _PASSAGE.fullmatch(name):
        name = f"{passage[1].title()} Passage"
    return name, int(count)


class _Found:
    def __init__(self) -> None:
        self.cash: int | None = None
        self.gear: Counter[str] = Counter()

    def take_cash(self, text: str) -> None:
        """Keep only the first amount, since a later figure may be the same money again."""
        if self.cash is None:
            self.cash = _cash_in(text)

    def take_line(self, line: str) -> None:
        label, colon, text = line.partition(":")
        if label == "cash":
            self.take_cash(text)
        elif label in ("gear", "benefits"):  # benefits include some that nobody carries
            self.take_list(text, mixed=label == "benefits")
        elif not colon:
            self.take_unlabelled(line)

    def take_list(self, text: str, *, mixed: bool) -> None:
        for item in (each.strip(" .") for each in _ITEM_BREAK.split(text)):
            if _MONEY.fullmatch(item):
                self.take_cash(item)
            elif mixed and re.match(r"\+\d", item):  # as +1 Edu, which is in the UPP
                continue
            elif bare(item) not in ("", "none") and not _INCOME.search(item):
                name, count = _counted(item)
                self.gear[name[: limits.NAME].strip()] += count

    def take_unlabelled(self, line: str) -> None:
        """Take what is among age, terms and the like. In a sentence, money may be a debt."""
        for part in _ITEM_BREAK.split(line):
            if only_trivia(part):
                self._take_passages(part)
            money = _MONEY.search(part)
            if money and not _INCOME.search(part) and _is_last_column(part, money):
                self.take_cash(money[0])

    def _take_passages(self, text: str) -> None:
        for passage in _PASSAGE.finditer(text):
            self.gear[f"{passage[1].title()} Passage"] += int(passage[2] or 1)


def _is_last_column(text: str, money: re.Match[str]) -> bool:
    """Whether only a career, age and terms stand before it, and nothing that matters after."""
    before = text[: money.start()]
    return only_trivia(text[money.end() :]) and (
        only_trivia(before) or bool(re.search(r"(?i)\bterms?\)? ?$|\bage \d+ ?$", before))
    )


def belongings_in(lines: Iterable[str]) -> dict[str, int]:
    """Amounts by name, with any cash first. A line's label is the meaning of the one it had."""
    found = _Found()
    for line in lines:
        if len(line) <= limits.LINE:
            found.take_line(line)
    del found.gear[CREDITS]
    amounts = {CREDITS: found.cash or 0, **found.gear}
    return {name: amount for name, amount in amounts.items() if amount}
