"""Where one character's lines end, and the next one's begin."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from acme_tui.exchange.characters.lines import Line
from acme_tui.exchange.characters.names import FULL_NAME, is_name, lone_name, looks_like_character
from acme_tui.exchange.characters.skill_lists import skills_in
from acme_tui.exchange.characters.upps import Stats
from acme_tui.exchange.characters.vocabulary import NAMING
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal

_FARTHEST = 4  # lines without a label between a name and its UPP, unless the name is a heading
_LOOKED_BACK = 50  # lines
Start = tuple[Line, Line | None]  # a new character's first line, and the one with its name


class Block(Struct):
    name_line: Line | None = None
    lines: list[Line] = []
    with_stats: list[Line] = []
    has_skills: bool = False
    letters: int = 0
    loose: list[Line] = []  # the last lines, which may yet be the next character's

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.with_stats += [line] if line.stats else []
        self.has_skills |= line.has_skills
        is_settled = line.stats or line.has_skills or line is self.name_line
        self.loose = [] if is_settled else [*self.loose[-_LOOKED_BACK:], line]
        self.letters += len(line.text)
        if self.letters > limits.BETWEEN_CHARACTERS:
            raise Refusal(
                f"By line {line.number}, over {limits.BETWEEN_CHARACTERS:,} letters have gone "
                "by with no new name and UPP. Cut out what is not characters."
            )

    def top_of_paragraph(self, line: Line) -> Line | None:
        """None if that would take in the block's name."""
        top = next((each for each in [line, *self.lines[:-_LOOKED_BACK:-1]] if each.opens), None)
        return None if self.name_line and top and top.number <= self.name_line.number else top

    def name_above(self, line: Line) -> Line | None:
        """A real name is preferred to a role, and the top of a paragraph to what is under it."""
        plain = [each for each in self.loose[::-1] if each.heading or not each.label]
        near = plain[:_FARTHEST] + [each for each in plain if each.heading]
        near = [each for each in self.loose[-1:] if each.text.endswith(":")] + near
        named = [each for each in near if lone_name(each.text)]
        named = [each for each in named if is_name(lone_name(each.text))] or named
        preferred = [
            *(each for each in named if each is self.lines[-1] and each.text.endswith(":")),
            *(each for each in named if each is self.top_of_paragraph(line)),
            *(each for each in named if each.heading),
            *(each for each in named if each.opens),
        ]
        return next(iter(preferred + named), None)


def _start_at_stats(block: Block, line: Line, stats: Stats) -> Start | None:
    held = [each.stats for each in block.with_stats if each.stats]
    if is_name(line.name):
        is_same = block.name_line and not held and line.name in block.name_line.text
        return None if is_same else (line, line)
    if line.is_guess and held and line.label != block.with_stats[0].label:
        return None
    above = block.name_above(line)
    repeats = any(
        each.is_upp == stats.is_upp and each.scores.keys() & stats.scores for each in held
    )
    if not repeats and (block.name_line or held):  # a UPP may be spelt out after it is given
        differs = all(stats.scores.items() - each.scores.items() for each in held)
        return (above, above) if above and above.opens and block.has_skills and differs else None
    if above and (not line.name or is_name(lone_name(above.text))):
        return above, above
    if line.name:
        return line, line
    top = block.top_of_paragraph(line)
    if top and all(each.number < top.number for each in block.with_stats):
        return top, None
    return (line, None) if block.has_skills or not held else None


def _start_without_stats(block: Block, line: Line) -> Start | None:
    """A name with no UPP yet. Any skills after it are not for the character before."""
    if block.name_line and not (block.with_stats or block.has_skills):
        return None
    first = FULL_NAME.match(skills_in(line.text)[1]) if line.has_skills else None
    is_before_skills = first and line.text.startswith(first[0]) and is_name(first[0])
    is_like = not line.meaning and (looks_like_character(line.text) or is_before_skills)
    is_sheet = line.has_skills or line.meaning == "vocation"
    above = block.name_above(line) if is_sheet or (is_like and not line.opens) else None
    if above and is_name(name := lone_name(above.text)):
        is_next = line.meaning == "skills" or (above is block.lines[-1] and above.text == name)
        is_again = block.has_skills and is_next and " " in name
        if is_again or (above.opens and (" " in name or block.has_skills)):
            return above, above
    return (line, line) if is_like else None


def blocks_in(lines: Iterable[Line], block: Block) -> Iterator[Block]:
    names_come_late = None  # after other labels; this goes by the first character
    for line in lines:
        if line.stats and line.meaning not in NAMING:
            start = _start_at_stats(block, line, line.stats)
        elif line.meaning in NAMING and line.value:
            top = block.top_of_paragraph(line) or line
            if names_come_late is None:
                names_come_late = bool(top is not line and top.value)
            had = {each.meaning for each in block.lines} & NAMING
            is_more = had and line.meaning not in had and not line.opens  # as a last name is
            start = None if is_more else (top if names_come_late else line, line)
        else:
            start = _start_without_stats(block, line)
        if start:
            at = len(block.lines) if start[0] is line else block.lines.index(start[0])
            yield Block(block.name_line, block.lines[:at])
            moved, block = block.lines[at:], Block(start[1])
            for each in moved:
                block.add(each)
        block.add(line)
    yield block
