"""What a label means, whether it is a key, a column, a heading or the start of a line."""

import re
from functools import lru_cache

from acme_tui.campaign.saved.persona import FIELDS
from acme_tui.rules import limits
from acme_tui.rules.characteristics import NAMES, SPELLINGS
from acme_tui.rules.words import bare

# Besides a persona's fields, whose rows give their own labels, and the characteristics.
_LABELS = {
    "first name": "first name, given name, forename, first",
    "last name": "last name, surname, family name, last",
    "upp": "attributes, attrs, profile, statistics, abilities, ability scores, scores, ucp",
    "skills": "proficiencies, skill set, background skills, career skills",
    "npc": "npcs, is npc, non-player characters",
    "dead": "dead, deceased, died, killed, kia, death, cause of death, date of death",
    "alive": "alive",
    "status": "status, state, fate, condition, type",
    "cash": "cash, credits, cr, money, funds, savings, wealth",
    "gear": "equipment, gear, items, inventory, possessions, weapon, weapons, armor, armour",
    "benefits": "benefits, mustering out, mustering out benefits, muster out",
    "story": "history, service history, career history, background, events, life events, careers, "
    "term, log, initial, starting, original, rolled, description, biography, backstory",
    "trivia": "age, terms, terms served, rank, service, career, sex, gender",
    "section": "identity, bio, details, personal, basic, basics, general, meta, overview, header, "
    "sheet, system, sophont, finance, finances, physical, mental, field, attribute, stat, "
    "characteristic",
    "people": "characters, pcs, party, crew, people, members, roster, cast, travellers, players",
    "other": "homeworld, world, worlds, ship, ships, species, race, contacts, allies, enemies, "
    "rivals, modifier, modifiers, mod, mods, dm, dms, damage, morale, psi, tl, jump, year",
    "idle": "id, uuid, img, image, ready for level, current upp, file name, date created, "
    "date updated, otto",
}
_MEANINGS = {
    **{bare(label): meaning for meaning, labels in _LABELS.items() for label in labels.split(",")},
    **SPELLINGS,
    **{
        bare(label): name
        for name, field in FIELDS.items()
        for label in filter(None, [name, field.heading, *field.other_headings.split(",")])
    },
}
# These leave a label's meaning as it is, as in `final_skill_list`.
_FILLERS = frozenset(
    "final current base total known trained main core primary full display list line string text "
    "array block summary info data score value levels code hex character char pc npc the is and"
    .split()
)  # fmt: skip
_NUMBERED = ("name", "npc", "skills", "gear", "notes", "story")  # `Skill 2`, but not `Level 2`
CORE = frozenset({"upp", "skills", "vocation", *NAMES})  # whatever has one is a character
SHEET = CORE | (FIELDS.keys() - {"name", "notes", "short_name"})
NAMING = frozenset({"name", "first name", "last name"})
_LIKELIEST = ("name", "skills", "upp", "notes", "player", *NAMES, "first name", "last name")
POINTABLE = tuple(dict.fromkeys([*_LIKELIEST, "dead", "cash", "gear", *FIELDS]))


def spaced(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key)


@lru_cache(maxsize=limits.RECORDS)
def meaning_of(label: str) -> str:
    """A persona's field, a characteristic or a key of `_LABELS`. Empty if it is none of them."""
    if len(label) > limits.NAME:
        return ""
    if meaning := _MEANINGS.get(bare(label)):
        return meaning
    if numbered := re.fullmatch(r"(\D+)\d\d?", label):
        return meaning if (meaning := meaning_of(numbered[1])) in _NUMBERED else ""
    return _meaning_of_words([bare(word) for word in re.findall(r"\w+", spaced(label))])


def _meaning_of_words(words: list[str]) -> str:
    telling = [word for word in words if word not in _FILLERS]
    if not telling:
        return "section" if words else ""
    if whole := _MEANINGS.get("".join(telling)):
        return whole
    meanings = {_MEANINGS.get(word, "") for word in telling}  # as in `Strength (STR)`
    return meanings.pop() if len(meanings) == 1 else ""
