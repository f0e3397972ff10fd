"""Text as lines, each with any label and any characteristics that it holds."""

import re
from collections.abc import Iterator

from msgspec import Struct

from acme_tui.exchange.characters.imported import Imported
from acme_tui.exchange.characters.leftovers import is_prose, without_death_mark
from acme_tui.exchange.characters.names import FULL_NAME, could_name, is_name, is_role, name_in
from acme_tui.exchange.characters.skill_lists import skills_in
from acme_tui.exchange.characters.upps import ROW, Stats, stats_in, stats_under
from acme_tui.exchange.characters.values import look_of
from acme_tui.parsing.numbers import DASHES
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
        return bool(self.stats and self.label in self.stats.before and self.label) and not (
            self.meaning or self.name
        )


def _pieces(text: str, imported: Imported) -> Iterator[str]:
    """`Name: Jo Vane | UPP: 777777` is two lines. `Ship Name: Beowulf` is one."""
    first, start = _LABEL.match(text), 0
    meaning = imported.meaning(first[1]) if first and first[2] else ""
    for label in _LATER_LABEL.finditer(text) if meaning not in ("notes", "story") else ():
        at = label.start() if imported.meaning(label[0]) else label.start(1)
        later = imported.meaning(text[at : label.end()])
        follows_label = meaning and later != "name" and ": " in text[start : at - 1]
        if later not in ("", *NAMES) and (follows_label or _AFTER_A_VALUE.search(text[:at][-3:])):
            yield text[start:at].strip(" ,;|·\t-")
            start = at
    yield text[start:]


def _name_beside(stats: Stats, line: Line) -> str | None:
    """None if the stats are only some figure in a sentence."""
    name, rest = name_in(stats.before)
    skills, after = skills_in(stats.after)
    if len(stats.scores) < 3:  # one of several lines of scores
        return None if name or is_prose(f"{after}.") else ""
    if name == line.label != "" and not (skills or (" " in name and is_name(name))):
        return "" if look_of(line.value) == "upp" else None
    is_sure = stats.labelled or bool(skills) or bool(re.search(r"(?i)\bage\b", line.text))
    if name and not (is_name(name) or is_role(name)):
        names = [*filter(is_name, FULL_NAME.findall(stats.before)), *filter(could_name, [name])]
        is_sentence = line.text.endswith(".")
        return names[0] if names and (is_sure or name.islower()) and not is_sentence else None
    if not is_sure and (is_prose(after) or is_prose(rest)):
        return None
    later = name_in(after)[0] if stats.is_upp else ""  # as in `779C99 Jo Vane, age 38`
    return name or (later if is_name(later) and stats.after.lstrip().startswith(later) else "")


def _read(line: Line, imported: Imported) -> Line:
    unmarked, is_marked = without_death_mark(line.text)
    label = _LABEL.fullmatch(line.text)
    if label and (imported.meaning(label[1]) or (label[2] and _ANY_LABEL.fullmatch(label[1]))):
        line.label, line.meaning, line.value = label[1], imported.meaning(label[1]), label[3]
    value = without_death_mark(line.value)[0] if line.meaning else unmarked
    if line.meaning in ("upp", *NAMES):
        line.stats = stats_under(line.meaning, value)
    elif line.meaning in _MAY_HOLD_STATS and not re.fullmatch('".*"', value):
        stats = stats_in(value)
        if stats and (name := _name_beside(stats, line)) is not None:
            line.stats, line.name = stats, name
    # The word alone above a paragraph is a heading, and says nothing of the character before.
    is_own = (line.heading or not (line.value or is_prose(unmarked))) and (
        unmarked or not line.opens
    )
    if is_marked and (line.stats or is_own):
        line.text, line.is_dead, line.label, line.meaning, line.value = unmarked, True, "", "", ""
    if line.stats or not line.meaning:
        skills, rest = skills_in(line.stats.after if line.stats else line.text)
        is_under_label = line.value and not line.stats and line.label in rest
        line.has_skills = bool(skills) and not (is_prose(rest) or is_under_label)
    line.has_skills |= line.meaning == "skills" and bool(line.value)
    return line


def _filled_lines(text: str) -> list[tuple[int, str]]:
    lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    bounded = [(at, line.strip()) for at, line in lines if not line.startswith(_AS_WRITTEN)]
    for number, line in bounded:
        limits.no_longer(f"Line {number}", line, limits.LINE)
    letters = sum(len(line) for _, line in bounded)
    limits.within("The number of letters, apart from notes,", letters, 0, limits.MARKUP)
    return lines


def lines_in(text: str, imported: Imported) -> Iterator[Line]:
    last, above, columns = -1, "", list[str]()  # `columns` are from a table's last header
    for number, written in _filled_lines(text):
        heading = written.startswith("#")
        opens, last = heading or number > last + 1, number
        if written.startswith(_AS_WRITTEN):
            label, _, value = written.partition(":")
            yield Line(number, written, opens, label=label, meaning=label.lower(), value=value)
            continue
        plain = _FRAME.sub(
            "", WIKI_OR_FORUM_TAG.sub("", written).translate(DASHES).replace("\xa0", " ")
        )
        plain = _LABEL_WITHOUT_COLON.sub(r"\1: ", plain)
        if plain.isdecimal() and _ABOVE_A_FIGURE.search(above):
            plain = f"{above}: {plain}"
        above = plain
        if not re.search(r"[\d:]", plain):
            scores = [each for each in map(imported.meaning, plain.split()) if each in NAMES]
            cells = _CELL_BREAK.split(plain)
            known = [cell for cell in cells if imported.meaning(cell)]
            if len(scores) == len(NAMES):
                columns, plain = scores, ""
            elif len(cells) > 1 and 2 * len(known) > len(cells):  # any other table's header
                plain = known[0] if imported.meaning(known[0]) != "name" else ""
        if columns and (row := ROW.search(plain)):
            labelled = " ".join(map(" ".join, zip(columns, row.groups(), strict=True)))
            plain = f"{plain[: row.start()]}{labelled}{plain[row.end() :]}"
        if re.fullmatch(r"\s*[-=*_]{3,}\s*", written):  # a rule parts paragraphs
            last = -1
        for piece in (each for part in plain.split(BREAK) for each in _pieces(part, imported)):
            if any(map(str.isalnum, piece)):
                yield _read(Line(number, piece, opens, heading), imported)
                opens = False
