"""The one way from labelled values and loose text to a persona, whatever kind of file held them.

Each piece is used, or kept in the notes. What is kept is warned of, unless it is plainly trivia.
"""

import re
from collections.abc import Iterable

from acme_tui.campaign.saved.persona import FIELDS, Fields, read_fields
from acme_tui.exchange.characters import values
from acme_tui.exchange.characters.belongings import belongings_in
from acme_tui.exchange.characters.imported import Imported
from acme_tui.exchange.characters.leftovers import (
    deaths_in,
    figures_in,
    only_trivia,
    unsaid,
    without_death_mark,
)
from acme_tui.exchange.characters.names import is_name, is_role
from acme_tui.exchange.characters.skill_lists import skills_in
from acme_tui.exchange.characters.upps import Stats, stats_in, stats_under
from acme_tui.exchange.characters.values import as_words
from acme_tui.exchange.characters.vocabulary import NAMING, SHEET
from acme_tui.parsing.text import has_writing
from acme_tui.rules import limits
from acme_tui.rules.characteristics import NAMES, upp
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.skills import is_published, skill_key
from acme_tui.rules.words import bare

_MISSING = re.compile(r"(?i)n/?a|null|nan|[-—~]")
_CELL_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,9}[!?])")
_ADJUSTMENT = re.compile(r"[+>→/(= -]*1?\d\)?")  # as after `Str 7` in `Str 7 -> 8`
_NUMBERS = ("upp", *NAMES, "level", "competency", "exps")
_UNDERSTOOD = ("story", "trivia", "dead", "alive", "status")  # though they go to the notes
_AS_TYPED = {
    **dict.fromkeys(("wounds", "interests", "expertise"), values.skills_text),
    **dict.fromkeys(("gear", "benefits"), values.things_text),
    "toys": values.toys_text,
}


class Character:
    def __init__(self, imported: Imported, where: str, *, quietly: bool = False) -> None:
        """`quietly` is for a program's records, whose spare fields are no surprise."""
        self._imported, self._where, self._quietly = imported, where, quietly
        self._typed: dict[str, str] = {}
        self._scores: dict[str, int] = {}
        self._skills: dict[str, tuple[str, int]] = {}
        self._seen: set[str] = set()  # the meanings of its labels
        self._unplaced: list[tuple[str, object]] = []
        self._notes: list[str] = []
        self._plain: list[str] = []  # where cash and gear may be: the notes that tell no story
        self._warnings: list[str] = []  # each follows the name
        self._is_dead = False

    def take_all(self, pairs: Iterable[tuple[str, object]]) -> None:
        """Take plain values first, since the first value for a field stands."""
        for label, value in sorted(
            values.with_levels_joined(pairs), key=lambda pair: isinstance(pair[1], dict)
        ):
            self.take(label, value)

    def take(self, label: str, value: object, meaning: str = "") -> None:
        meaning = meaning or self._imported.meaning(label)
        text = _AS_TYPED.get(meaning, as_words)(value)
        self._seen.add(meaning)
        if not text or meaning == "idle":
            return
        if bare(label) in self._imported.pointed:
            self._imported.offer(label, text, meaning)
        is_missing = _MISSING.fullmatch(text) and meaning not in ("name", "notes")
        if _CELL_ERROR.fullmatch(text) or (is_missing and meaning in _NUMBERS):
            self._warnings.append(f": {label} is {text}, so it was not set.")
        elif not is_missing:
            self._sort(label, meaning, value, text)

    def _sort(self, label: str, meaning: str, value: object, text: str) -> None:
        if isinstance(value, dict) and meaning in ("section", "name"):
            self.take_all(value.items())
        elif meaning in ("upp", *NAMES):
            self._take_characteristics(label, meaning, value)
        elif meaning == "skills":
            self.take_skills(values.skills_under(label, value), label, labelled=True)
        elif meaning in ("notes", "journal"):
            self._typed[meaning] = f"{self._typed.get(meaning, '')}\n{text}".lstrip("\n")
        elif meaning in ("cash", "gear", "benefits"):
            self._notes.append(f"{label}: {text}")
            self._plain.append(f"{meaning}: {text}")
        elif meaning in (*FIELDS, *NAMING) and not (meaning == "player" and value != text):
            self._take_field(label, meaning, text)
        else:
            self._take_status(meaning, text.lower())
            self._notes.append(f"{label}: {text}")
            self._unplaced.append((label, value))

    def _take_field(self, label: str, meaning: str, text: str) -> None:
        unmarked, is_marked = without_death_mark(text)
        if is_marked and unmarked and meaning in NAMING:
            self.mark_dead(True)
            text = unmarked
        if self._typed.setdefault(meaning, text) != text:
            self._doubt(f"{label}: {text}", f"differs from {quoted(self._typed[meaning])}")

    def _take_status(self, meaning: str, text: str) -> None:
        is_no = text in ("no", "n", "false", "0", "none")
        self.mark_dead((meaning, is_no) in (("dead", False), ("alive", True)))
        if meaning == "status":
            self.mark_dead(without_death_mark(f"({text})")[1])
            if text == "npc":
                self._typed["npc"] = "yes"

    def mark_dead(self, is_dead: bool) -> None:
        if is_dead and not self._is_dead:
            self._is_dead = True
            self._warnings.append(" is marked as dead, and comes in as retired.")

    def _take_characteristics(self, label: str, meaning: str, value: object) -> None:
        pairs, text = list(values.pairs_in(value)), as_words(value)
        is_named = "" not in dict(pairs)
        if meaning == "upp" and is_named and values.scores_of(value)[:1] in ([], [text]):
            self.take_all(value.items() if isinstance(value, dict) else pairs)
        elif self._take_figures(label, meaning, value) or text.lower() == "none":
            return
        elif " " in text and not re.search(r"\d", text):  # such as an education, told in words
            self.take(label, value, "other")
        else:
            self._doubt(f"{label}: {text}", f"is not a {'UPP' if meaning == 'upp' else 'score'}")

    def _take_figures(self, label: str, meaning: str, value: object) -> bool:
        """Take a UPP, or one score and any damage to it. False if the value is neither."""
        figure, *others = values.scores_of(value) or [as_words(value)]
        stats = stats_under(meaning, figure)
        if not stats or (meaning != "upp" and stats.after):
            return False
        self.take_stats(stats)
        self.take_text(stats.after, f"after {label}")
        if lost := values.damage_in(value):
            self._typed["wounds"] = f"{self._typed.get('wounds', '')} {meaning}-{lost}"
        elif set(others) - {figure}:
            self._doubt(f"{label}: {as_words(value)}", f"was read as {figure}")
        return True

    def take_stats(self, stats: Stats) -> None:
        for name, score in stats.scores.items():
            if (held := self._scores.setdefault(name, score)) != score:
                self._doubt(f"{name} {score}", f"differs from the {held} that was used")
        if stats.seventh:
            self._doubt(f"After the UPP: {stats.seventh}", "is perhaps Psi")

    def take_skills(self, text: str, place: str, *, labelled: bool = False) -> None:
        skills, rest = skills_in(text, labelled=labelled)
        for name, level in skills:
            if self._skills.setdefault(skill_key(name), (name, level))[1] != level:
                self._doubt(f"{name}-{level}", "is listed at another level too")
        if labelled and not only_trivia(rest):
            self._notes.append(rest)
            self._warnings.append(f": no skill with a level in {rest[:200]}. Kept in the notes.")
        else:
            self.keep(rest, place)

    def take_text(self, text: str, place: str) -> None:
        """Text with no label, which goes by its `place` among the character's lines."""
        if bare(place) in self._imported.pointed:
            self.take(place, text.strip(" ,;:-|\t"))
        elif (again := stats_in(text)) and again.scores.items() <= self._scores.items():
            self.take_skills(f"{again.before} {again.after}", place)
        else:
            self.take_skills(text, place)

    def keep(self, text: str, place: str = "") -> None:
        """Put it in the notes. With no `place` it is part of a story, and is not warned of."""
        is_adjustment = _ADJUSTMENT.fullmatch(text.strip(" ,;:|"))
        text = " ".join(text.split()).strip(" ,;:|-")
        if has_writing(text):
            self._notes.append(text)
            if place:
                self._plain.append(text)
        if place and (is_adjustment or not (only_trivia(text) or is_role(text))):
            self._imported.offer(place, text)
            self._warnings.append(f": not understood, and kept in the notes: {quoted(text)}")

    def _doubt(self, text: str, why: str) -> None:
        self._notes.append(text)
        self._warnings.append(f": {quoted(text)} {why}, and is kept in the notes.")

    def _guess(self, label: str, value: object) -> str:
        """What is under an unknown label, by its look, if the sheet has no such thing yet."""
        held = self._held(label)
        if inner := self._imported.meanings_in(value) & (SHEET | NAMING):
            return "" if inner & held else "section"
        look = self._imported.look(label, value)
        return "" if look in held else look

    def _held(self, label: str) -> set[str]:
        """What the sheet has already. A label that speaks of skills may still add to them."""
        held = {*self._typed, *self._scores}
        if held & NAMING:
            held.add("name")
        if self._scores:
            held.add("upp")
        if self._skills and "skill" not in label.lower():
            held.add("skills")
        return held

    def _place(self, label: str, value: object) -> None:
        """Take a value with an unknown label by its look, or else list it as not understood."""
        meaning, text = self._imported.meaning(label), as_words(value)
        is_unknown = meaning in ("", "section")  # since its value is no section
        if is_unknown and is_published(label) and re.fullmatch(r"[0-5](?:\.0+)?", text):
            self._notes.remove(f"{label}: {text}")
            self.take(label, value, "skills")
        elif self._quietly:
            return
        elif is_unknown and (guess := self._guess(label, value)):
            self._notes.remove(f"{label}: {text}")
            self._imported.offer(label, text, guess)
            self.take(label, value, guess)
        elif meaning not in _UNDERSTOOD:
            self._imported.offer(label, text)
            self._imported.unknown[label] = None

    def _place_the_rest(self, key: str) -> None:
        if is_name(key) and not self._typed.keys() & NAMING:
            self._typed["name"] = key
        for label, value in self._unplaced:  # which a guess can add to
            self._place(label, value)
        # In EXP, expertise is a field of its own. Elsewhere it is one more word for skills.
        is_exp = self._seen & {"skills", "vocation", "interests", "competency", "exps"}
        is_traveller = self._scores and not (is_exp or "expertise" in self._imported.pointed)
        if "expertise" in self._typed and is_traveller:
            self._imported.offer("expertise", self._typed["expertise"], "skills")
            self.take("expertise", self._typed.pop("expertise"), "skills")

    def _join_name(self, key: str) -> None:
        name = self._typed.pop("name", "")
        first, last = self._typed.pop("first name", ""), self._typed.pop("last name", "")
        parts = ("" if first in name else first, name, "" if last in name else last)
        self._typed["name"] = " ".join(filter(None, parts)) or key

    def _join_scores(self) -> None:
        """Six make a UPP. Fewer go to the notes, with any wounds."""
        lacking = [name for name in NAMES if name not in self._scores]
        if not lacking:
            self._typed["upp"] = upp(self._scores)
            return
        partial = [f"{name}: {score}" for name, score in self._scores.items()]
        if "wounds" in self._typed:
            partial.append(f"Wounds: {self._typed.pop('wounds')}")
        self._notes += partial
        if partial and "vocation" not in self._typed:
            self._warnings.append(f" has no UPP, for want of {', '.join(lacking)}.")

    def _sheet(self, key: str) -> Fields:
        """Read the fields. One that cannot be read goes to the notes, and the rest are kept."""
        typed, sheet = self._typed, Fields()
        self._join_name(key)
        typed["skills"] = ", ".join(f"{name}-{level}" for name, level in self._skills.values())
        if self._is_dead:
            typed["retired"] = "yes"
        self._join_scores()
        for field, text in typed.items():
            if field == "notes" or not text.strip():
                continue
            try:
                sheet |= read_fields({field: text})
            except Refusal as refusal:
                self._notes.append(f"{field}: {text}")
                self._warnings.append(f": {refusal} Kept in the notes.")
        return sheet

    def _warn_of_the_rest(self) -> None:
        levels = {key: level for key, (_, level) in self._skills.items()}
        missed = figures_in("\n".join(self._notes), self._scores, levels)
        if not (self._is_dead or self._seen & {"dead", "alive"} or "retired" in self._typed):
            missed += deaths_in("\n".join([self._typed.get("notes", ""), *self._notes]))
        if missed := unsaid(missed, " ".join(self._warnings)):
            self._warnings.append(f": in the notes, but not on the sheet: {', '.join(missed)}.")
        if not (self._seen & SHEET or self._skills or self._scores):
            self._warnings.append(" has a name, and nothing else of a sheet.")

    def _notes_that_fit(self) -> str:
        notes = "\n".join(filter(None, [self._typed.get("notes"), *self._notes]))
        if len(notes) > limits.NOTE:
            self._warnings.append(f": the notes were cut to {limits.NOTE:,} characters.")
        return notes[: limits.NOTE]

    def finish(self, key: str = "") -> None:
        """Adds it to the import. `key` is what it was listed under, which may be its name."""
        self._place_the_rest(key)
        sheet = self._sheet(key)
        if "name" not in sheet:
            typed = (text for text in self._typed.values() if text != "yes")
            lost = "\n".join(filter(None, [*typed, *self._notes]))
            self._imported.leave_out_nameless(self._where, lost)
            return
        self._warn_of_the_rest()
        if sheet["name"] == key and not is_name(key):
            self._warnings.append(" has no name but the key that it is listed under.")
        if notes := self._notes_that_fit():
            sheet |= read_fields({"notes": notes})
        self._imported.warnings += [sheet["name"] + warning for warning in self._warnings]
        self._imported.add(sheet, belongings_in(self._plain))
