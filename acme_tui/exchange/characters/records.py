"""Finding the characters in JSON or YAML, however they are nested."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, filterfalse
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


def check_size(values: Sequence[object]) -> None:
    """Refuse too much or too deep. A YAML alias is counted each time that it is used."""
    count = 0
    waiting: list[tuple[Collection[object], int]] = [(values, 1)]
    while waiting:
        value, depth = waiting.pop()
        inner = value.values() if isinstance(value, dict) else value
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
    held = {key: imported.meanings_under(key, value) for key, value in record.items()}
    sheets = {key: meanings for key, meanings in held.items() if meanings & CORE}
    if any((imported.meaning(key) or look_of(record[key])) in CORE for key in sheets):
        return True
    is_named = any(map(NAMING.intersection, held.values()))
    return bool(sheets) and not _are_characters(sheets, is_named, imported)


def _are_characters(sheets: dict[str, set[str]], is_named: bool, imported: Imported) -> bool:
    """Whether these sections of a record are each a character, and not parts of one."""
    has_upp = [key for key, held in sheets.items() if "upp" in held or held >= {*NAMES}]
    by_key = set(filterfalse(imported.meaning, has_upp))  # the key may be a name
    whole = {key for key, held in sheets.items() if held & NAMING}
    if not is_named:
        whole |= by_key
    return len(by_key) > 1 or len(whole) > 1 or whole == sheets.keys()


def _is_someone(found: Found, imported: Imported) -> bool:
    """Whether a record with no sheet is a person. Ships and worlds have names too."""
    own = imported.meanings_in(found.value)
    is_person = found.among or not found.key or own & {*SHEET, "trivia", "status"} - {"level"}
    return bool(own & NAMING and is_person) and imported.meaning(found.key) not in _OF_THINGS


def characters_in(value: object, imported: Imported, key: str = "", among: str = "") -> list[Found]:
    """Part the value into characters and what is left, so that nothing in it is lost."""
    meaning = imported.meaning(key)
    found = Found(key, value, isinstance(value, dict), meaning if meaning in _OF_PEOPLE else among)
    if isinstance(value, list):
        if key and meaning not in _OF_THINGS:
            key = _IN_A_LIST
        return [each for item in value for each in characters_in(item, imported, key, found.among)]
    if not isinstance(value, dict) or foundry.is_actor(value):
        return [found]
    return _parted(found, imported)


def _parted(record: Found, imported: Imported) -> list[Found]:
    is_sheet = _is_sheet(record.value, imported)
    parts = dict(_parts_with_characters(record, is_sheet, imported))
    rest = {label: value for label, value in record.value.items() if label not in parts}
    if parts and not is_sheet:
        own = [Found(label, value, False) for label, value in rest.items()]
    else:
        own = [Found(record.key, rest, is_sheet or _is_someone(record, imported), record.among)]
    return [*own, *chain(*parts.values())]


def _parts_with_characters(
    record: Found, is_sheet: bool, imported: Imported
) -> Iterator[tuple[str, list[Found]]]:
    meaning = imported.meaning(record.key)
    for label, value in record.value.items():
        if not is_sheet or imported.meaning(label) in _OF_PEOPLE:
            inner = characters_in(value, imported, label, meaning if meaning in _OF_PEOPLE else "")
            if any(found.is_character for found in inner):
                yield label, inner


def is_listing(text: str, values: Sequence[object], imported: Imported) -> bool:
    """Whether it lists characters, and is not a page of notes that happens to be YAML too."""
    check_size(values)
    has_heading = re.search(r"\A\s*# |.\n---\n", text)
    for found in (found for found in characters_in(list(values), imported) if found.is_character):
        has_name = found.key or not has_heading or imported.meanings_in(found.value) & NAMING
        if found.among or is_name(found.key) or (has_name and len(found.value) > 1):
            return True
    return False


def read(values: Sequence[object], imported: Imported) -> None:
    check_size(values)
    characters = []
    for found in characters_in(list(values), imported):
        if found.is_character:
            characters.append(found)
        elif imported.meaning(found.key) != "idle" and (text := as_words(found.value)):
            _leave_out(found, text, imported)
    latest = exp_game_tools.latest_saves([found.value for found in characters])
    for number, place in enumerate(latest, 1):
        found, where = characters[place], f"Record {number}"
        if other := foundry.what_else(found.value):
            imported.warnings.append(f"{where}: {other}, not a character, and was left out.")
        else:
            _add(found, where, imported)


def _leave_out(found: Found, text: str, imported: Imported) -> None:
    has_key = found.key.strip(_IN_A_LIST)
    imported.leave_out(f"{quoted(found.key) if has_key else 'An item'} holds no character", text)
    is_plain = has_key and not isinstance(found.value, dict)
    imported.offer_labels({found.key: text} if is_plain else found.value)


def _add(found: Found, where: str, imported: Imported) -> None:
    record, count = found.value, len(imported.sheets)
    is_actor, is_exp = foundry.is_actor(record), exp_game_tools.is_record(record)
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
