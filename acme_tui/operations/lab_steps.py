"""A new lab that is typed with no bonus, which is then +0."""

import re
from collections.abc import Iterable
from itertools import takewhile

from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.skills import likely_meant
from acme_tui.rules.words import fold, subject


def names_with_no_bonus(text: str) -> list[str]:
    """The bare names that end a list of labs.

    An earlier one is part of the name that follows it.
    """
    pieces = [piece.strip() for piece in re.split("[,;]", text) if piece.strip()]
    names = takewhile(lambda piece: not re.search(r"[\d+=:]", piece), reversed(pieces))
    return list(names)[::-1]


def with_bonuses(text: str, known: Iterable[str]) -> str:
    """Give +0 to each new lab that has no bonus. A slip for a `known` lab is refused."""
    names, known = names_with_no_bonus(text), list(known)
    if not names:
        return text
    for name in names:
        refuse_slip(name, known)
    with_own = [piece for piece in re.split("[,;]", text) if piece.strip()][: -len(names)]
    return ", ".join([*with_own, *(f"{name} +0" for name in names)])


def refuse_slip(name: str, known: list[str]) -> None:
    meant = likely_meant(name, known)
    if meant and fold(meant) == fold(name):
        raise Refusal(f"There is already a lab called {meant}. Give a bonus, as in {meant} +10.")
    if meant:
        raise Refusal(
            f"No lab {quoted(name)} here. Did you mean {meant}? For a new one, give its bonus, "
            f"as in {name} +0.",
            part=name,
            instead=meant,
        )


def new_lab_warnings(names: list[str]) -> list[str]:
    if not names:
        return []
    are_new = subject(names, "is a new lab", "are new labs")
    return [f"{are_new}, of +0. For a bonus, write {names[0]} +10."]
