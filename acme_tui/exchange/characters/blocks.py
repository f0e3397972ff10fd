"""Where one character's lines end, and the next one's begin."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from acme_tui.exchange.characters.lines import Line
from acme_tui.exchange.characters.names import is_name, lone_name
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
    stats: list[Stats] = []  # of those lines
    has_skills: bool = False
    letters: int = 0
    loose: list[Line] = []  # the last lines, which may yet be the next character's

    def add(self, line: Line) -> None:
        self.lines.append(line)
        if line.stats:
            self.with_stats.append(line)
            self.stats.append(line.stats)
        self.has_skills |= line.has_skills
        is_settled = line.stats or line.has_skills or line is self.name_line
        self.loose = [] if is_settled else [*self.loose[-_LOOKED_BACK:], line]
        self.letters += len(line.text)
        if self.letters > limits.BETWEEN_CHARACTERS:
            raise Refusal(
                f"By line {line.number}, over {limits.BETWEEN_CHARACTERS:,} letters have gone "
                "by with no new name and UPP. Cut out what is not characters."
            )

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def has_sheet(self) -> bool:
        return bool(self.with_stats or self.has_skills)

    def top_of_paragraph(self, line: Line) -> Line | None:
        """The first line of the line's paragraph, unless that would take in the block's name."""
        top = next((near for near in [line, *self.lines[:-_LOOKED_BACK:-1]] if near.opens), None)
        return None if self.name_line and top and top.number <= self.name_line.number else top

    def cut_at(self, first: Line, name_line: Line | None) -> tuple["Block", "Block"]:
        """What is before the next character's first line, and the start of that character."""
        at = self.lines.index(first) if first in self.lines else len(self.lines)
        following = Block(name_line)
        for line in self.lines[at:]:
            following.add(line)
        return Block(self.name_line, self.lines[:at]), following

    def _near(self) -> list[Line]:
        """The loose lines that are near enough to name what comes next, the nearest first."""
        plain = [line for line in self.loose[::-1] if line.heading or not line.label]
        lead_in = [line for line in self.loose[-1:] if line.text.endswith(":")]
        return lead_in + plain[:_FARTHEST] + [line for line in plain if line.heading]

    def name_above(self, line: Line) -> Line | None:
        """A real name is preferred to a role, and the top of a paragraph to what is under it."""

        def merits(near: Line) -> tuple[bool, ...]:
            leads_in = near is self.lines[-1] and near.text.endswith(":")
            place = near is self.top_of_paragraph(line), near.heading, near.heading or near.opens
            return is_name(lone_name(near.text)), leads_in, *place

        named = (near for near in self._near() if lone_name(near.text))
        return max(named, key=merits, default=None)


def _start_at_name(block: Block, line: Line, first: Line) -> Start | None:
    had = {held.meaning for held in block.lines} & NAMING
    is_more = had and line.meaning not in had and not line.opens  # as a last name is
    return None if is_more else (first, line)


def _start_at_stats(block: Block, line: Line, stats: Stats) -> Start | None:
    held = block.with_stats
    if is_name(line.name):
        is_same = block.name_line and not held and line.name in block.name_line.text
        return None if is_same else (line, line)
    if line.is_guess and held and line.label != held[0].label:
        return None
    if _has_room_for(block, stats):
        return _start_under_new_name(block, line, stats)
    return _start_of_new_sheet(block, line)


def _has_room_for(block: Block, stats: Stats) -> bool:
    """Whether the stats could be more of its character's. A UPP may be spelt out as well."""
    held = {name for old in block.stats if old.is_upp == stats.is_upp for name in old.scores}
    return bool(block.name_line or block.stats) and held.isdisjoint(stats.scores)


def _start_under_new_name(block: Block, line: Line, stats: Stats) -> Start | None:
    above = block.name_above(line)
    differs = all(stats.scores.items() - old.scores.items() for old in block.stats)
    return (above, above) if above and above.opens and block.has_skills and differs else None


def _start_of_new_sheet(block: Block, line: Line) -> Start | None:
    above = block.name_above(line)
    if above and (not line.name or is_name(lone_name(above.text))):
        return above, above
    if line.name:
        return line, line
    top = block.top_of_paragraph(line)
    if top and all(old.number < top.number for old in block.with_stats):
        return top, None
    return (line, None) if block.has_skills or not block.with_stats else None


def _start_without_stats(block: Block, line: Line) -> Start | None:
    """Start at a name with no UPP yet. Any skills after it are not for the character before."""
    if block.name_line and not block.has_sheet:
        return None
    is_like = line.is_like_a_character
    is_under_name = line.has_skills or line.meaning == "vocation" or (is_like and not line.opens)
    if is_under_name and (above := block.name_above(line)) and _names_another(block, above, line):
        return above, above
    return (line, line) if is_like else None


def _names_another(block: Block, above: Line, line: Line) -> bool:
    if not is_name(name := lone_name(above.text)):
        return False
    if " " not in name:
        return above.opens and block.has_skills
    is_next = line.meaning == "skills" or (above is block.lines[-1] and above.text == name)
    return above.opens or (block.has_skills and is_next)


def blocks_in(lines: Iterable[Line], block: Block) -> Iterator[Block]:
    names_come_late = None  # after other labels; this goes by the first character
    for line in lines:
        if line.meaning in NAMING and line.value:
            top = block.top_of_paragraph(line) or line
            if names_come_late is None:
                names_come_late = bool(top is not line and top.value)
            start = _start_at_name(block, line, top if names_come_late else line)
        elif line.stats:
            start = _start_at_stats(block, line, line.stats)
        else:
            start = _start_without_stats(block, line)
        if start:
            done, block = block.cut_at(*start)
            yield done
        block.add(line)
    yield block
