"""Text as lines, each with any label and any characteristics that it holds."""

import re
from collections.abc import Iterator

from msgspec import Struct

from acme_tui.exchange.characters.imported import Imported
from acme_tui.exchange.characters.leftovers import is_prose, without_death_mark
from acme_tui.exchange.characters.names import (
    FULL_NAME,
    could_name,
    is_name,
    is_role,
    looks_like_character,
    name_in,
)
from acme_tui.exchange.characters.skill_lists import skills_in
from acme_tui.exchange.characters.upps import ROW, Stats, stats_in, stats_under
from acme_tui.exchange.characters.values import look_of
from acme_tui.parsing.numbers import DASHES
from acme_tui.parsing.text import has_writing
from acme_tui.rules import limits
from acme_tui.rules.characteristics import NAMES

BREAK = "\v"  # between lines that share a number, as the cells of one row do
_AS_WRITTEN = ("Notes:", "Journal:")  # however long
_FRAME = re.compile(r"^(?:[\s>#*•·|│║=_+-]|\d{1,3}[.)]\s)+|(?<![\s|│║=_+-])[\s|│║=_+-]+$")
_LABEL = re.compile(r"([^\W\d][\w' /&()-]{0,35}?)(?: *(:(?!/)|=)|\t| - | {2}|\.{3,}|$)\s*(.*)")
WIKI_OR_FORUM_TAG = re.compile(
    r"(?i)\[\[(?:[^\[\]|]{0,80}\|)?|\]\]|\[/?(?:[biu*]|list|code|quote)\]"
)
_LABEL_WITHOUT_COLON = re.compile(r"(?i)^(skills|equipment|weapons) (?=(?-i:[A-Z]))")
_ABOVE_A_FIGURE = re.compile(r"(?i)\b(?:code|number|account|balance|total)$")
_ANY_LABEL = re.compile(r"[^ \d]+(?: [^ \d]+){0,3}")
_LATER_LABEL = re.compile(r"(?<=[\s,;|·(])(?:[^\W\d]{1,20} )?([^\W\d]{1,20}):")
_AFTER_A_VALUE = re.compile(r"(?:[,;|·\d)\s]\s| - |[,;|·\t])$")
_CELL_BREAK = re.compile(r" ?[\t|] ?| {2,}")
_MAY_HOLD_STATS = ("", "name", "npc", "section", "people")


class Line(Struct, eq=False):
    number: int
    text: str
    opens: bool  # a paragraph
    heading: bool = False
    label: str = ""
    meaning: str = ""
    value: str = ""
    stats: Stats | None = None
    name: str = ""  # beside the stats
    has_skills: bool = False
    is_dead: bool = False

    @property
    def is_guess(self) -> bool:
        """Whether its stats are known only by their look, as in `Build: 7A8694`."""
        is_unknown = self.label and not (self.meaning or self.name)
        return bool(is_unknown and self.stats and self.label in self.stats.before)

    @property
    def sure_stats(self) -> Stats | None:
        return None if self.is_guess else self.stats

    @property
    def is_like_a_character(self) -> bool:
        """Whether it has no known label, and a name that an age or skills follow."""
        if self.meaning:
            return False
        first = FULL_NAME.match(skills_in(self.text)[1]) if self.has_skills else None
        is_before_skills = first and self.text.startswith(first[0]) and is_name(first[0])
        return bool(is_before_skills) or looks_like_character(self.text)


def _opening_meaning(text: str, imported: Imported) -> str:
    label = _LABEL.match(text)
    return imported.meaning(label[1]) if label and label[2] else ""


def _pieces(text: str, imported: Imported) -> Iterator[str]:
    """`Name: Jo Vane | UPP: 777777` is two lines. `Ship Name: Beowulf` is one."""
    meaning, start = _opening_meaning(text, imported), 0
    if meaning in ("notes", "story"):
        yield text
        return
    for label in _LATER_LABEL.finditer(text):
        at = label.start() if imported.meaning(label[0]) else label.start(1)
        later = imported.meaning(text[at : label.end()])
        follows_label = meaning and later != "name" and ": " in text[start : at - 1]
        if later not in ("", *NAMES) and (follows_label or _AFTER_A_VALUE.search(text[:at][-3:])):
            yield text[start:at].strip(" ,;|·\t-")
            start = at
    yield text[start:]


def _name_beside(stats: Stats, line: Line) -> str | None:
    """The name beside the stats, if any. None if they are only some figure in a sentence."""
    name, rest = name_in(stats.before)
    skills, after = skills_in(stats.after)
    if len(stats.scores) < 3:  # one of several lines of scores
        return None if name or is_prose(f"{after}.") else ""
    if name == line.label != "" and not (skills or (" " in name and is_name(name))):
        return "" if look_of(line.value) == "upp" else None
    return _name_among_words(stats, line.text, name, rest)


def _name_among_words(stats: Stats, text: str, name: str, rest: str) -> str | None:
    skills, after = skills_in(stats.after)
    is_sure = bool(stats.labelled or skills or re.search(r"(?i)\bage\b", text))
    if name and not (is_name(name) or is_role(name)):
        return _name_in_phrase(stats, text, name, is_sure)
    if not is_sure and (is_prose(after) or is_prose(rest)):
        return None
    return name or _name_after(stats, after)


def _name_in_phrase(stats: Stats, text: str, phrase: str, is_sure: bool) -> str | None:
    if text.endswith(".") or not (is_sure or phrase.islower()):
        return None
    found = [*filter(is_name, FULL_NAME.findall(stats.before)), *filter(could_name, [phrase])]
    return found[0] if found else None


def _name_after(stats: Stats, after: str) -> str:
    """As in `779C99 Jo Vane, age 38`."""
    name = name_in(after)[0] if stats.is_upp else ""
    return name if is_name(name) and stats.after.lstrip().startswith(name) else ""


def _find_stats(line: Line, unmarked: str) -> None:
    value = without_death_mark(line.value)[0] if line.meaning else unmarked
    if line.meaning in ("upp", *NAMES):
        line.stats = stats_under(line.meaning, value)
    elif line.meaning in _MAY_HOLD_STATS and not re.fullmatch('".*"', value):
        stats = stats_in(value)
        if stats and (name := _name_beside(stats, line)) is not None:
            line.stats, line.name = stats, name


def _tells_of_own_death(line: Line, unmarked: str) -> bool:
    """The word alone above a paragraph is a heading, and says nothing of the character before."""
    is_short = line.heading or not (line.value or is_prose(unmarked))
    return bool(line.stats or (is_short and (unmarked or not line.opens)))


def _has_skills(line: Line) -> bool:
    if line.meaning and not line.stats:
        return line.meaning == "skills" and bool(line.value)
    skills, rest = skills_in(line.stats.after if line.stats else line.text)
    is_under_label = line.value and not line.stats and line.label in rest
    return bool(skills) and not (is_prose(rest) or is_under_label)


def _read(line: Line, imported: Imported) -> Line:
    unmarked, is_marked = without_death_mark(line.text)
    label = _LABEL.fullmatch(line.text)
    if label and (imported.meaning(label[1]) or (label[2] and _ANY_LABEL.fullmatch(label[1]))):
        line.label, line.meaning, line.value = label[1], imported.meaning(label[1]), label[3]
    _find_stats(line, unmarked)
    if is_marked and _tells_of_own_death(line, unmarked):
        line.text, line.is_dead, line.label, line.meaning, line.value = unmarked, True, "", "", ""
    line.has_skills = _has_skills(line)
    return line


def _filled_lines(text: str) -> list[tuple[int, str]]:
    lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    bounded = [(at, line.strip()) for at, line in lines if not line.startswith(_AS_WRITTEN)]
    for number, line in bounded:
        limits.no_longer(f"Line {number}", line, limits.LINE)
    letters = sum(len(line) for _, line in bounded)
    limits.within("The number of letters, apart from notes,", letters, 0, limits.MARKUP)
    return lines


def _plain(written: str, above: str) -> str:
    """Without tags or a frame, and with a colon after any label."""
    plain = WIKI_OR_FORUM_TAG.sub("", written).translate(DASHES).replace("\xa0", " ")
    plain = _LABEL_WITHOUT_COLON.sub(r"\1: ", _FRAME.sub("", plain))
    return f"{above}: {plain}" if plain.isdecimal() and _ABOVE_A_FIGURE.search(above) else plain


def _untabled(text: str, columns: list[str], imported: Imported) -> tuple[str, list[str]]:
    """Drop a table's header, or label a row's scores by it. Also gives the columns from now on."""
    if not re.search(r"[\d:]", text):
        scores = [word for word in map(imported.meaning, text.split()) if word in NAMES]
        if len(scores) == len(NAMES):
            return "", scores
        text = _without_header(text, imported)
    if columns and (row := ROW.search(text)):
        labelled = " ".join(map(" ".join, zip(columns, row.groups(), strict=True)))
        text = f"{text[: row.start()]}{labelled}{text[row.end() :]}"
    return text, columns


def _without_header(text: str, imported: Imported) -> str:
    """Of a table's header, keep only the first label, unless that is for names."""
    cells = _CELL_BREAK.split(text)
    known = list(filter(imported.meaning, cells))
    if len(cells) < 2 or 2 * len(known) <= len(cells):
        return text
    return "" if imported.meaning(known[0]) == "name" else known[0]


def lines_in(text: str, imported: Imported) -> Iterator[Line]:
    last, plain, columns = -1, "", list[str]()
    for number, written in _filled_lines(text):
        heading = written.startswith("#")
        opens, last = heading or number > last + 1, number
        if written.startswith(_AS_WRITTEN):
            label, _, value = written.partition(":")
            yield Line(number, written, opens, label=label, meaning=label.lower(), value=value)
            continue
        plain = _plain(written, above=plain)
        parts, columns = _untabled(plain, columns, imported)
        if re.fullmatch(r"\s*[-=*_]{3,}\s*", written):  # a rule parts paragraphs
            last = -1
        for piece in (piece for part in parts.split(BREAK) for piece in _pieces(part, imported)):
            if has_writing(piece):
                yield _read(Line(number, piece, opens, heading), imported)
                opens = False
