"""Telling a character's name from the ranks, roles and prose around it."""

import re

from acme_tui.exchange.characters.leftovers import is_prose, only_trivia, without_trivia
from acme_tui.exchange.characters.vocabulary import meaning_of
from acme_tui.rules.names import RANK, TITLES

_ROLES = re.compile(
    rf"(?:(?:{RANK}|ex|retired|naval|imperial|military|medical|flight|college|academy|university"
    r"|school|service|career|rogue|noble|belter|pirate|diplomat|bureaucrat|barbarian|citizen"
    r"|drifter|entertainer|scholar|colonist|spacer|mercenary|technician|patron|ship's|pilot"
    r"|navigator|astrogator|engineer|medic|steward|gunner|broker|human|vilani|solomani|zhodani"
    r"|vargr|aslan)s?(?: |$))+",
    re.IGNORECASE,
)
_PARTICLES = "al bin da de del della den der di dos du el ibn la le of the van von y zu".split()
_OF_A_SENTENCE = re.compile(
    r"(?i)(?:^| )(?:and|with|has|had|is|was|are|were|who|on|at|in|to|for|by|from|his|her|their"
    r"|they|she|we|it|this|session|chapter)(?: |$)|[!?]$|[a-z]{4}\.$|(?<![\w-])\d{4}"
)
_NOT_A_PERSON = re.compile(r"(?i)^(?:(?:fe)?male|the)\b| (?:notes|personae|encounters|npcs)$")
_NAME_ENDS = re.compile(
    r"[ ,]\d\d?(?![\w'.])|(?:^|[ ,(])(?:aged?\b|upp\b|[km]?cr ?\d)"
    r"|\b (?:(?:fe)?male\b|[MF](?: \d|$))",
    re.IGNORECASE,
)
_COLUMN_ENDS = re.compile(
    r"\s{2}|[\t|;:=·]|\s-\s|,(?! ?(?:jr|sr|i+)\b)"
    r"|^\([^()]*\)|[(\[](?![^()]*\) (?-i:[A-ZÀ-Þ][a-z])).*",
    re.IGNORECASE,
)
# A slip within a name, where a wider gap or a rank after it would be a new column.
_DOUBLE_SPACE = re.compile(rf"(?<=[^\W\d])  (?=[A-ZÀ-Þ][^\W\d])(?!(?i:{TITLES}|age|upp|cr)\b)")
_WORD = r"[A-ZÀ-Þ][\w.'’-]{0,30}"
_FAMILY_NAME_FIRST = re.compile(
    rf"(?i:(?:{'|'.join(_PARTICLES)})[ -]){{0,2}}{_WORD}, "
    rf"({_WORD}(?: [A-ZÀ-Þ]\.?)?)(?=$|[,(\t]| [ (-])"
)
FULL_NAME = re.compile(rf"{_WORD}(?: (?:(?:{'|'.join(_PARTICLES)}) )?{_WORD}){{1,5}}")
_WITHOUT_A_UPP = re.compile(
    rf"{FULL_NAME.pattern}(?:[^:]{{0,40}}?(?i:\bage \d\d|\d\d yrs)"
    r"|\s{1,9}(?i:(?=[A-F]*[1-9])[0-9A-F]{5,7}(?<!000)(?!\S)(?! ?cr\b)))"
    rf"|(?i:{TITLES} [^\W\d]{{1,30}} (?:[^\W\d]{{1,30}} )?\d\d\b)"
)


def is_role(text: str) -> bool:
    """`Scout` or `Merchant Captain, 4 terms`, with no name."""
    words = re.findall(r"[\w'.]+", without_trivia(text)) or re.findall(r"[\w'.]+", text)
    return len(words) < 10 and bool(_ROLES.fullmatch(" ".join(words)))


def could_name(text: str) -> bool:
    """Whether a persona could go by it, if only as `Old miner`."""
    small_words = [word for word in text.split() if word.islower() and word not in _PARTICLES]
    if len(text.split()) > (4 if small_words else 9) or not any(map(str.isalpha, text)):
        return False
    return not (meaning_of(text) or _OF_A_SENTENCE.search(text))


def is_name(text: str) -> bool:
    capitalised = all(word in _PARTICLES or not word.islower() for word in text.split())
    is_described = is_role(text) or only_trivia(text) or _NOT_A_PERSON.search(text)
    return capitalised and could_name(text) and not is_described


def _likely_names(head: str) -> list[str]:
    """Its first two columns, the likelier first."""
    columns = [each.strip(" -)") for each in _COLUMN_ENDS.split(head) if each.strip(" -)")][:2]
    family = _FAMILY_NAME_FIRST.match(head)
    if family and is_name(family[1]) and is_name(columns[0]):
        return [family[0]]
    if len(columns) == 2 and (f"{columns[0]}:" in head or columns[1].startswith(('"', "“"))):
        columns.reverse()  # as in `Cook: Jo Vane`
    return columns


def name_in(text: str) -> tuple[str, str]:
    """The likeliest name near the start, and the rest: a role, an age, a remark."""
    text = _DOUBLE_SPACE.sub(" ", re.sub(r"^\W*\d{1,3}\s", "", text)).strip(" ,;:-|\t")
    head = _NAME_ENDS.split(text, maxsplit=1)[0].strip()
    likely = _likely_names(head)
    name = next(filter(is_name, likely), "") or "".join(likely[:1])
    rest = text.replace(name, " ", 1).strip(" ,;:-([")
    return re.sub(r'^["“]([^"“”]*)["”]$', r"\1", name), rest


def lone_name(line: str) -> str:
    """The name that a line with no UPP consists of, apart from a role or a remark."""
    name, rest = name_in(line)
    is_sentence = line.endswith(".") and is_prose(rest)
    return name if could_name(name) and not (name.islower() or is_sentence) else ""


def looks_like_character(line: str) -> bool:
    """A name with an age, or with something that is nearly a UPP."""
    is_career = "terms" in line.lower().partition("age ")[0]
    name = FULL_NAME.match(line)
    return bool(name and is_name(name[0]) and _WITHOUT_A_UPP.match(line)) and not is_career
