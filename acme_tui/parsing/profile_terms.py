"""What follows a profile's TN: assets, qualifiers, DMs and notes, in any order and loosely
punctuated.
"""

import re
from collections.abc import Callable
from itertools import filterfalse

from msgspec import Struct

from acme_tui.parsing.numbers import DASHES
from acme_tui.parsing.task_times import TIME_LIKE, task_time
from acme_tui.parsing.text import one_line
from acme_tui.parsing.unplayed import OTHER_RULE
from acme_tui.rules import limits
from acme_tui.rules.characteristics import characteristic
from acme_tui.rules.profile import DM, QUALIFIERS
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.skills import CLASSIC, likely_meant, parent_of, skill_key
from acme_tui.rules.task_time import TaskTime
from acme_tui.rules.words import bare

INSIST = "!"  # after a skill's name: spelt as meant

_QUALIFIERS = {
    **{bare(word): word for word in QUALIFIERS},
    "unskilled": "unskilled OK",
    "unskilledokay": "unskilled OK",
}
_OTHER_QUALIFIERS = (
    "fateful",
    "confrontation",
    "teamwork",
    "instant",
    "absolute",
    "cautious",
    "opposed",
)
TIME_INCREMENT = re.compile(
    r"(?:\d+(?:\.\d+)?|\d*d\d*|an?|one) ?"
    r"(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|month|(?:combat )?round|turn)s?\b"
    r"|instant\b|absolute\b",
    re.IGNORECASE,
)
_DICE = re.compile(r"(?:on )?(\d{1,6})d6?", re.IGNORECASE)
_DM_FIRST = re.compile(r"(?:dm ?)?([+-]) ?(\d{1,6})(?: ?dm)?(?: (.*))?", re.IGNORECASE)
_DM_LAST = re.compile(r"(.*\S) (?:dm ?)?([+-])(\d{1,6})", re.IGNORECASE)
_CLAUSE = re.compile(r"(?:to|for|if|with) ", re.IGNORECASE)  # `Throw 8+ to land`
GOVERNS = "(?:for|with|without|against|of|if)"  # as in `+1 for Pilot`, which is one DM
_BRACKET_OR_BREAK = re.compile(r"(\([^)]*\)?|[;,)\[\]])")
_LONGEST_PHRASE = 4


class Terms(Struct):
    """Everything after the TN, sorted as it is met."""

    is_skill: Callable[[str], bool]
    assets: list[tuple[str, ...]] = []
    qualifiers: set[str] = set()
    dms: list[DM] = []
    notes: list[str] = []
    insisted: set[str] = set()
    dice: int = 2
    time: TaskTime | None = None

    def is_asset(self, item: str) -> bool:
        return all(characteristic(name) or self.is_skill(name) for name in _choices(item))

    def recognises(self, item: str) -> bool:
        return self.is_asset(item) or _is_qualifier(item)

    def take(self, item: str, *, else_skill: bool) -> None:
        """Sort one item. An unknown name is a note, or with `else_skill` a skill."""
        item = " ".join(item.split()).strip(". ")
        if item.translate(DASHES).lower() in ("", "-", "none", "or better", "or more"):
            return
        if dice := _DICE.fullmatch(item):
            self.dice = limits.within("The number of dice", int(dice[1]), 1, limits.TASK_DICE)
        elif time := task_time(item):
            self.time = time
        elif TIME_LIKE.fullmatch(item) or (_is_other_rule(item) and not self.is_skill(item)):
            self.notes.append(item)
        elif re.search(r"\b\d+\+(?!\d)", item):
            raise _misplaced_tn(item)
        elif bare(item) in _QUALIFIERS:
            self.qualifiers.add(_QUALIFIERS[bare(item)])
        else:
            self._take_words(item, else_skill)

    def _take_words(self, item: str, else_skill: bool) -> None:
        if self.is_asset(item) or (else_skill and self._has_specialty(item)):
            self._take_asset(item)
            return
        if else_skill:
            self._refuse_level(item)
        phrases = self.phrases(item)
        if self._is_run_on(item, phrases, else_skill):
            for phrase in phrases:
                self.take(phrase, else_skill=else_skill)
        elif _is_dm(item):
            self.dms.append(read_dm(item))
        elif else_skill and _could_be_skill(item):
            self._take_asset(item)
        else:
            self.notes.append(item)

    def _refuse_level(self, item: str) -> None:
        levelled = re.fullmatch(r"(.*\S) ?-\d\d?", item.translate(DASHES))
        if levelled and self.is_skill(levelled[1]):
            raise Refusal(
                f"Leave the level out of {quoted(item)}: it comes from the sheet.",
                part=item,
                instead=levelled[1],
            )

    def _has_specialty(self, item: str) -> bool:
        parent = parent_of(item)
        return parent != item and parent[0].isalpha() and len(self.phrases(parent)) == 1

    def _is_run_on(self, item: str, phrases: list[str], among_assets: bool) -> bool:
        """Whether the item is several terms with no commas between them.

        `pilot dex` is two assets, but `Social Engineering` is one skill and `+1 good computer`
        one DM.
        """
        if len(phrases) < 2:
            return False
        others = list(filterfalse(_opens_with_dm, phrases))
        if len(others) == len(phrases) - 1 and _is_dm(item):
            return all(map(self.recognises if among_assets else _is_qualifier, others))
        plain = [phrase for phrase in phrases if bare(phrase) != "social"]
        if among_assets and any(map(_is_never_a_skill, plain)):
            return True
        return plain == phrases and all(map(self.recognises, phrases))

    def all_terms(self, text: str) -> bool:
        """Whether there is nothing here but assets and qualifiers, allowing for a slip beside a
        sure one.
        """
        phrases = [phrase for item in text.split(",") for phrase in self.phrases(item)]
        unknown = [phrase for phrase in phrases if not self.recognises(phrase)]
        slip = (
            len(unknown) == 1 < len(phrases)
            and len(unknown[0]) > 5
            and likely_meant(unknown[0], CLASSIC)
        )
        return not unknown or bool(slip)

    def _take_asset(self, item: str) -> None:
        names = []
        for name in _choices(item):
            if not name[:1].isalpha() and not re.match(r"0-?g\b", name, re.IGNORECASE):
                raise Refusal(
                    f"{quoted(name or item)} is not a skill or a characteristic. A TN goes first.",
                    part=item,
                )
            if name.endswith(INSIST):
                self.insisted.add(skill_key(name))
            names.append(
                characteristic(name)
                or limits.no_longer("A skill", name.rstrip(INSIST + " "), limits.NAME)
            )
        self.assets.append(tuple(names))
        limits.within("The number of assets", len(self.assets), 0, limits.ASSETS)
        limits.within("The number of alternatives", len(names), 0, limits.ASSETS)

    def phrases(self, text: str) -> list[str]:
        """Split words into the longest phrases that mean something; the unknown words between stay
        together.
        """
        words, found, place = text.split(), list[str](), 0
        was_known = True
        while place < len(words):
            known = self._opening_phrase(words[place : place + _LONGEST_PHRASE])
            phrase = known or words[place]
            if found and (not (known or was_known) or _joins(found[-1], phrase, bool(known))):
                found[-1] += f" {phrase}"
            else:
                found.append(phrase)
            was_known = bool(known)
            place += len(phrase.split())
        return found

    def _opening_phrase(self, words: list[str]) -> str:
        """The longest that means something, if any does."""
        for size in range(len(words), 0, -1):
            phrase = " ".join(words[:size])
            is_unbroken = size == 1 or all(map(bare, words[:size])) or _is_time(phrase)
            if is_unbroken and self._is_phrase(phrase, size):
                return phrase
        return ""

    def _is_phrase(self, phrase: str, size: int) -> bool:
        has_no_label = size == 1 or (size == 2 and phrase.lower().startswith("dm "))
        return bool(
            characteristic(phrase)
            or self.is_skill(phrase)
            or bare(phrase) in _QUALIFIERS
            or (has_no_label and _opens_with_dm(phrase))
            or _DICE.fullmatch(phrase)
            or _is_time(phrase)
            or _is_other_rule(phrase)
        )


def _is_time(item: str) -> bool:
    return bool(TIME_LIKE.fullmatch(item) or task_time(item))


def _is_other_rule(item: str) -> bool:
    return bool(OTHER_RULE.fullmatch(item)) or bare(item) in _OTHER_QUALIFIERS


def _is_qualifier(item: str) -> bool:
    return bool(
        bare(item) in _QUALIFIERS
        or _DICE.fullmatch(item)
        or _is_time(item)
        or _is_other_rule(item)
        or _opens_with_dm(item)
    )


def _is_never_a_skill(item: str) -> bool:
    return _is_qualifier(item) or bool(characteristic(item))


def _could_be_skill(item: str) -> bool:
    return not (TIME_INCREMENT.match(item) or _CLAUSE.match(item))


def _opens_with_dm(item: str) -> bool:
    return bool(_DM_FIRST.fullmatch(item.translate(DASHES)))


def _is_dm(item: str) -> bool:
    return _opens_with_dm(item) or bool(_DM_LAST.fullmatch(item.translate(DASHES)))


def _joins(last: str, phrase: str, is_known: bool) -> bool:
    """Whether the phrase belongs with the last, as one of a choice or as a DM's label."""
    if phrase.lower() == "or" or last.lower().endswith(" or"):
        return True
    return _opens_with_dm(last) and bool(not is_known or re.search(f" {GOVERNS}$", last))


def _misplaced_tn(item: str) -> Refusal:
    if re.search(r"\bif\b.*\b\d+\+(?!\d)", item):
        advice = "Give the DM alone, if it applies."
        return Refusal(f"acme cannot tell whether {quoted(item)} applies. {advice}", part=item)
    return Refusal(
        f"The TN goes first, by itself: 9+; skill, characteristic. See {quoted(item)}.", part=item
    )


def _choices(item: str) -> list[str]:
    names = re.split(r" or(?: |$)", item, flags=re.IGNORECASE)
    slashed = [name.split("/") for name in names]  # Int/Edu, but not Air/Raft
    return [
        part.strip()
        for name, parts in zip(names, slashed, strict=True)
        for part in (parts if all(map(characteristic, parts)) else [name])
    ]


def read_dm(text: str) -> DM:
    """`-2`, `2`, `+1 laser sight` or `darkness -2`."""
    line = one_line(text, "A DM", limits.NAME)
    signed = re.sub(r"^(?=\d)", "+", line.translate(DASHES))
    if first := _DM_FIRST.fullmatch(signed):
        sign, size, label = first.groups("")
    elif last := _DM_LAST.fullmatch(signed):
        label, sign, size = last.groups()
    else:
        raise Refusal(
            f"{quoted(line)} is not a DM. Write it like -2, or +1 laser sight.", part=line
        )
    return DM(limits.within("A DM", int(sign + size), -limits.DM, limits.DM), label)


def take_terms(terms: Terms, text: str) -> None:
    """Sort all that follows the TN.

    The first section holds assets, so an unknown word there is a skill; after it, it is a note.
    """
    item, first_section = "", True
    for piece in _BRACKET_OR_BREAK.split(text.strip().removeprefix(";") + ";"):
        if piece.startswith("("):
            item = _take_bracket(terms, item, piece, first_section)
        elif piece == ")":
            raise Refusal("A ) has no ( before it.", part=")")
        elif piece in (";", ",", "[", "]"):
            terms.take(item, else_skill=first_section or item.endswith(")"))
            first_section, item = first_section and piece != ";", ""
        elif item.endswith(")") and piece.strip() and terms.all_terms(piece):  # after a specialty
            terms.take(item, else_skill=True)
            item = piece
        else:
            item += piece


def _take_bracket(terms: Terms, item: str, bracket: str, first_section: bool) -> str:
    """Take the item and the terms in the bracket after it, or return it with its specialty."""
    if not bracket.endswith(")"):
        raise Refusal("A ( is never closed. Add the ).", part=bracket.rstrip(";"))
    inner = [term.strip() for term in re.split("[,;]", bracket[1:-1]) if term.strip()]
    if _may_have_specialty(terms, item, first_section) and _is_specialty(inner):
        return f"{item}({inner[0]})"
    terms.take(item, else_skill=first_section)
    for term in inner:
        terms.take(term, else_skill=False)
    return ""


def _may_have_specialty(terms: Terms, item: str, first_section: bool) -> bool:
    name = item.strip()
    if not name or not (first_section or terms.is_skill(_choices(item)[-1])):
        return False
    return not (TIME_INCREMENT.fullmatch(name) or _is_time(name))


def _is_specialty(inner: list[str]) -> bool:
    """The `(Grav)` of `Vehicle (Grav)`."""
    return len(inner) == 1 and not (_is_qualifier(inner[0]) or TIME_INCREMENT.match(inner[0]))


def read_dms(text: str) -> list[DM]:
    """`+1 +2`, or `-1 fog, -2 dark`. A comma with no DM on one side of it is part of a label."""
    line = one_line(text, "A DM").translate(DASHES)
    pieces = re.split(r",? (?=[+-]\d)" if line[:1] in "+-0123456789" else r"(?<=\d), ", line)
    return [read_dm(piece) for piece in pieces] if len(pieces) > 1 else [read_dm(text)]
