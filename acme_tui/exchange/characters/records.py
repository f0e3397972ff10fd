"""JSON: EXP Game Tools records, Foundry twodsix actors, and acme's own `roster list --json`."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from acme_tui.exchange.characters.imported import Imported, field_for
from acme_tui.rules.characteristics import EXTENDED_HEX, NAMES, characteristic
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare, fold

_SPACE = re.compile(r"[\s,]*")
_RECORD_START = re.compile(r"^\{", re.MULTILINE)
_MOST_TORN_LINES = 20
_EXP_KEPT_AS_NOTES = (
    "family",
    "awe",
    "cha",
    "con",
    "dex",
    "int",
    "mstr",
    "pstr",
    "hpm",
)


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', text))


def read(text: str) -> Imported:
    imported = Imported()
    latest: dict[str, dict[str, Any]] = {}
    for place, record in enumerate(_records(text, imported)):
        fields = {bare(key): value for key, value in record.items()}
        # EXP Game Tools appends a line for each save: the last one counts.
        saved_as = fields.get("personaname")
        latest[fold(saved_as.strip()) if isinstance(saved_as, str) else f"\n{place}"] = fields
    for place, fields in enumerate(latest.values(), 1):
        actor = isinstance(fields.get("system") or fields.get("data"), dict)
        (_add_actor if actor else _add_record)(imported, f"Record {place}", fields)
    return imported


def _records(text: str, imported: Imported) -> Iterator[dict[str, Any]]:
    decoder, place = json.JSONDecoder(), 0
    while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, end = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            fault = (
                f"The record at line {text.count(chr(10), 0, place) + 1} is not whole JSON "
                f"({error.msg})"
            )
            next_record = _RECORD_START.search(text, place + 1)
            if len(imported.warnings) >= _MOST_TORN_LINES or not (
                next_record or text[:place].strip()
            ):
                raise Refusal(f"{fault}. Export the file again.") from None
            imported.warnings.append(f"{fault}, and was left out.")
            place = next_record.start() if next_record else len(text)
            continue
        except (RecursionError, ValueError):
            raise Refusal(
                "The JSON is nested too deeply, or has too long a number, to be a character."
            ) from None
        place = end
        yield from (
            each
            for each in (value if isinstance(value, list) else [value])
            if isinstance(each, dict)
        )


def _text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}-{level}" for name, level in value.items())
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def _with_exp_scores(fields: dict[str, Any]) -> dict[str, Any]:
    """EXP Game Tools lists a name once for each point, and calls expertise Skills."""
    fields = dict(fields)
    if isinstance(fields.get("interests"), list):
        fields["interests"] = Counter(map(str, fields["interests"]))
    expertise = fields.pop("skills") if isinstance(fields.get("skills"), list) else []
    biome = fields.pop("biomeskill", None) or []
    expertise = [
        *expertise,
        *(biome if isinstance(biome, list) else re.split("[,;:/|]", str(biome))),
    ]
    if expertise:
        fields["expertise"] = Counter(filter(None, (str(name).strip() for name in expertise)))
    return fields


def _add_record(imported: Imported, where: str, fields: dict[str, Any]) -> None:
    typed, notes = {}, []
    for key, value in sorted(_with_exp_scores(fields).items()):
        name = field_for(key)
        if name:
            typed[name] = _text(value)
        elif key in _EXP_KEPT_AS_NOTES and value:
            notes.append(f"{key.upper() if len(key) <= 4 else key.title()} {_text(value)}")
    imported.add(where, typed, ["; ".join(notes)] if notes else [])


def _inner(fields: dict[str, Any]) -> dict[str, Any]:
    inner = fields.get("system") or fields.get("data")  # older Foundry files say `data`
    return inner if isinstance(inner, dict) else {}


def _number(holder: object, key: str) -> int | None:
    text = str(holder.get(key)).strip() if isinstance(holder, dict) else ""
    return int(float(text)) if re.fullmatch(r"-?\d{1,4}(\.0*)?", text) else None


def _add_actor(imported: Imported, where: str, actor: dict[str, Any]) -> None:
    name = _text(actor.get("name"))
    if bare(_text(actor.get("type"))) in ("ship", "vehicle", "spaceobject"):
        imported.warnings.append(
            f"{where}: {name} is a {actor['type']}, not a character, and was left out."
        )
        return
    listed = _inner(actor).get("characteristics")
    scores = {
        characteristic(key): score
        for key, score in (listed.items() if isinstance(listed, dict) else ())
    }
    values = [_number(scores.get(each), "value") for each in NAMES]
    digits = [
        EXTENDED_HEX[value]
        for value in values
        if value is not None and 0 <= value < len(EXTENDED_HEX)
    ]
    if len(digits) < len(NAMES):
        imported.warnings.append(f"{where}: {name} lacks a characteristic, so has no UPP.")
    wounds = [f"{each}-{lost}" for each in NAMES if (lost := _number(scores.get(each), "damage"))]
    skills, gear = [], []
    items = actor.get("items")
    for item in (
        each for each in (items if isinstance(items, list) else ()) if isinstance(each, dict)
    ):
        title, level = _text(item.get("name")), _number(_inner(item), "value")
        if bare(_text(item.get("type"))) != "skills":
            gear.append(title)
        elif level is None:
            imported.warnings.append(f"{where}: the skill {title} has no level, and was left out.")
        elif level >= 0 and bare(title) != "untrained":  # -3 means untrained
            skills.append(f"{re.sub('[,;|]', ' ', title)}-{level}")
    upp = "".join(digits) if len(digits) == len(NAMES) else ""
    typed = {"name": name, "upp": upp, "wounds": ", ".join(wounds), "skills": ", ".join(skills)}
    imported.add(where, typed, [f"Items: {', '.join(gear)}"] if gear else [])
