"""Lists as typed: of names, of personas, and of what each is given."""

import re
from collections.abc import Iterable, Sequence

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.state import State, find, named
from acme_tui.parsing.numbers import whole
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, quoted

EVERYONE = ("party", "all", "everyone")
TypedList = str | tuple[str, ...]  # one text with commas in it, or the items apart


def _awkward_names(names: Iterable[str]) -> str:
    """A pattern for the names that hold a list's own punctuation, such as `Anselm Voy, Jr.`"""
    awkward = [name for name in names if re.search("[,;=]", name)]
    return "|".join(map(re.escape, sorted(awkward, key=len, reverse=True))) or "(?!)"


def items_of(state: State, typed: TypedList) -> Sequence[str]:
    return items_among((persona.name for persona in state.personas.values()), typed)


def items_among(names: Iterable[str], typed: TypedList) -> Sequence[str]:
    if not isinstance(typed, str):
        return typed
    whole_name = rf"(?:{_awkward_names(names)})(?= ?(?:[,;=]|$))"
    line = one_line(typed, "The list", limits.NOTE)
    items = re.findall(rf" ?{whole_name}[^,;]*|[^,;]+", line, re.IGNORECASE)
    return [item.strip() for item in items if item.strip()]


def read_personas(draft: Draft, text: str) -> list[Persona]:
    """Names, or `party` for every player's persona. A persona called that is `party,`."""
    if text.strip().lower() in EVERYONE:
        return draft.state.party
    personas = [draft.persona(name) for name in items_of(draft.known, text)]
    return list({persona.id: persona for persona in personas}.values())


def read_each(draft: Draft, names: Sequence[str]) -> list[Persona]:
    """The personas named.

    Each item is one persona's name, or else a list as `read_personas` takes it.
    """
    personas = [
        persona
        for name in names
        for persona in read_personas(draft, as_list(name) if _is_exact(draft, name) else name)
    ]
    return list({persona.id: persona for persona in personas}.values())


def _is_exact(draft: Draft, name: str) -> bool:
    return bool(named(draft.known.personas.values(), name))


def as_list(name: str) -> str:
    """What `read_personas` reads as that one persona."""
    return f"{name}," if name.lower() in EVERYONE else name


def read_assigned(item: str, among: Sequence[Persona], example: str) -> tuple[Persona, str]:
    pattern = rf"({_awkward_names(each.name for each in among)}|.+?) ?= ?(.*)|(.+) ([+-]?\d+)"
    match = re.fullmatch(pattern, item.strip(), re.IGNORECASE)
    if not match:
        raise Refusal(f"{quoted(item)} needs a name and a number, like {example}.", part=item)
    return find(among, match[1] or match[3], "team member"), match[2] or match[4] or ""


def read_shares(state: State, typed: TypedList, among: Sequence[Persona]) -> dict[int, int]:
    """`Marek=200`: EXPS by persona id."""
    pairs = [read_assigned(item, among, "Marek=200") for item in items_of(state, typed)]
    return {persona.id: whole(text, "A share", 0, limits.EXPS) for persona, text in pairs}
