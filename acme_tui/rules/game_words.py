"""Our own messages in the words of the game that is played. They are written in EXP's."""

import re

from acme_tui.rules.house import HouseRules

_TRAVELLERS = {"persona": "character", "personas": "characters"}
_WORD_OR_QUOTATION = re.compile(r'"[^"]*"|\bpersonas?\b')


def in_game_words(house: HouseRules, message: str) -> str:
    """Say `character` to a Traveller table. What the message quotes stays as it was typed."""
    if house.plays("exp"):
        return message
    return _WORD_OR_QUOTATION.sub(lambda found: _TRAVELLERS.get(found[0], found[0]), message)
