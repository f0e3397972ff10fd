"""Values of any shape in JSON or YAML, as they would be typed."""

import html
import re
from collections.abc import Iterable, Iterator

from acme_tui.exchange.characters.names import FULL_NAME, is_name
from acme_tui.exchange.characters.skill_lists import skills_in
from acme_tui.exchange.characters.upps import stats_in
from acme_tui.exchange.characters.vocabulary import meaning_of, spaced
from acme_tui.rules import limits
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.skills import is_published, usual_spelling
from acme_tui.rules.words import bare

_NAMES = "name skill skillname item label characteristic attribute stat".split()
_SCORES = "value level lvl skilllevel score rank rating total base max current".split()
_COUNTS = "quantity qty count amount".split()
_SKILL_AND_LEVEL = re.compile(r"(?i)skill[ _\d]*\n(?:skill[ _\d]*)?(?:level|lvl|rank)[ _\d]*")


def as_words(value: object) -> str:
    if isinstance(value, dict):
        pairs = ((key, as_words(each)) for key, each in value.items())
        return ", ".join(f"{key} {text}" for key, text in pairs if text)
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_words, value)))
    if value is None:
        return ""
    text = str(value)
    if re.search(r"</\w+>|<br\b", text):  # Foundry keeps a bio as HTML
        text = html.unescape(re.sub(r"<[^<>]*>", " ", re.sub(r"<br ?/?>", "\n", text)))
    return text.strip()


def found_in(entry: object, keys: list[str]) -> list[str]:
    """An object's plain values under those keys, in their order."""
    inner = {bare(key): each for key, each in entry.items()} if isinstance(entry, dict) else {}
    plain = (inner[key] for key in keys if isinstance(inner.get(key), str | int | float))
    return [re.sub(r"\.0*$", "", text) for text in map(as_words, plain) if text]


def scores_of(value: object) -> list[str]:
    """A number, or the numbers in an object, the likeliest first."""
    return found_in(value if isinstance(value, dict) else {"value": value}, _SCORES)


def damage_in(score: object) -> str:
    """What an object says that a characteristic has lost, outright or by what is left of it."""
    figures = [*scores_of(score)[:1], *found_in(score, ["current"])]
    is_told = len(figures) == 2 and all(re.fullmatch(r"[0-9]{1,2}", each) for each in figures)
    lost = max(int(figures[0]) - int(figures[1]), 0) if is_told else 0
    return next((each for each in [*found_in(score, ["damage"]), str(lost)] if each != "0"), "")


def _is_whole_upp(value: object, text: str) -> bool:
    if isinstance(value, dict):  # which is a section
        return False
    stats = stats_in(text if isinstance(value, str) else skills_text(value).replace(";", ""))
    return bool(stats and len(stats.scores) == len(NAMES) and not stats.before + stats.after)


def _is_full_name(text: str) -> bool:
    return bool(FULL_NAME.fullmatch(text)) and is_name(text) and not is_published(text)


def look_of(value: object) -> str:
    """The field that a value seems to be for, whatever its label."""
    text = as_words(value)
    if len(text) > limits.LINE:
        return ""
    if not re.search(r"\d", text):
        return "name" if _is_full_name(text) else ""
    if _is_whole_upp(value, text):
        return "upp"
    skills, rest = skills_in(skills_text(value), labelled=True)
    return "skills" if not rest and any(is_published(name) for name, _ in skills) else ""


def pairs_in(value: object) -> Iterator[tuple[str, object]]:
    """Names and values, from an object, or from a list of objects or of pairs."""
    for entry in value if isinstance(value, list) else [value]:
        if names := found_in(entry, _NAMES):
            yield names[0], entry
        elif isinstance(entry, dict):
            for key, each in entry.items():
                yield [*found_in(each, _NAMES[:2]), key][0], each
        elif isinstance(entry, list) and len(entry) == 2 and as_words(entry[1]).isdecimal():
            yield as_words(entry[0]), entry[1]
        else:
            yield "", entry


def with_levels_joined(pairs: Iterable[tuple[str, object]]) -> list[tuple[str, object]]:
    """Join a `Skill` to the `Level` after it, which is not the persona's."""
    joined: list[tuple[str, object]] = []
    for label, value in pairs:
        skill, name = joined[-1] if joined else ("", "")
        if _SKILL_AND_LEVEL.fullmatch(f"{skill}\n{label}") and not re.search(r"\d", str(name)):
            joined[-1] = skill, f"{as_words(name)} {as_words(value)}"
        else:
            joined.append((label, value))
    return joined


def skills_text(value: object, parent: str = "") -> str:
    items = (_skill_text(name, each, parent) for name, each in pairs_in(value))
    return "; ".join(filter(None, items))


def skills_under(label: str, value: object) -> str:
    """As `skills_text`, but the label may be a skill's own name, over its level."""
    is_level = re.fullmatch(r"\d\d?(?:\.0+)?", as_words(value)) and not meaning_of(label)
    return skills_text({label: value} if is_level else value)


def _skill_text(name: str, value: object, parent: str) -> str:
    if not name:
        return as_words(value)
    if listed := re.fullmatch(r"(?i)(?:level[ _]?)?(\d)", name):
        return f"Level {listed[1]}: {as_words(value)}"
    name = re.sub("[,;|]", " ", spaced(name))
    name = f"{parent} ({name.lower()})" if parent else usual_spelling(name)
    if not (levels := scores_of(value)):
        return _without_level(name, value)
    if found_in(value, ["trained"]) in (["False"], ["false"]) or re.match(r"-\d", levels[0]):
        return ""
    return _with_specialties(name, levels[0], value if isinstance(value, dict) else {}, parent)


def _without_level(name: str, value: object) -> str:
    inner = (key or as_words(held).rstrip("-0123456789") for key, held in pairs_in(value))
    if not is_published(name) and any(map(is_published, inner)):  # a group of them
        return skills_text(value)
    if isinstance(value, dict) and len(value) == 1 and found_in(value, _NAMES):
        return name
    return f"{name} ({re.sub('[()]', '', as_words(value).replace(name, ''))})"


def _with_specialties(name: str, level: str, entry: dict[str, object], parent: str) -> str:
    within = next((held for key, held in entry.items() if bare(key).startswith("spec")), None)
    if within and isinstance(within, str):
        name = f"{name} ({within})"
    own = "" if parent and level == "0" else f"{name}-{level}"
    return f"{own}; {skills_text(within, name)}" if isinstance(within, dict | list) else own


def toys_text(value: object) -> str:
    toys = []
    for name, toy in pairs_in(value):
        field = as_words(toy.get("field")) if isinstance(toy, dict) else ""
        bonus = "".join(found_in(toy, ["bonus"]))
        toys.append(f"{name} +{bonus} ({field})".removesuffix(" ()") if bonus else as_words(toy))
    return ", ".join(toys)


def things_text(value: object) -> str:
    things = []
    for name, thing in pairs_in(value):
        count = "".join(found_in(thing, _COUNTS)[:1]) if isinstance(thing, dict) else str(thing)
        if name and isinstance(thing, list):  # things by kind
            things.append(things_text(thing))
        elif name:
            things.append(re.sub("[,;]", "", name) + (f" x{count}" if count.isdecimal() else ""))
        else:
            things.append(as_words(thing).replace("\n", "; "))
    return "; ".join(things)
