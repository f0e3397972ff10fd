"""Characters as classic Traveller text: a line with a name and a UPP, and skills on it or on the
lines after.
"""

import re
from collections.abc import Iterable

from msgspec import Struct

from acme_tui.campaign.saved.persona import FIELDS, Persona, heading_of
from acme_tui.exchange.characters.belongings import is_belongings_label
from acme_tui.exchange.characters.imported import Imported, field_for
from acme_tui.exchange.characters.lines import (
    GEAR_LABELS,
    STORY_LABELS,
    is_title,
    is_trivia_label,
    looks_like_character,
    name_in,
    only_trivia,
    skills_in,
    upp_in,
    without_death_mark,
)
from acme_tui.exchange.characters.name_lines import (
    SECTION_TITLES,
    lone_name,
    name_after,
    name_lines,
    scores_in,
    with_upp_for_scores,
    without_scores,
)
from acme_tui.parsing.numbers import DASHES
from acme_tui.parsing.sheets import show_field
from acme_tui.rules import limits
from acme_tui.rules.characteristics import EXTENDED_HEX, NAMES
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.skills import CLASSIC_KEYS, skill_key
from acme_tui.rules.words import bare

_LABEL = re.compile(r"([^\W\d][\w ]{0,30}) ?:\s*(.*)")
_PROSE = ("Notes:", "Journal:")  # kept as written, however long


class _Character(Struct):
    line: int
    typed: dict[str, str]
    skills: dict[str, tuple[str, int]] = {}
    scores: dict[str, str] = {}
    notes: list[str] = []
    plain: list[str] = []  # the notes that are no part of a story
    puzzling: list[str] = []
    in_story: bool = False  # where `Learned Pilot-1` is narration, not the final level
    in_gear: bool = False  # under a heading such as `Equipment:`, with a thing on each line

    def keep(self, text: str, *, understood: bool) -> None:
        if text := " ".join(text.split()).strip(" ,;"):
            self.notes.append(text)
            label = _LABEL.fullmatch(text)
            is_owned = bool(label and is_belongings_label(label[1]))
            if is_owned or not self.in_story:
                self.plain.append(text)
            if not understood and not only_trivia(text):
                self.puzzling.append(text)

    def take_skills(self, text: str, *, labelled: bool = False) -> None:
        skills, rest = skills_in(text, labelled=labelled)
        if skills and self.puzzling and self.puzzling[-1] == self.notes[-1]:
            rejoined = f"{self.puzzling[-1]} {skills[0][0]}"
            if skill_key(rejoined) in CLASSIC_KEYS:  # wrapped in the middle of a name
                skills[0] = (rejoined, skills[0][1])
                del self.puzzling[-1], self.notes[-1]
        for name, level in skills:
            if self.skills.setdefault(skill_key(name), (name, level))[1] != level:
                self.keep(f"{name}-{level}", understood=False)
        self.keep(rest, understood=False)


class _Reader:
    def __init__(self, imported: Imported, name_lines: set[int]) -> None:
        self.imported, self._name_lines = imported, name_lines
        self.current: _Character | None = None
        self._read_since_start = 0

    def start(self, number: int, **typed: str) -> _Character:
        self.close()
        self.current, self._read_since_start = _Character(number, typed), 0
        return self.current

    def close(self) -> None:
        character, self.current = self.current, None
        if character is None:
            return
        typed, where = character.typed, f"Line {character.line}"
        if len(character.scores) == len(NAMES):
            typed.setdefault("upp", "".join(character.scores[name] for name in NAMES))
        elif "upp" not in typed:
            for name, digit in character.scores.items():
                character.keep(f"{name} {EXTENDED_HEX.index(digit)}", understood=False)
        listed = dict(zip(NAMES, typed.get("upp", "").replace("-", "").upper(), strict=False))
        if differing := [
            name for name, digit in character.scores.items() if listed.get(name, digit) != digit
        ]:
            self.imported.warnings.append(
                f"{where}: {', '.join(differing)} differs from the UPP, which was used."
            )
        typed["skills"] = ", ".join(f"{name}-{level}" for name, level in character.skills.values())
        self.imported.add(where, typed, character.notes, character.plain)
        self.imported.warnings += [
            f"{typed.get('name') or where}: not understood, and kept in the notes: {quoted(text)}"
            for text in character.puzzling
        ]

    def read_line(self, number: int, line: str, next_line: str) -> None:
        self._read_since_start += len(line)
        if self._read_since_start > limits.BETWEEN_CHARACTERS:
            raise Refusal(
                f"By line {number}, over {limits.BETWEEN_CHARACTERS:,} letters have gone "
                "by with no new name and UPP. Cut out what is not characters."
            )
        label = _LABEL.fullmatch(line)
        heading = field_for(label[1]) if label else None
        in_story = bool(self.current and self.current.in_story)
        may_hold_upp = heading in (None, "npc") or (
            heading == "name" and not next_line.upper().startswith("UPP")
        )
        narrated = self._is_trivia(label) or (in_story and line.endswith("."))
        told = label[2] if label and heading else line
        if may_hold_upp and not narrated and (upp := upp_in(told)):
            self._upp_line(number, told, *upp).typed.update(
                {"npc": "yes"} if heading == "npc" else {}
            )
        elif label and heading == "name":
            self.start(number, name=label[2])
        elif label and heading and self.current:
            self._labelled(number, heading, label[2])
        elif number in self._name_lines and (lone := lone_name(line)):
            self.start(number, name=lone[0]).keep(lone[1], understood=False)
        elif looks_like_character(line, in_story=in_story) and not self._awaits_upp:
            self.close()  # or its skills would go to the character above
            self.imported.warnings.append(
                f"Line {number} looks like a character but has no UPP: {quoted(line)}"
            )
        elif self.current is None:
            self.imported.warnings.append(
                f"Line {number} belongs to no character, and was left out: {quoted(line)}"
            )
        else:
            self._detail(self.current, line, label)

    @property
    def _awaits_upp(self) -> bool:
        current = self.current
        if current is None or current.line not in self._name_lines:
            return False
        return not (current.scores or "upp" in current.typed)

    def mark_dead(self, number: int, line: str) -> None:
        """A mark counts on the line that names a character, or that has its UPP."""
        if self.current and (self.current.line == number or upp_in(line)):
            self.current.typed["retired"] = "yes"
            name = self.current.typed.get("name")
            self.imported.warnings.append(f"{name} is marked as dead, and comes in as retired.")

    @staticmethod
    def _is_trivia(label: re.Match[str] | None) -> bool:
        return bool(label and is_trivia_label(label[1]))

    def _upp_line(self, number: int, line: str, upp: str, start: int, end: int) -> _Character:
        name, between = name_in(line[:start])
        rest = line[end:]
        character = self.current
        if not name and (after := name_after(rest)):
            name, rest = after, rest.partition(after)[2]
        if character and "upp" not in character.typed and not character.skills and is_title(name):
            character.keep(name, understood=True)
        elif name or character is None or "upp" in character.typed:
            character = self.start(number, name=name)
        seventh = re.search(r"\w{3}(-\w\w?)$", line[start:end])
        character.typed["upp"] = upp + (seventh[1] if seventh else "")
        character.keep(between, understood=False)
        character.take_skills(rest)
        return character

    def _labelled(self, number: int, heading: str, text: str) -> None:
        character = self.current
        assert character
        character.in_story = character.in_gear = False
        if heading == "skills":
            character.take_skills(text, labelled=True)
        elif heading == "notes":
            character.notes.append(text)
        elif heading == "journal":
            character.typed[heading] = f"{character.typed.get(heading, '')}\n{text}"
        elif heading == "upp" and (upp := upp_in(f"UPP {text}")):
            self._upp_line(number, f"UPP {text}", *upp)
        elif heading == "upp" and scores_in(text):
            self._detail(character, text, None)
        elif (heading, bare(text)) != ("upp", "none"):
            character.typed[heading] = text

    def _detail(self, character: _Character, line: str, label: re.Match[str] | None) -> None:
        scores, under_gear = scores_in(line), character.in_gear
        character.in_gear = bare(line) in GEAR_LABELS
        if under_gear and not (label or scores or character.in_gear) and _is_a_thing(line):
            character.in_gear = True
            character.keep(f"Equipment: {line.lstrip('-*•· ')}", understood=True)
        elif bare(line) == "skills":
            character.in_story = False
        elif self._is_trivia(label) or character.in_story:
            character.in_story |= bool(label and bare(label[1]) in STORY_LABELS and not label[2])
            character.keep(line, understood=True)
        elif scores and (len(scores) > 2 or not without_scores(line)):
            character.scores |= scores
            character.take_skills(without_scores(line))
        elif character.in_gear:
            character.keep(line, understood=True)
        elif bare(line) not in SECTION_TITLES:
            character.take_skills(line)


def _is_a_thing(line: str) -> bool:
    is_heading = bare(line) in ("skills", *SECTION_TITLES, *STORY_LABELS)
    return not (is_heading or line.endswith(".") or len(line) > limits.NAME or skills_in(line)[0])


def read(text: str, imported: Imported) -> Imported:
    lines = [
        (number, line.strip())
        for number, line in enumerate(text.split("\n"), 1)
        if any(map(str.isalnum, line))
    ]
    for number, line in lines:
        if len(line) > limits.LINE and not line.startswith(_PROSE):
            raise Refusal(
                f"Line {number} is {len(line):,} characters long. The limit is {limits.LINE:,}."
            )
    letters = sum(len(line) for _, line in lines if not line.startswith(_PROSE))
    limits.within("The number of letters, apart from notes,", letters, 0, limits.MARKUP)
    plain, dead = [], set()
    for number, line in lines:
        line = line.translate(DASHES).replace("\xa0", " ").removeprefix("> ")
        if not line.startswith(_PROSE):
            unmarked, is_dead = without_death_mark(line)
            if is_dead and (upp_in(unmarked) or lone_name(unmarked)):
                line = unmarked
                dead.add(number)
            line = with_upp_for_scores(line)
        plain.append((number, line))
    reader = _Reader(imported, name_lines(plain))
    for (number, line), (_, following) in zip(plain, [*plain[1:], (0, "")], strict=False):
        reader.read_line(number, line, following)
        if number in dead:
            reader.mark_dead(number, line)
    reader.close()
    return reader.imported


def write(personas: Iterable[Persona]) -> str:
    return "\n".join(map(_written, personas))


def _written(persona: Persona) -> str:
    classic = f"{persona.name}    {persona.upp}"
    upp = upp_in(classic)
    if (
        upp
        and upp[0] == persona.upp
        and ":" not in classic
        and name_in(classic[: upp[1]]) == (persona.name, "")
    ):
        lines = [classic]
    else:
        lines = [f"Name: {persona.name}", f"UPP: {persona.upp or 'none'}"]
    blank = Persona(
        persona.id, persona.name, upp=persona.upp, notes=persona.notes, journal=persona.journal
    )
    for name in FIELDS:
        # EXPS are spelt out with a Level, or reading back would start them at its threshold.
        if getattr(persona, name) != getattr(blank, name) or (name == "exps" and persona.level > 1):
            lines.append(f"{heading_of(name)}: {show_field(getattr(persona, name))}")
    lines += [f"Notes: {line}" for line in persona.notes.splitlines()]
    lines += [f"Journal: {line}" for line in persona.journal.splitlines()]
    return "".join(f"{line}\n" for line in lines)
