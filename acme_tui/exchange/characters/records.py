"""Finding the characters in JSON or YAML, however they are nested."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from acme_tui.exchange.characters import exp_game_tools
from acme_tui.exchange.characters.fields import (
    Labelled,
    add_character,
    as_words,
    holds_sheet,
    name_of,
    score_of,
    things,
    with_inner_name,
)
from acme_tui.exchange.characters.imported import Imported, field_for
from acme_tui.rules import limits
from acme_tui.rules.characteristics import characteristic
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare

_PEOPLE = ("traveller", "character", "npc", "pc", "person")
_NOT_NAMES = ("system", "data", "character", "sheet", "stats", "characteristics", "attributes")
_THINGS = ("ship", "spacecraft", "vehicle", "spaceobject", "world")
_NOT_CARRIED = ("trait", "spell", "psiability", "term", "associate", "role")


def check_size(value: object) -> None:
    """A YAML alias is counted each time that it is used."""
    count, waiting = 0, [(value, 1)]
    while waiting:
        value, depth = waiting.pop()
        inner = (
            list(value.values())
            if isinstance(value, dict)
            else value
            if isinstance(value, list)
            else []
        )
        if len(inner) > limits.RECORDS:
            raise Refusal(f"The file has over {limits.RECORDS:,} records in one list. Split it.")
        count += len(inner)
        if depth > limits.NESTING or count > limits.VALUES:
            raise Refusal(
                "The file is nested too deeply, or holds too much, to be characters. The "
                "limits are "
                f"{limits.NESTING} levels and {limits.VALUES:,} values."
            )
        waiting += [(each, depth + 1) for each in inner if isinstance(each, dict | list)]


def _inner(fields: Labelled) -> dict[str, Any] | None:
    """Where Foundry keeps a sheet. Older files say `data`."""
    inner = fields.get("system") or fields.get("data")
    return inner if isinstance(inner, dict) and "type" in fields and "name" in fields else None


def characters_in(value: object, key: str = "") -> Iterator[Labelled]:
    """One with no name of its own goes by the key that it is under."""
    if isinstance(value, list):
        for each in value:
            yield from characters_in(each)
    elif isinstance(value, dict):
        value = with_inner_name(value)
        own = any(
            field_for(str(each)) not in (None, "name", "notes") or characteristic(str(each))
            for each in value
        )
        if _inner(value) is not None or (name_of(value) is not None and holds_sheet(value)):
            yield value
        elif own and name_of(value) is None and not _holds_named(value):
            yield {"name": key, **value} if key and bare(key) not in _NOT_NAMES else value
        elif within := [
            each for name, inner in value.items() for each in characters_in(inner, str(name))
        ]:
            yield from within
        elif name_of(value) is not None:
            yield value


def _holds_named(fields: Labelled) -> bool:
    inner = [
        each
        for value in fields.values()
        for each in (value if isinstance(value, list) else [value])
    ]
    return any(
        isinstance(each, dict)
        and name_of(each) is not None
        and holds_sheet(each)
        and "level" not in each
        for each in inner
    )


def read(values: Sequence[object], imported: Imported) -> Imported:
    check_size(list(values))
    found = exp_game_tools.latest_saves([each for value in values for each in characters_in(value)])
    unknown: list[str] = []
    for place, record in enumerate(found, 1):
        where, count = f"Record {place}", len(imported.sheets)
        if _inner(record) is not None:
            _add_actor(imported, where, record)
        elif exp_game_tools.is_record(record):
            add_character(
                imported, where, exp_game_tools.with_plain_fields(record, imported).items()
            )
            imported.warnings += exp_game_tools.level_warnings(imported.sheets[count:])
        else:
            unknown += add_character(
                imported, where, ((str(key), each) for key, each in record.items())
            )
    imported.note_unknown("Fields", unknown)
    return imported


def _add_actor(imported: Imported, where: str, actor: Labelled) -> None:
    """twodsix keeps skills among the items, and Mongoose's system beside the characteristics."""
    name, kind, sheet = as_words(actor["name"]), bare(as_words(actor["type"])), _inner(actor) or {}
    if kind in _THINGS or not (kind in _PEOPLE or "characteristics" in sheet):
        imported.warnings.append(
            f"{where}: {name} is a {actor['type']}, not a character, and was left out."
        )
        return
    scores, skills, gear, carried = sheet.get("characteristics"), {}, [], []
    items = actor.get("items")
    for item in (
        each for each in (items if isinstance(items, list) else ()) if isinstance(each, dict)
    ):
        title, inner = as_words(item.get("name")), item.get("system") or item.get("data")
        level = score_of(inner.get("value")) if isinstance(inner, dict) else ""
        if bare(as_words(item.get("type"))) != "skills":
            gear.append(title)
            if bare(as_words(item.get("type"))) not in _NOT_CARRIED:
                count = inner.get("quantity", 1) if isinstance(inner, dict) else 1
                carried.append({"name": title, "quantity": count})
        elif not re.fullmatch(r"-?\d{1,4}", level):
            imported.warnings.append(f"{where}: the skill {title} has no level, and was left out.")
        elif bare(title) != "untrained":
            skills[title] = level
    listed = list(scores.items()) if isinstance(scores, dict) else []
    fields: list[tuple[str, object]] = [
        ("name", name),
        *((key, score) for key, score in listed if characteristic(key)),
        *(
            (key, score_of(score))
            for key, score in listed
            if key.lower().startswith("psi") and score_of(score) != "0"
        ),
        ("skills", skills),
        ("skills", sheet.get("skills") if isinstance(sheet.get("skills"), dict) else None),
        ("npc", "yes" if kind == "npc" else None),
        *(
            (key.title(), each)
            for key, each in sheet.items()
            if isinstance(each, str) and field_for(key) in (None, "notes")
        ),
        ("Cash", _cash_of(sheet)),
    ]
    if not listed:
        imported.warnings.append(f"{where}: {name} lacks a characteristic, so has no UPP.")
    notes = [f"Items: {as_words(gear)}"] if any(gear) else []
    add_character(imported, where, fields, notes=notes, plain=[f"Items: {things(carried)}"])


def _cash_of(sheet: Labelled) -> object:
    finances = sheet.get("finances") or sheet.get("finance")
    return finances.get("cash") if isinstance(finances, dict) else None
