"""Traveller's six characteristics, and the UPP that spells them."""

from acme_tui.rules.words import bare

NAMES = ("Str", "Dex", "End", "Int", "Edu", "Soc")
EXTENDED_HEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"

_FULL_NAMES = ("strength", "dexterity", "endurance", "intelligence", "education", "socialstanding")
SPELLINGS = {
    **{name.lower(): name for name in NAMES},
    **dict(zip(_FULL_NAMES, NAMES, strict=True)),
    "social": "Soc",
    "socialstatus": "Soc",
    "intellect": "Int",
}


def characteristic(word: str) -> str | None:
    return SPELLINGS.get(bare(word))


def values(upp: str) -> dict[str, int]:
    return {name: EXTENDED_HEX.index(digit) for name, digit in zip(NAMES, upp, strict=True)}


def upp(scores: dict[str, int]) -> str:
    return "".join(EXTENDED_HEX[min(max(scores[name], 0), len(EXTENDED_HEX) - 1)] for name in NAMES)
