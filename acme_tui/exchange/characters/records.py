"""Finding the characters in JSON or YAML, however they are nested."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from acme_tui.exchange.characters import exp_game_tools, foundry
from acme_tui.exchange.characters.character import Character
from acme_tui.exchange.characters.imported import Imported
from acme_tui.exchange.characters.names import is_name
from acme_tui.exchange.characters.values import as_words, look_of
from acme_tui.exchange.characters.vocabulary import CORE, NAMING, SHEET
from acme_tui.rules import limits
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.refusal import Refusal, quoted

_IN_A_LIST = "#"  # in place of a key
_OF_THINGS = ("other", "gear", "story", "skills", "expertise")
_OF_PEOPLE = ("people", "npc", "dead")  # what a list of characters may be called


class Found(Struct):
    key: str  # what it is under
    value: Any
    is_character: bool = True
    among: str = ""  # the meaning of the label of the list that it is in


def check_size(value: object) -> None:
    """A YAML alias is counted each time that it is used."""
    count, waiting = 0, [(value, 1)]
    while waiting:
        value, depth = waiting.pop()
        inner = list(value.values()) if isinstance(value, dict) else value
        inner = inner if isinstance(inner, list) else []
        if len(inner) > limits.RECORDS:
            raise Refusal(f"The file has over {limits.RECORDS:,} records in one list. Split it.")
        count += len(inner)
        if depth > limits.NESTING or count > limits.VALUES:
            raise Refusal(
                "The file is nested too deeply, or holds too much, to be characters. The "
                f"limits are {limits.NESTING} levels and {limits.VALUES:,} values."
            )
        waiting += [(each, depth + 1) for each in inner if isinstance(each, dict | list)]


def _is_sheet(record: dict[str, Any], imported: Imported) -> bool:
    """Whether its fields and its sections make one character, and not several or none."""
    held = {key: imported.meanings_under(key, each) for key, each in record.items()}
    sheets = [key for key in record if held[key] & CORE]
    if any((imported.meaning(key) or look_of(record[key])) in CORE for key in sheets):
        return True
    is_named = any(held[key] & NAMING for key in record)
    has_upp = [key for key in sheets if "upp" in held[key] or held[key] >= {*NAMES}]
    by_key = [key for key in has_upp if not imported.meaning(key) and not is_named]
    whole = [key for key in sheets if held[key] & NAMING or key in by_key]
    is_many = len([key for key in has_upp if not imported.meaning(key)]) > 1
    return bool(sheets) and not (is_many or len(whole) > 1 or whole == sheets)


def _is_someone(found: Found, imported: Imported) -> bool:
    """For a record with no sheet. Ships and worlds have names too."""
    own = imported.meanings_in(found.value)
    is_person = found.among or not found.key or own & {*SHEET, "trivia", "status"} - {"level"}
    return bool(own & NAMING and is_person) and imported.meaning(found.key) not in _OF_THINGS


def characters_in(value: object, imported: Imported, key: str = "", among: str = "") -> list[Found]:
    """Everything in it is in one of those found, whether or not that is a character."""
    meaning = imported.meaning(key)
    found = Found(key, value, isinstance(value, dict), meaning if meaning in _OF_PEOPLE else among)
    if isinstance(value, list):
        key = key if meaning in _OF_THINGS or not key else _IN_A_LIST
        return [each for item in value for each in characters_in(item, imported, key, found.among)]
    if not isinstance(value, dict) or foundry.is_actor(value):
        return [found]
    is_sheet = _is_sheet(value, imported)
    parts: dict[str, list[Found]] = {}
    for label, each in value.items():
        if not is_sheet or imported.meaning(label) in _OF_PEOPLE:
            inner = characters_in(each, imported, label, meaning if meaning in _OF_PEOPLE else "")
            parts |= {label: inner} if any(one.is_character for one in inner) else {}
    rest = {label: each for label, each in value.items() if label not in parts}
    within = [each for inner in parts.values() for each in inner]
    if parts and not is_sheet:
        return [*(Found(label, each, False) for label, each in rest.items()), *within]
    return [Found(key, rest, is_sheet or _is_someone(found, imported), found.among), *within]


def is_listing(text: str, values: Sequence[object], imported: Imported) -> bool:
    """Notes may happen to be YAML too, with the name in a heading or in an item of its own."""
    check_size(list(values))
    has_heading = re.search(r"\A\s*# |.\n---\n", text)
    for each in (each for each in characters_in(list(values), imported) if each.is_character):
        has_name = each.key or not has_heading or imported.meanings_in(each.value) & NAMING
        if each.among or is_name(each.key) or (has_name and len(each.value) > 1):
            return True
    return False


def read(values: Sequence[object], imported: Imported) -> None:
    check_size(list(values))
    everything = characters_in(list(values), imported)
    for each in (each for each in everything if not each.is_character):
        where = quoted(each.key) if each.key.strip(_IN_A_LIST) else "An item"
        if imported.meaning(each.key) != "idle" and (text := as_words(each.value)):
            imported.leave_out(f"{where} holds no character", text)
            is_plain = each.key.strip(_IN_A_LIST) and not isinstance(each.value, dict)
            imported.offer_labels({each.key: text} if is_plain else each.value)
    characters = [each for each in everything if each.is_character]
    latest = exp_game_tools.latest_saves([each.value for each in characters])
    for number, place in enumerate(latest, 1):
        _add(characters[place], f"Record {number}", imported)


def _add(found: Found, where: str, imported: Imported) -> None:
    record, count = found.value, len(imported.sheets)
    is_actor, is_exp = foundry.is_actor(record), exp_game_tools.is_record(record)
    if is_actor and not foundry.is_person(record):
        name, kind = as_words(record["name"]), as_words(record["type"])
        said = f"{name} is {'an' if re.match('(?i)[aeio]', kind) else 'a'} {kind}"
        imported.warnings.append(f"{where}: {said}, not a character, and was left out.")
        return
    character = Character(imported, where, quietly=is_actor or is_exp)
    if is_exp:
        record = exp_game_tools.with_plain_fields(record, imported)
    character.take_all(foundry.labelled(record) if is_actor else record.items())
    if found.among in ("npc", "dead") and found.among not in imported.meanings_in(record):
        character.take(found.among, "yes")
    is_label = imported.meaning(found.key) or not any(map(str.isalpha, found.key))
    character.finish("" if is_label else found.key)
    if is_exp:
        imported.warnings += exp_game_tools.level_warnings(imported.sheets[count:])
