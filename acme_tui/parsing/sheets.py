"""A persona's fields as typed: in a form, after a flag, or in a spreadsheet's cell."""

import re

from msgspec.structs import replace

from acme_tui.parsing.free_dice import free_dice
from acme_tui.parsing.numbers import DASHES, MONEY, amount, whole
from acme_tui.parsing.text import one_line, paragraphs
from acme_tui.rules import limits
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.characteristics import EXTENDED_HEX, NAMES, characteristic
from acme_tui.rules.dice import FreeDice
from acme_tui.rules.experience import VOCATIONS
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.skills import skill_key

_TOY_FIELD = re.compile(r"(?<=\d) ?\(([^()]*)\)(?= ?(?:[,;]|$))")
_FIGURE = rf"(?:{MONEY}|\d[\d,]{{0,20}})"
CREDITS = "credits"  # the stock that money with no name is of
_LEVEL = re.compile(r"(?: ?[-:=] ?| )(\d{1,4})(?![^ ])")


def read_upp(text: str) -> str | None:
    digits = re.sub(r"[ .'-]", "", one_line(text, "The UPP", 40).translate(DASHES)).upper()
    if not digits:
        return None
    if re.fullmatch(r"\w{6}-\w", text.strip()):  # a seventh figure, such as Psi
        digits = digits[:6]
    if len(digits) != len(NAMES):
        raise Refusal(
            f"A UPP has six digits, like 779C99; {quoted(text.strip())} has {len(digits)}."
        )
    if wrong := [digit for digit in digits if digit not in EXTENDED_HEX]:
        raise Refusal(
            f"{quoted(wrong[0])} is not a UPP digit. Use 0-9 and A-Z, without I and O.",
            part=wrong[0],
        )
    return digits


def _levelled(text: str, what: str, example: str) -> list[tuple[str, int]]:
    """Names with a number after each, split by commas, semicolons, lines or just spaces."""
    found: list[tuple[str, int]] = []
    for item in re.split(
        r"[,;\n|]|(?<=\d)(?:\. |/(?=\D))", paragraphs(text, f"The {what} list").translate(DASHES)
    ):
        *pairs, rest = _LEVEL.split(item.strip().rstrip("."))
        names = [name.strip() for name in pairs[::2]]
        if rest.strip() or not all(any(map(str.isalpha, name)) for name in names):
            part = rest.strip() or item.strip()
            raise Refusal(
                f"{quoted(part)} needs a name and a number. Write each {what} like {example}.",
                part=part,
            )
        found += zip(names, map(int, pairs[1::2]), strict=True)
    return found


def read_skills(
    text: str, what: str = "skill", example: str = "Pilot-2, Vacc Suit-0"
) -> dict[str, int]:
    """Read skills, interests or expertise, each with its level."""
    if text.strip().lower() in ("none", "-"):
        return {}
    skills: dict[str, tuple[str, int]] = {}
    for name, level in _levelled(text, what, example):
        if skills.get(skill_key(name), (name, level))[1] != level:
            raise Refusal(f"{name} is listed twice, at different levels. Keep one.", part=name)
        limits.no_longer(f"The {what}'s name", name, limits.NAME)
        level = limits.within(f"The level of {name}", level, 0, limits.SKILL_LEVEL)
        skills.setdefault(skill_key(name), (name, level))
    limits.within(f"The {what} list's length", len(skills), 0, limits.SKILLS)
    return dict(skills.values())


def read_wounds(text: str) -> dict[str, int]:
    """Points lost: `Str-3, End-2`. Two wounds to one characteristic add up."""
    wounds: dict[str, int] = {}
    for word, points in _levelled(
        "" if text.strip().lower() == "none" else text, "wound", "Str-3, End-2"
    ):
        if not (name := characteristic(word)):
            raise Refusal(
                f"{quoted(word)} is not a characteristic. Use {', '.join(NAMES)}.", part=word
            )
        wounds[name] = limits.within(
            "A wound", wounds.get(name, 0) + points, 0, len(EXTENDED_HEX) - 1
        )
    return {name: wounds[name] for name in NAMES if wounds.get(name)}


def read_bonus(text: str, what: str) -> Bonus:
    """`10`, `drive room +10` or `+10 drive room`."""
    line = one_line(text, what, limits.NAME).translate(DASHES)
    if last := re.fullmatch(r"(?:(.*?\S)(?: ?[=:] ?| |(?=\+)))?([+-]?\d+)", line):
        name, number = last.groups("")
    elif first := re.fullmatch(r"([+-]?\d+) (.*)", line):
        number, name = first.groups()
    elif not line:
        return Bonus(0)
    else:
        raise Refusal(f"{what} needs a bonus. Write it like {quoted(line + ' +10')}.", part=line)
    return Bonus(whole(number, f"{what}'s bonus", 0, limits.BONUS), name)


def read_bonuses(text: str, what: str) -> tuple[Bonus, ...]:
    """`garage +10, ship computer +20`. A name runs on past a comma until it has a bonus."""
    line = one_line(text, what).translate(DASHES)
    if not line.startswith("+"):
        line = re.sub(r"(\+\d+) (?:and |& )?(?=[^,;+]*[^\W\d][^,;+]*\+\d)", r"\1, ", line)
    line = re.sub(r"(\+\d+) ?(?=\+\d)", r"\1, ", line)
    pieces = [piece.strip() for piece in re.split("[,;]", line) if piece.strip()]
    bonuses, waiting = [], []
    for place, piece in enumerate(pieces, 1):
        waiting.append(piece)
        if re.search(r"^\+?\d+\b|[ +=:]\d+$", piece) or place == len(pieces):
            bonuses.append(read_bonus(" ".join(waiting), what))
            waiting = []
    return tuple(bonuses)


def read_toys(text: str) -> tuple[Bonus, ...]:
    """Brackets after a bonus hold that toy's field: `scanner +10 (Repair, Bombs)`."""
    *parts, rest = _TOY_FIELD.split(one_line(text, "A toy"))
    toys: list[Bonus] = []
    for listed, field in zip(parts[::2], parts[1::2], strict=True):
        *others, last = read_bonuses(listed, "A toy")
        names = tuple(filter(None, (name.strip() for name in re.split("[,;]", field))))
        toys += [*others, replace(last, field=names)]
    return (*toys, *read_bonuses(rest, "A toy"))


def read_amounts(text: str) -> list[tuple[str, int]]:
    """`credits +500, lanthanum -2`, or with each number first. `Cr500` alone is of credits."""
    amounts = []
    for item in re.split(r";|,(?!\d{3})", one_line(text, "The change of stock").translate(DASHES)):
        if re.fullmatch(rf"[+-]? ?{MONEY}", item.strip()):
            name, number = CREDITS, item.strip()
        elif last := re.fullmatch(rf"(.*?[^ :=+-])[ :=]*((?:[+-] ?| ){_FIGURE})", item.strip()):
            name, number = last.groups()
        elif first := re.fullmatch(rf"([+-]? ?{_FIGURE}) (\D.*)", item.strip()):
            number, name = first.groups()
        elif item.strip():
            raise Refusal(
                f"{quoted(item.strip())} needs a name and a number, like credits +500.",
                part=item.strip(),
            )
        else:
            continue
        amounts.append((name, amount(number)))
    return amounts


def read_lab(text: str) -> Bonus:
    """Read a project's labs as one bonus, since they add up."""
    labs = read_bonuses(text, "The lab")
    total = limits.within("The lab's bonus", sum(lab.bonus for lab in labs), 0, limits.BONUS)
    return Bonus(total, " and ".join(lab.name for lab in labs if lab.name))


def read_vocation(text: str) -> str | None:
    name = one_line(text, "The vocation", limits.NAME)
    return name.lower() if name.lower() in VOCATIONS else name or None


def read_name(text: str, what: str) -> str | None:
    return one_line(text, what, limits.NAME) or None


def show_field(value: object) -> str:
    """A persona's field, as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name}-{level}" for name, level in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def read_damage(text: str) -> list[tuple[str, int | FreeDice]]:
    """`Str 4, End 2D`: points or dice for each characteristic."""
    line = one_line(text, "The wounds").translate(DASHES).lower()
    figure = r"(?P<points>\d{0,3}d\d{0,3}(?: ?[+-] ?\d{1,3})?|\d{1,3})\b"
    pattern = rf"(?P<name>[a-z ]+?)[ :=-]*(?<![a-z](?=d)){figure}"
    if re.match(rf"-?{figure}", line):
        pattern = rf"-?{figure} ?(?P<name>[a-z ]+)"
    found: list[tuple[str, int | FreeDice]] = []
    while line := line.lstrip(",; "):
        match = re.match(pattern, line)
        if not (match and (name := characteristic(match["name"]))):
            raise Refusal(
                f"{quoted(line)} needs a characteristic and points or dice, like Str 4 or End 2D.",
                part=line,
            )
        points = match["points"]
        found.append((name, int(points) if points.isdecimal() else free_dice(points)[0]))
        line = line[match.end() :]
    return found
