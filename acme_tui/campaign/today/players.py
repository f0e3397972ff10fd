"""The players, who are known by the names on the sheets."""

from collections import defaultdict
from collections.abc import Iterable

from acme_tui.campaign.saved.state import State
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import fold


def is_player(name: str | None, player: str | None) -> bool:
    return bool(name and player and fold(name) == fold(player))


def player_of(state: State, persona_id: int | None) -> str | None:
    """None for a referee persona, whatever its sheet says."""
    persona = state.personas.get(persona_id or 0)
    return persona.player if persona and not persona.npc else None


def played_by(state: State, player: str | None) -> list[int]:
    """The ids of that player's personas, the retired included."""
    return [persona for persona in state.personas if is_player(player_of(state, persona), player)]


def players_of(state: State) -> list[str]:
    names = [persona.player for persona in state.party if persona.player]
    return list({fold(name): name for name in reversed(names)}.values())[::-1]


def spelt_two_ways(state: State, also: Iterable[str] = ()) -> list[list[str]]:
    """Each set of names, such as José and Jose, that may be two people but would be one player."""
    spellings: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name in [*(persona.player for persona in state.party if persona.player), *also]:
        spellings[fold(name)].setdefault(name.casefold().replace("’", "'"), name)
    return [list(names.values()) for names in spellings.values() if len(names) > 1]


def spelling_advice(names: list[str]) -> str:
    return (
        f"{' and '.join(names)} differ only by accents, so acme cannot tell them apart. If they "
        "are one player, spell them alike on the sheets. If not, add an initial to one."
    )


def need_one_spelling(state: State, player: str, also: Iterable[str] = ()) -> None:
    for names in spelt_two_ways(state, also):
        if is_player(names[0], player):
            raise Refusal(spelling_advice(names), field="name")
