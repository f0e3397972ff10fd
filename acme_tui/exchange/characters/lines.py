"""Recognising the parts of one line of Traveller text.

Each pattern is bounded, so reading takes linear time.
"""

import re

from acme_tui.rules.characteristics import characteristic
from acme_tui.rules.names import TITLES
from acme_tui.rules.skills import CLASSIC_KEYS, is_published, skill_key
from acme_tui.rules.words import bare

_DIGIT = "[0-9A-HJ-NP-Z]"
_UPP = re.compile(
    rf"(?<![\w$£€#/?&-])(?<!\d[,.])(?P<label>UPP[ :=]{{1,4}})?(?P<upp>{_DIGIT}{{3}}-?{_DIGIT}{{3}})"
    r"(?:-\w\w?)?(?![\w-]|[,.]\d{3})",
    re.IGNORECASE,
)
_NUMBER_BEFORE = re.compile(
    r"\b(?:[km]?cr|credits?|cash|money|pension|balance|savings|bank|debt|owes|exps|xp"
    r"|born|(?:birth ?)?date|serial|id|no)[ .:=]{0,3}$",
    re.IGNORECASE,
)
_MONEY_AFTER = re.compile(r" ?(?:cr|credits?)\b(?![ .:]{0,2}\d)", re.IGNORECASE)
_NAME_ENDS = re.compile(
    r"\t|\s{2}|\||\((?:[mf]|male|female|age[^)]{0,6}|\d[^)]{0,12})\)|[ ,]\d\d(?![\w'])"
    r"|(?:^|[ ,])(?:age\b|upp\b|[km]?cr ?\d)"
    r"|, (?!jr\b|sr\b|i+\b)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[^\w\"'(\[]|\d{1,3}[.)]?\s|name ?:)+", re.IGNORECASE)
# A slip within a name, where a wider gap or a rank after it would be a new column.
_DOUBLE_SPACE = re.compile(
    rf"(?<=[^\W\d])  (?=[A-ZÀ-Þ][^\W\d])(?!(?i:{TITLES}|age|upp|male|female|cr)\b)"
)
_DEAD = re.compile(r"[†✝]|\(?\b(?:deceased|kia)\b\)?|\((?:dead|died)\)", re.IGNORECASE)
_RANKED = re.compile(rf"{TITLES} [^\W\d]{{1,30}} (?:[^\W\d]|\d\d\b)", re.IGNORECASE)
_TWO_NAMES = r"[A-ZÀ-Þ][\w.']{0,30} [A-ZÀ-Þ]"
_AGED_NAME = re.compile(rf"{_TWO_NAMES}[^:]{{0,80}}?(?i:\bage \d\d|\d\d yrs)")
_BAD_UPP = re.compile(
    rf"{_TWO_NAMES}[\w.' ]{{0,60}}\s{{1,9}}(?i:(?=[A-F]*[1-9])(?:[1-9A-F]{{5}}"
    rf"|[1-9A-F]{{7}})(?!\S)(?! ?cr\b))"
)
_ITEM_BREAK = re.compile(
    r"[,;](?!\d{3})|\t|\||(?<=\S) {3,}(?![-\d ])|\bskills ?:|(?<=\d)(?:\. |/(?=\D))", re.IGNORECASE
)
_NOT_OF_A_NAME = re.compile(
    r"\(?(?:terms?|yrs\.?|years|old|cr|[mf]|and|with|has|had|is|a|the|who|navy|army|marines?"
    r"|scouts?|merchants?|other)\)?",
    re.IGNORECASE,
)
_SKILL = re.compile(
    r"(?P<name>(?:[^\W\d]|0-?g)(?:(?!\d ).){0,60}?)(?P<dash> ?- ?| )(?P<level>\d\d?)(?![^\s(])",
    re.IGNORECASE,
)
_NOT_SKILLS = (
    "age",
    "term",
    "terms",
    "tl",
    "type",
    "morale",
    "rank",
    "level",
    "jump",
    "psi",
    "cr",
    "year",
    "years",
)
_TRIVIA = re.compile(
    r"\bage:? ?\d+|\d{1,3} ?(?:yrs?\.?|years?)(?: old)?|\(?\d\d? terms?\)?"
    r"|[km]?cr\.? ?[\d,.]+|[\d,.]{1,15} ?(?:cr|credits)\b"
    r"|\(?morale \d+\)?|\(?\b(?:[mf]|male|female)\b\)?|\b(?:low|mid|middle|high) ?(?:psg"
    r"|passages?)(?: \(x\d+\))?"
    r"|\b(?:navy|army|marines?|scouts?|merchants?|other|none)\b|\d+",
    re.IGNORECASE,
)


def upp_in(line: str) -> tuple[str, int, int] | None:
    """The UPP and where it stands. Credits are six digits too, and so is the odd word."""
    in_prose = line.endswith(".") and len(re.findall(r"\b[a-z]+ ", line)) > 3 and "-" not in line
    for match in sorted(_UPP.finditer(line), key=lambda match: match[0].isalpha()):
        digits = match["upp"].replace("-", "").upper()
        if not match["label"]:
            before, after = (
                line[max(match.start() - 12, 0) : match.start()],
                line[match.end() : match.end() + 20],
            )
            aged = re.match(r"[\s,]{1,9}age\b", after, re.IGNORECASE)
            figure = (
                digits.isdecimal()
                and not aged
                and (in_prose or _NUMBER_BEFORE.search(before) or _MONEY_AFTER.match(after))
            )
            if figure or "00" in digits or max(digits) > "L":
                continue
            if digits.isalpha() and (
                max(digits) > "F" or digits in ("DECADE", "FACADE", "DEFACE", "EFFACE")
            ):
                continue
        return digits, match.start(), match.end()
    return None


def name_in(text: str) -> tuple[str, str]:
    """The name at the start, and what follows it: age, sex, career."""
    text = _DOUBLE_SPACE.sub(" ", _BULLET.sub("", text))
    end = _NAME_ENDS.search(text)
    name, rest = (text[: end.start()], text[end.start() :]) if end else (text, "")
    return name.strip(" ,;:-([").removesuffix(" UPP"), rest.strip()


def skills_in(text: str, *, labelled: bool = False) -> tuple[list[tuple[str, int]], str]:
    """The skills, and the text around them.

    After `Skills:` anything with a level is one. Elsewhere, a skill that classic Traveller lacks
    must have a dash and stand among other skills, not in prose or after another label: `Model-1`
    and `Cloth-5` are seldom skills.
    """
    skills, rest = [], []
    elsewhere = re.match(r"(?!skills)[^\W\d]{1,30}:", text, re.IGNORECASE)
    for item in _ITEM_BREAK.split(text):
        item, place = " ".join(item.split()).removesuffix("."), 0
        matches = list(_SKILL.finditer(item))
        for match in matches:
            name = match["name"].strip() if labelled else _skill_ending(match["name"])
            start = match.start() + match["name"].rindex(name)
            around = f"{item[max(place, start - 80) : start]} {item[matches[-1].end() :][:80]}"
            among_skills = not elsewhere and only_trivia(around)
            likely = (
                "-" in match["dash"]
                and among_skills
                and len(name.split()) <= 4
                and bare(name) not in _NOT_SKILLS
            )
            # As the 8 of `Rifle-1 Leader 8`, which is more likely a morale than a level.
            stray = "-" not in match["dash"] and int(match["level"]) > 5 and not labelled
            if (
                name
                and not stray
                and (labelled or likely or is_published(name))
                and not characteristic(name)
            ):
                skills.append((name, int(match["level"])))
                rest.append(item[place:start])
                place = match.end()
        rest.append(item[place:])
    return skills, ", ".join(
        part.strip() for part in rest if any(map(str.isalnum, part))
    ) if skills else text


def _skill_ending(text: str) -> str:
    """The `Pilot` of `4 terms Navy Pilot-1`, and the `Medic` of `Cutlass Medic-1`."""
    words = text.split()
    for start in range(len(words)):
        ahead, name = words[:start], " ".join(words[start:])
        parted = (
            not ahead
            or _NOT_OF_A_NAME.fullmatch(ahead[-1])
            or skill_key(" ".join(ahead)) in CLASSIC_KEYS
        )
        if parted and is_published(name):
            return name
    last = max(
        (place for place, word in enumerate(words) if _NOT_OF_A_NAME.fullmatch(word)), default=-1
    )
    return " ".join(words[last + 1 :])


def without_death_mark(line: str) -> tuple[str, bool]:
    rest, marks = _DEAD.subn("", line)
    return rest.strip(), bool(marks)


def is_title(name: str) -> bool:
    """`Scout` or `Merchant Captain`, with no name."""
    return all(re.fullmatch(TITLES, word, re.IGNORECASE) for word in name.split())


def only_trivia(text: str) -> bool:
    """Age, terms, money and the like: understood, though the tracker has no field for them."""
    return not any(map(str.isalnum, _TRIVIA.sub("", text)))


def looks_like_character(line: str, *, in_story: bool) -> bool:
    line = _BULLET.sub("", line)
    if only_trivia(line) or "terms" in line.lower().partition("age ")[0]:
        return False
    return bool(
        _AGED_NAME.match(line)
        or _BAD_UPP.match(line)
        or (_RANKED.match(line) and not (in_story or line.endswith(".")))
    )


STORY_LABELS = ("servicehistory", "history", "careerhistory", "background", "events")
CASH_LABELS = ("cash", "credits", "cr", "money", "funds", "savings", "wealth")
GEAR_LABELS = (
    "equipment",
    "gear",
    "items",
    "inventory",
    "possessions",
    "weapons",
    "armor",
    "armour",
)
_TRIVIA_LABELS = (
    *STORY_LABELS,
    *CASH_LABELS,
    *GEAR_LABELS,
    "benefits",
    "age",
    "terms",
    "rank",
    "service",
    "career",
)


def is_trivia_label(label: str) -> bool:
    return bare(label) in _TRIVIA_LABELS
