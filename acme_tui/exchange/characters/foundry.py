"""What is particular to Foundry's actors, as the templates of twodsix and Mongoose define them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from acme_tui.exchange.characters.values import as_words, found_in
from acme_tui.rules.characteristics import characteristic
from acme_tui.rules.words import bare

_THINGS = "ship spacecraft vehicle spaceobject world animal creature swarm package".split()
_NOT_CARRIED = "trait spell psiability term associate role career species".split()
# Settings, and figures that the system works out for itself.
_IDLE = (
    "name settings modifiers initiative speed movement encumbrance heavyload maxload weightcarried "
    "untrainedskill hidestoreditems displayskillgroup financevalues startage termlength entryyear "
    "entryage characteristics skills damage"
).split()


def _object(record: object, *keys: str) -> dict[str, Any]:
    found = (record.get(key) for key in keys) if isinstance(record, dict) else ()
    return next((each for each in found if isinstance(each, dict) and each), {})


def _objects(actor: dict[str, Any], key: str) -> list[dict[str, Any]]:
    listed = actor[key] if isinstance(actor.get(key), list) else []
    return [each for each in listed if isinstance(each, dict)]


def is_actor(record: dict[str, Any]) -> bool:
    """Whether it has a name, a type and a `system`, which older files call `data`."""
    return bool(_object(record, "system", "data")) and {"name", "type"} <= record.keys()


def what_else(record: dict[str, Any]) -> str:
    """`Beowulf is a ship`, for an actor that is no person. Empty for any other record."""
    if not is_actor(record):
        return ""
    kind, sheet = as_words(record["type"]), _object(record, "system", "data")
    is_known = bare(kind) in ("traveller", "character", "npc", "pc", "person")
    if is_known or (bare(kind) not in _THINGS and "characteristics" in sheet):
        return ""
    return f"{as_words(record['name'])} is {'an' if re.match('(?i)[aeio]', kind) else 'a'} {kind}"


def _without_blanks(value: object) -> object:
    if not isinstance(value, dict):
        return None if value in (0, "0") else value
    filled = {key: each for key in value if (each := _without_blanks(value[key]))}
    return filled["value"] if filled.keys() == {"value"} else filled


def _items(actor: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """The actor's items, by kind. twodsix keeps skills among them."""
    kinds: defaultdict[str, list[object]] = defaultdict(list)
    for item in _objects(actor, "items"):
        name, kind = (as_words(found_in(item, [key])) for key in ("name", "type"))
        inner = _object(item, "system", "data")
        if bare(kind) not in ("skills", *_NOT_CARRIED):
            kinds["Items"].append({"name": name, "quantity": inner.get("quantity", 1)})
        elif kind.title() != "Skills":
            kinds[kind.title()].append(name)
        elif bare(name) != "untrained":
            kinds["Skills"].append({"name": name, "value": inner.get("value")})
    yield from kinds.items()


def _characteristics(sheet: dict[str, Any]) -> Iterator[tuple[str, object]]:
    for key, score in _object(sheet, "characteristics").items():
        value = "".join(found_in(score, ["value"])) if isinstance(score, dict) else score
        if characteristic(key):  # Mongoose keeps the damage apart
            lost = found_in(_object(_object(sheet, "damage"), key), ["value"])
            yield key, {"value": value, "damage": as_words(lost or found_in(score, ["damage"]))}
        elif found_in(score, ["show"]) != ["False"] and not key.startswith("alternative"):
            yield key, _without_blanks(value)


def _skills(sheet: dict[str, Any]) -> Iterator[tuple[str, object]]:
    for key, skill in _object(sheet, "skills").items():  # Mongoose lists every one, trained or not
        entry = skill if isinstance(skill, dict) else {"trained": True}
        if entry.get("trained") or _without_blanks(entry.get("value")):
            yield "skills", {as_words(found_in(skill, ["label"])) or key: skill}


def labelled(actor: dict[str, Any]) -> Iterator[tuple[str, object]]:
    sheet = _object(actor, "system", "data")
    yield from [("name", actor["name"]), ("npc", bare(as_words(actor["type"])) == "npc" or None)]
    yield from _characteristics(sheet)
    yield from _skills(sheet)
    states = [effect.get("statuses") for effect in _objects(actor, "effects")]
    yield "dead", "dead" in as_words(states).split(", ") or _object(sheet, "status").get("dead")
    yield from _items(actor)
    for key, value in sheet.items():
        if bare(key) not in _IDLE:  # twodsix's experience is not EXP's
            yield "experience points" if key == "experience" else key, _without_blanks(value)
