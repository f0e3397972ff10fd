"""Recognising the parts of one line of Traveller text. Each pattern is bounded, so reading takes linear time."""

import re

from acme_tui.rules.characteristics import characteristic
from acme_tui.rules.skills import CLASSIC_KEYS, skill_key
from acme_tui.rules.words import bare

_DIGIT = "[0-9A-HJ-NP-Z]"
_UPP = re.compile(
    rf"(?<![\w$£€#-])(?<!\d[,.])(?P<label>UPP[ :=]{{1,4}})?(?P<upp>{_DIGIT}{{3}}-?{_DIGIT}{{3}})"
    r"(?:-\w\w?)?(?![\w-]|[,.]\d{3})",
    re.IGNORECASE,
)
_MONEY_BEFORE = re.compile(r"\b(?:[km]?cr|credits?|cash|money|pension|exps|xp)[ .:=]{0,3}$", re.IGNORECASE)
_MONEY_AFTER = re.compile(r" ?(?:cr|credits?)\b(?![ .:]{0,2}\d)", re.IGNORECASE)
_NAME_ENDS = re.compile(
    r"\t|\s{2}|\||\((?:[mf]|male|female|age[^)]{0,6}|\d[^)]{0,12})\)|[ ,]\d\d(?![\w'])"
    r"|(?:^|[ ,])(?:age\b|upp\b|[km]?cr ?\d)"
    r"|, (?!jr\b|sr\b|i+\b)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[^\w\"'(\[]|\d{1,3}[.)] |name ?:)+", re.IGNORECASE)
_RANK = re.compile(
    r"(?:pvt|pfc|l?cpl|s?sgt|lt|cpt|capt|maj|col|cdr|ens|mr|ms|mrs|dr|sir|dame|private|corporal|sergeant|lieutenant"
    r"|captain|major|colonel|commander|ensign|scout|merchant|marine|scientist)\.? [^\W\d]+ [^\W\d]",
    re.IGNORECASE,
)
_AGED_NAME = re.compile(r"[^\W\d][\w.']* [^\W\d][^:]{0,80}?(?:\bage \d\d|\d\d yrs)", re.IGNORECASE)
_BAD_UPP = re.compile(
    r"[^\W\d][\w.']* [^\W\d][\w.' ]{0,60}\s+(?=[A-F]*[1-9])(?:[1-9A-F]{5}|[1-9A-F]{7})(?!\S)(?! ?cr\b)", re.IGNORECASE
)
_SKILL = re.compile(
    r"(?P<name>(?:[^\W\d]|0-?g)(?:(?!\d ).){0,60}?)(?P<dash> ?- ?| )(?P<level>\d\d?)(?!\S)", re.IGNORECASE
)
_NOT_SKILLS = ("age", "term", "terms", "tl", "type", "morale", "rank", "level", "jump", "psi", "cr", "year", "years")
_TRIVIA = re.compile(
    r"\bage:? ?\d+|\d+ ?(?:yrs?\.?|years?)(?: old)?|\(?\d+ terms?\)?|[km]?cr\.? ?[\d,.]+|[\d,.]+ ?(?:cr|credits)\b"
    r"|\(?morale \d+\)?|\(?\b(?:[mf]|male|female)\b\)?|\b(?:low|mid|middle|high) ?(?:psg|passages?)(?: \(x\d+\))?"
    r"|\b(?:navy|army|marines?|scouts?|merchants?|other|none)\b|\d+",
    re.IGNORECASE,
)


def upp_in(line: str) -> tuple[str, int, int] | None:
    """The UPP and where it stands. Credits are six digits too, and so is the odd word."""
    for match in _UPP.finditer(line):
        digits = match["upp"].replace("-", "").upper()
        if not match["label"]:
            before, after = line[max(match.start() - 12, 0) : match.start()], line[match.end() :]
            if "00" in digits or max(digits) > "L" or _MONEY_BEFORE.search(before) or _MONEY_AFTER.match(after):
                continue
            if digits.isalpha() and (max(digits) > "F" or digits in ("DECADE", "FACADE", "DEFACE", "EFFACE")):
                continue
        return digits, match.start(), match.end()
    return None


def name_in(text: str) -> tuple[str, str]:
    """The name at the start, and what follows it: age, sex, career."""
    text = _BULLET.sub("", text)
    end = _NAME_ENDS.search(text)
    name, rest = (text[: end.start()], text[end.start() :]) if end else (text, "")
    return name.strip(" ,;:-([").removesuffix(" UPP"), rest.strip()


def skills_in(text: str, *, labelled: bool = False) -> tuple[list[tuple[str, int]], str]:
    """The skills, and the text around them. `Pilot 2` counts only for a known skill, or after `Skills:`."""
    skills, rest = [], []
    for item in re.split(r"[,;](?!\d{3})|\t|\||(?<=\S) {3,}(?![-\d ])|\bskills ?:", text, flags=re.IGNORECASE):
        item, place = " ".join(item.split()).removesuffix("."), 0
        for match in _SKILL.finditer(item):
            name = _without_trivia(match["name"])
            listed = labelled or skill_key(name) in CLASSIC_KEYS
            plausible = "-" in match["dash"] and len(name.split()) <= 5 and bare(name) not in _NOT_SKILLS
            if name and (listed or plausible) and not characteristic(name):
                skills.append((name, int(match["level"])))
                rest.append(item[place : match.end("name") - len(name)])
                place = match.end()
        rest.append(item[place:])
    return skills, ", ".join(part.strip() for part in rest if any(map(str.isalnum, part))) if skills else text


def _without_trivia(name: str) -> str:
    """`terms Pilot`, of `4 terms Pilot-1`."""
    return re.sub(r"^(?:(?:terms?|yrs\.?|years|old|cr|[mf]|and)\)? )+", "", name.strip(), flags=re.IGNORECASE)


def only_trivia(text: str) -> bool:
    """Age, terms, money and the like: understood, though the tracker has no field for them."""
    return not any(map(str.isalnum, _TRIVIA.sub("", text)))


def looks_like_character(line: str) -> bool:
    line = _BULLET.sub("", line)
    if only_trivia(line) or "terms" in line.lower().partition("age ")[0]:
        return False
    ranked = _RANK.match(line) and len(line.split()) <= 8 and not line.endswith(".")
    return bool(ranked or _AGED_NAME.match(line) or _BAD_UPP.match(line))
