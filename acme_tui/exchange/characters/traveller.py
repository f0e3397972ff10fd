"""Characters as Traveller text: a name, a UPP and skills, with labels or without."""

import re
from collections.abc import Iterable
from itertools import pairwise

from acme_tui.campaign.saved.persona import FIELDS, Persona, heading_of
from acme_tui.exchange.characters.blocks import Block, blocks_in
from acme_tui.exchange.characters.character import Character
from acme_tui.exchange.characters.imported import Imported
from acme_tui.exchange.characters.leftovers import is_prose, without_death_mark
from acme_tui.exchange.characters.lines import Line, lines_in
from acme_tui.exchange.characters.names import name_in
from acme_tui.exchange.characters.skill_lists import skills_in
from acme_tui.exchange.characters.upps import Stats, stats_in
from acme_tui.exchange.characters.vocabulary import SHEET
from acme_tui.parsing.sheets import show_field
from acme_tui.rules import limits
from acme_tui.rules.skills import CLASSIC_KEYS, skill_key
from acme_tui.rules.words import bare

_REMARK = re.compile(r" - (?=[a-z])| (?=\([^()]*\)$)|, (?=[a-z])")
_NO_HEADING = Line(0, "", opens=False)


def _take_stats(character: Character, line: Line, stats: Stats, is_name_line: bool) -> None:
    name = line.name if is_name_line else ""
    before, after = " ".join(stats.before.split()), stats.after
    if name and name not in before:
        after = after.replace(name, "", 1)
    character.take_stats(stats)
    character.take_all([("Name", name), ("NPC", "yes" if line.meaning == "npc" else "")])
    character.take_text(before.replace(name, "", 1), "before the UPP")
    character.take_text(after, "after the UPP")


def _take_labelled(character: Character, line: Line, place: str) -> None:
    value = line.value.strip()
    if line.meaning not in ("notes", "journal") and re.fullmatch(r'".*"', value):
        value = value[1:-1]
    elif line.meaning == "name":
        value, is_dead = without_death_mark(value)
        value, *remark = _REMARK.split(value, maxsplit=1)
        character.mark_dead(is_dead)
        character.keep("".join(remark), place)
    character.take(line.label, value)


def _is_told(line: Line) -> bool:
    """Whether it is prose, or a sentence with figures that look like scores."""
    rest = skills_in(line.text)[1]
    return is_prose(rest) or bool(line.text.endswith(".") and stats_in(rest))


def _take_loose(character: Character, line: Line, place: str, heading: Line) -> None:
    """Read a line with no known label by the heading that it is under."""
    section, skills = heading.meaning, skills_in(line.text)[0]
    if section in ("story", "notes"):  # where `Learned Pilot-1` is not the final level
        character.keep(line.text)
    elif line.label and not (line.has_skills or section == "skills"):
        _take_labelled(character, line, place)
    elif _is_told(line):
        character.keep(line.text, place)
    elif section in ("gear", "benefits") and not (skills or line.text.endswith(".")):
        character.take(heading.label, line.text[: limits.NAME])
    else:
        character.take_skills(line.text, place, labelled=section == "skills")


def _rejoined(lines: list[Line]) -> list[Line]:
    """Put together a skill whose name wraps from one line to the next."""
    for line, following in pairwise(lines):
        end = re.search(r", ([A-Za-z' ]{1,20})$", line.text)
        if end and _finishes_skill(following.text, end[1]):
            following.text = f"{end[1]} {following.text}"
            line.text, line.value = line.text.removesuffix(end[1]), line.value.removesuffix(end[1])
            if line.stats:
                line.stats.after = line.stats.after.removesuffix(end[1])
    return lines


def _finishes_skill(text: str, begun: str) -> bool:
    """Whether the text opens with the specialty of that skill, or the rest of its name."""
    if re.match(r"\([^()]+\) ?-?\d", text):
        return True
    skills = skills_in(text, labelled=True)[0]
    return bool(skills) and skill_key(f"{begun} {skills[0][0]}") in CLASSIC_KEYS


def _goes_on_below(line: Line) -> bool:
    return not line.value or line.text.endswith(",")


def _ends_section(line: Line, heading: Line, last: Line) -> bool:
    ends_list = heading.meaning == "skills" and line.opens and last is not heading
    return bool(line.heading or line.meaning in SHEET or ends_list or line.sure_stats)


def _take_lines(character: Character, block: Block, imported: Imported) -> None:
    heading = last = _NO_HEADING
    for at, line in enumerate(_rejoined(block.lines), 1):
        place = f"line {at}"
        character.mark_dead(line.is_dead)
        if _ends_section(line, heading, last):
            heading = _NO_HEADING
        if stats := line.sure_stats:
            _take_stats(character, line, stats, line is block.name_line)
        elif bare(place) in imported.pointed:
            character.take_text(line.text, place)
        elif line.meaning == "dead" and not line.value:  # a heading, for those under it
            why = f"Line {line.number} may mark the next characters as dead"
            imported.leave_out(why, line.text)
        elif line.meaning:
            _take_labelled(character, line, place)
            if _goes_on_below(line):
                heading = line
        elif line is block.name_line:
            name, rest = name_in(line.text)
            character.take("Name", name)
            character.take_text(rest, "after the name")
        else:
            _take_loose(character, line, place, heading)
        last = line


def _is_character(block: Block, imported: Imported) -> bool:
    if any(line.stats for line in block.lines):
        return True
    has_vocation = any(line.meaning == "vocation" for line in block.lines)
    is_sure = has_vocation or "name" in imported.pointed.values()
    return bool(block.name_line and (block.name_line.meaning or is_sure))


def _leave_out(block: Block, imported: Imported) -> None:
    if block.name_line and block.lines:
        why = f"Line {block.name_line.number} looks like a character but has no UPP"
        imported.leave_out(why, block.text)
        if not imported.sheets:
            imported.offer("line 1", block.lines[0].text)
    for line in block.lines:
        if line.value and not line.meaning:
            imported.offer(line.label, line.value)
        if not block.name_line and (line.value or line.meaning not in ("people", "section", "npc")):
            imported.leave_out(f"Line {line.number} belongs to no character", line.text)


def read(text: str, imported: Imported, first: Character | None = None) -> None:
    """Import the characters in the text, which may begin by telling more of the `first`."""
    named = Line(0, "", opens=True, meaning="name") if first else None
    for block in blocks_in(lines_in(text, imported), Block(named)):
        if _is_character(block, imported):
            start = block.name_line or block.lines[0]
            character = first or Character(imported, f"Line {start.number}")
            _take_lines(character, block, imported)
            character.finish()
        else:
            _leave_out(block, imported)
        first = None


def write(personas: Iterable[Persona]) -> str:
    return "\n".join(map(_written, personas))


def _heading(persona: Persona) -> str:
    """The name and the UPP, in the plainest form that reads back as it was meant."""
    upp = f"UPP: {persona.upp or 'none'}"
    for heading in (f"{persona.name}    {persona.upp}", f"Name: {persona.name}\n{upp}"):
        read(heading, back := Imported())
        found = [(sheet["name"], sheet.get("upp")) for sheet in back.sheets]
        if found == [(persona.name, persona.upp)]:
            return heading
    return f'Name: "{persona.name}"\n{upp}'


def _written(persona: Persona) -> str:
    lines = [_heading(persona)]
    blank = Persona(
        persona.id, persona.name, upp=persona.upp, notes=persona.notes, journal=persona.journal
    )
    for name in FIELDS:
        # Or reading back would start EXPS at the Level's threshold, and take expertise for skills.
        is_needed = {"exps": persona.level > 1, "skills": persona.expertise}.get(name)
        if is_needed or getattr(persona, name) != getattr(blank, name):
            lines.append(f"{heading_of(name)}: {show_field(getattr(persona, name))}".rstrip())
    lines += [f"Notes: {line}" for line in persona.notes.splitlines()]
    lines += [f"Journal: {line}" for line in persona.journal.splitlines()]
    return "".join(f"{line}\n" for line in lines)
