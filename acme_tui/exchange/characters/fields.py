"""The one way from named fields to a persona, whatever kind of file held them."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from acme_tui.campaign.saved.persona import BLANK
from acme_tui.exchange.characters.belongings import is_belongings_label
from acme_tui.exchange.characters.imported import Imported, field_for
from acme_tui.rules import limits
from acme_tui.rules.characteristics import EXTENDED_HEX, NAMES, characteristic
from acme_tui.rules.words import bare

Labelled = Mapping[str, Any]
_MISSING = ("n/a", "#n/a", "na", "null", "nan", "-", "—", "~")
_DEAD = re.compile(r"dead|deceased|died|kia|killed", re.IGNORECASE)
_NAME_GROUPS = ("identity", "bio", "info", "details", "personal", "basics", "general", "meta")
_SCORES = ("value", "level", "score", "rank", "base", "total", "bonus", "max", "current")
_COUNTS = ("quantity", "qty", "count", "amount")
# Bookkeeping of the programs that write these files, which says nothing of the persona.
_IDLE = frozenset(
    "id img image token prototypetoken flags folder sort ownership permission effects stats type "
    "readyforlevel currentupp filename datecreated dateupdated otto".split()
)


def is_missing(text: str) -> bool:
    return text.strip().lower() in _MISSING


def score_of(value: object) -> str:
    """A number, or an object with one in it."""
    if isinstance(value, Mapping):
        inner = {bare(str(key)): each for key, each in value.items()}
        value = next((inner[key] for key in _SCORES if inner.get(key) is not None), "")
    return re.sub(r"\.0*$| ?\([+−–-]?\d\)$", "", "" if value is None else str(value).strip())


def as_words(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = ((key, as_words(each)) for key, each in value.items())
        return ", ".join(f"{key} {text}" for key, text in pairs if text)
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_words, value)))
    text = "" if value is None else str(value)
    if re.search(r"</\w+>", text):  # Foundry keeps a bio as HTML
        text = html.unescape(re.sub(r"<[^<>]*>", " ", text))
    return text.strip()


def _spaced(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key)


def _levelled(name: str, value: object) -> list[str]:
    """Mongoose's actors list every skill, trained or not, with its specialties inside it."""
    name = re.sub("[,;|]", " ", name)
    if not isinstance(value, Mapping):
        return [] if score_of(value).startswith("-") else [f"{name}-{score_of(value)}"]
    if value.get("trained") in (False, "false"):
        return []
    if "id" in value:
        name = str(value.get("label") or _spaced(name).title())
    inner = next(
        (each for key, each in value.items() if bare(str(key)).startswith("special")), None
    )
    specialties = [
        f"{name} ({_spaced(str(key)).lower()})-{score_of(each)}"
        for key, each in (inner.items() if isinstance(inner, Mapping) else ())
        if score_of(each) not in ("", "0")
    ]
    return _levelled(name, score_of(value)) + specialties


def _list_text(field: str, value: object) -> str:
    """As the field would be typed, from text, a list, an object, or a list of objects."""
    if isinstance(value, list):
        return ", ".join(_list_text(field, each) for each in value)
    if not isinstance(value, Mapping):
        return as_words(value)
    keys = {bare(str(key)): each for key, each in value.items()}
    label = keys.get("name") or keys.get("skill")
    if field == "toys":
        used = f" ({as_words(keys['field'])})" if keys.get("field") else ""
        return f"{label or ''} +{score_of(value)}{used}" if "bonus" in keys else as_words(value)
    if isinstance(label, str):
        special = next((each for key, each in keys.items() if key.startswith("special")), None)
        return ", ".join(
            _levelled(
                f"{label} ({special})" if special and isinstance(special, str) else label,
                score_of(value),
            )
        )
    return ", ".join(item for name, each in value.items() for item in _levelled(str(name), each))


def things(value: object) -> str:
    """From text, a list, an object of counts, or objects that each have a name and a count."""
    if isinstance(value, list):
        return "; ".join(map(things, value))
    if not isinstance(value, Mapping):
        return as_words(value).replace("\n", "; ")
    if (name := name_of(value)) is None:
        return "; ".join(_with_count(str(key), each) for key, each in value.items())
    counts = (each for key, each in value.items() if bare(str(key)) in _COUNTS)
    return _with_count(name, next(counts, 1))


def _with_count(name: str, count: object) -> str:
    if isinstance(count, list):  # things by kind
        return things(count)
    name = re.sub("[,;]", "", name)
    return f"{name} x{score_of(count)}" if score_of(count).isdecimal() else name


def holds_sheet(fields: Labelled) -> bool:
    """Whether any field but a name is one of a persona's, here or in a group of fields."""
    for key, value in fields.items():
        if field_for(str(key)) not in (None, "name", "notes") or characteristic(str(key)):
            return True
        if isinstance(value, Mapping) and name_of(value) is None and holds_sheet(value):
            return True
    return False


def name_of(fields: Labelled) -> str | None:
    names = (each for key, each in fields.items() if field_for(str(key)) == "name")
    return next((str(each) for each in names if isinstance(each, str | int)), None)


def with_inner_name(fields: Labelled) -> Labelled:
    """A name may be in a group of its own, beside the sheet: `{"identity": {"name": …}}`."""
    for key, value in fields.items():
        if name_of(fields) is None and bare(str(key)) in _NAME_GROUPS and isinstance(value, dict):
            return {**{other: each for other, each in fields.items() if other != key}, **value}
    return fields


class _Sorter:
    def __init__(self, imported: Imported, where: str) -> None:
        self._imported, self._where = imported, where
        self.typed: dict[str, str] = {}
        self.scores: dict[str, tuple[str, str]] = {}  # with the heading that each had
        self.notes: list[str] = []
        self.plain: list[str] = []  # the notes again, with lists of things as they are typed
        self.unknown: list[str] = []

    def take(self, heading: str, value: object) -> None:
        field, score = field_for(heading), characteristic(heading)
        if isinstance(value, str) and is_missing(value) and field != "name":
            if score or isinstance(getattr(BLANK, field or "", None), int) or field == "upp":
                self._imported.warnings.append(
                    f"{self._where}: {heading} is {value}, so it was not set."
                )
        elif value is None or value in ("", [], {}):
            return
        elif score:
            self._take_score(score, heading, value)
        elif isinstance(value, Mapping) and self._is_group(field, value):
            for key, each in value.items():
                self.take(str(key), each)
        elif field == "upp" and isinstance(value, list) and len(value) == len(NAMES):
            for name, each in zip(NAMES, value, strict=True):
                self._take_score(name, name, each)
        elif field and (field not in self.typed or field in ("skills", "notes")):
            text = (
                _list_text(field, value)
                if isinstance(getattr(BLANK, field), dict | tuple)
                else as_words(value)
            )
            joint = "\n" if field == "notes" else ", "
            self.typed[field] = joint.join(filter(None, [self.typed.get(field), text]))
        elif self._says_dead(heading, value):
            self.typed["retired"] = "yes"
            self._imported.warnings.append(
                f"{self._where} is marked as dead, and comes in as retired."
            )
        elif bare(heading) not in _IDLE and (text := as_words(value)):
            self.notes.append(f"{heading}: {text}")
            self._look_for_belongings(heading, value)

    def _look_for_belongings(self, heading: str, value: object) -> None:
        if is_belongings_label(heading):
            self.plain.append(f"{heading}: {things(value)}")
            return
        self.unknown.append(heading)
        for key, each in value.items() if isinstance(value, Mapping) else ():
            if is_belongings_label(str(key)):  # such as the cash among the finances
                self.plain.append(f"{key}: {things(each)}")

    @staticmethod
    def _is_group(field: str | None, value: Labelled) -> bool:
        if field:
            return field == "upp"
        return name_of(value) is None and holds_sheet(value)

    @staticmethod
    def _says_dead(heading: str, value: object) -> bool:
        word, text = bare(heading), as_words(value).lower()
        if word in ("status", "state", "fate"):
            return bool(_DEAD.fullmatch(text))
        return (bool(_DEAD.fullmatch(word)) and text in ("true", "yes")) or (
            word == "alive" and text in ("false", "no")
        )

    def _take_score(self, name: str, heading: str, value: object) -> None:
        self.scores[name] = heading, score_of(value)
        if isinstance(value, Mapping) and (lost := score_of(value.get("damage"))) not in ("", "0"):
            self.typed["wounds"] = f"{self.typed.get('wounds', '')} {name}-{lost}".strip()

    def settle_upp(self, *, quietly: bool) -> None:
        digits = {
            name: EXTENDED_HEX[int(text)]
            if text.isdecimal() and len(text) < 3 and int(text) < len(EXTENDED_HEX)
            else text
            for name, (_, text) in self.scores.items()
        }
        upp = "".join(digits.get(name, "") for name in NAMES).upper()
        whole = len(digits) == len(upp) == len(NAMES)
        if whole and self.typed.setdefault("upp", upp).upper().replace("-", "")[:6] == upp:
            return
        self.notes += [f"{heading}: {text}" for heading, text in self.scores.values()]
        if whole:
            self._imported.warnings.append(
                f"{self._where}: the characteristics differ from the UPP, which was used."
            )
        elif digits and not quietly and "upp" not in self.typed:
            self._imported.warnings.append(f"{self._where} lacks a characteristic, so has no UPP.")


def add_character(
    imported: Imported,
    where: str,
    fields: Iterable[tuple[str, object]],
    *,
    notes: Sequence[str] = (),
    plain: Sequence[str] | None = None,
) -> list[str]:
    """Gives the headings that were not understood. What they held is kept in the notes.

    Cash and gear are also looked for in the `notes` or, if they are given, the `plain` lines.
    """
    sorter, fields = _Sorter(imported, where), list(fields)
    for heading, value in fields:
        sorter.take(heading, value)
    # EXP has a DEX, an INT and a SOC of its own.
    sorter.settle_upp(quietly=any(bare(heading) in ("awe", "personaname") for heading, _ in fields))
    if number := re.fullmatch(r"(\d{3})[,. ]?(\d{3})(?:[.,]0+)?", sorter.typed.get("upp", "")):
        sorter.typed["upp"] = number[1] + number[2]  # a spreadsheet took it for a number
    if sorter.typed or sorter.notes or notes:
        sorter.plain += notes if plain is None else plain
        imported.add(where, sorter.typed, [*sorter.notes, *notes], sorter.plain)
    return sorter.unknown[: limits.TAGS]
