"""Reading a task profile as referees write it: Acme's own form, shorthand, and MegaTraveller's."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from acme_tui.campaign.text import one_line
from acme_tui.formats.numbers import DASHES
from acme_tui.formats.targets import Target, read_target
from acme_tui.rules import limits
from acme_tui.rules.characteristics import characteristic
from acme_tui.rules.profile import DEFAULT_TN, DM, QUALIFIERS, Profile
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.skills import CLASSIC_KEYS, skill_key
from acme_tui.rules.words import bare

INSIST = "!"  # after a skill's name: spelt as meant

_QUALIFIERS = {
    **{bare(word): word for word in QUALIFIERS},
    "unskilled": "unskilled OK",
    "unskilledokay": "unskilled OK",
}
_OTHER_QUALIFIERS = ("fateful", "confrontation", "teamwork", "instant", "absolute", "cautious", "opposed")
_COLON = re.compile(r"(?<!\d):|:(?!\d\d(?![\d+]))")  # not the one in 06:00
_TIME = re.compile(
    r"(?:\d+(?:\.\d+)?|\d*d\d*|an?|one) ?"
    r"(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|month|(?:combat )?round|turn)s?\b"
    r"|instant\b|absolute\b",
    re.IGNORECASE,
)
_DICE = re.compile(r"(\d{1,6})d6?", re.IGNORECASE)
_DM_FIRST = re.compile(r"(?:dm ?)?([+-]) ?(\d{1,6})(?: ?dm)?(?: (.*))?", re.IGNORECASE)
_DM_LAST = re.compile(r"(.*\S) (?:dm ?)?([+-])(\d{1,6})", re.IGNORECASE)
_LONGEST_PHRASE = 4


class Reading(Struct, frozen=True):
    profile: Profile
    remarks: tuple[str, ...] = ()  # how the line was understood, where that is not obvious
    insisted: frozenset[str] = frozenset()  # keys of the skills marked with INSIST


class _Terms(Struct):
    """Everything after the TN, sorted as it is met."""

    is_skill: Callable[[str], bool]
    assets: list[tuple[str, ...]] = []
    qualifiers: set[str] = set()
    dms: list[DM] = []
    notes: list[str] = []
    insisted: set[str] = set()
    dice: int = 2

    def is_asset(self, item: str) -> bool:
        return all(characteristic(name) or self.is_skill(name) for name in _choices(item))

    def recognises(self, item: str) -> bool:
        return self.is_asset(item) or _is_qualifier(item)

    def take(self, item: str, *, else_skill: bool) -> None:
        item = " ".join(item.split()).strip(". ")
        signed = item.translate(DASHES)
        if signed in ("", "-"):
            return
        if dice := _DICE.fullmatch(item):
            self.dice = limits.within("The number of dice", int(dice[1]), 1, limits.TASK_DICE)
        elif re.fullmatch(r"\d+ ?\+", item):
            raise Refusal(f"The TN goes before the skills: {item}; skill, characteristic.", part=item)
        elif bare(item) in _QUALIFIERS:
            self.qualifiers.add(_QUALIFIERS[bare(item)])
        elif self.is_asset(item):
            self._take_asset(item)
        elif (levelled := re.fullmatch(r"(.*\S) ?-\d\d?", signed)) and else_skill and self.is_skill(levelled[1]):
            raise Refusal(
                f"Leave the level out of {quoted(item)}: it comes from the sheet.", part=item, instead=levelled[1]
            )
        elif _DM_FIRST.fullmatch(signed) or _DM_LAST.fullmatch(signed):
            self.dms.append(read_dm(item))
        elif else_skill and (phrases := self.phrases(item)) and len(phrases) > 1 and self.is_run_on(phrases):
            for phrase in phrases:
                self.take(phrase, else_skill=True)
        elif else_skill and not _TIME.match(item) and bare(item) not in _OTHER_QUALIFIERS:
            self._take_asset(item)
        else:
            self.notes.append(item)

    def is_run_on(self, phrases: list[str]) -> bool:
        """`pilot dex` is two assets, but `Social Engineering` and `Grav Belt Pilot` are one skill each."""
        telling = [each for each in phrases if _is_qualifier(each) or (characteristic(each) and bare(each) != "social")]
        return bool(telling) or all(self.is_asset(phrase) and bare(phrase) != "social" for phrase in phrases)

    def _take_asset(self, item: str) -> None:
        names = []
        for name in _choices(item):
            if not name[:1].isalpha() and not re.match(r"0-?g\b", name, re.IGNORECASE):
                raise Refusal(f"{quoted(name or item)} is not a skill or a characteristic. A TN goes first.", part=item)
            if name.endswith(INSIST):
                self.insisted.add(skill_key(name))
            names.append(characteristic(name) or limits.no_longer("A skill", name.rstrip(INSIST + " "), limits.NAME))
        self.assets.append(tuple(names))
        limits.within("The number of assets", len(self.assets), 0, limits.ASSETS)
        limits.within("The number of alternatives", len(names), 0, limits.ASSETS)

    def phrases(self, text: str) -> list[str]:
        """Split words into the longest phrases that mean something; the unknown words between stay together."""
        words, found, place = text.split(), list[str](), 0
        unknown = False
        while place < len(words):
            for size in range(min(_LONGEST_PHRASE, len(words) - place), 0, -1):
                phrase = " ".join(words[place : place + size])
                if (size == 1 or all(map(bare, words[place : place + size]))) and self._is_phrase(phrase, size):
                    break
            else:
                size, phrase = 0, words[place]
            labels_dm = found and not size and _DM_FIRST.fullmatch(found[-1].translate(DASHES))
            if found and (
                phrase.lower() == "or" or found[-1].lower().endswith(" or") or labels_dm or (unknown and not size)
            ):
                found[-1] += f" {phrase}"
            else:
                found.append(phrase)
            unknown = not size
            place += size or 1
        return found

    def _is_phrase(self, phrase: str, size: int) -> bool:
        signed = size == 1 and _DM_FIRST.fullmatch(phrase.translate(DASHES))
        return bool(
            characteristic(phrase)
            or self.is_skill(phrase)
            or bare(phrase) in _QUALIFIERS
            or signed
            or _DICE.fullmatch(phrase)
        )


def _is_qualifier(item: str) -> bool:
    return bool(bare(item) in _QUALIFIERS or _DICE.fullmatch(item) or _DM_FIRST.fullmatch(item.translate(DASHES)))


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
        raise Refusal(f"{quoted(line)} is not a DM. Write it like -2, or +1 laser sight.", part=line)
    return DM(limits.within("A DM", int(sign + size), -limits.DM, limits.DM), label)


def read_profile(text: str, campaign_skills: Iterable[str] = ()) -> Reading:
    line = one_line(text, "The task").removesuffix(".").strip()
    if not line:
        raise Refusal("Type a task, such as: 9+ pilot dex", field="task")
    known = CLASSIC_KEYS | set(map(skill_key, campaign_skills))
    terms = _Terms(lambda name: skill_key(name) in known and not name[-1:].isdigit())
    description, rest = _split_description(line, terms)
    mt_shape = ";" not in rest and "," in rest and any(_TIME.match(item.strip(" ([")) for item in rest.split(","))
    target = read_target(rest, mt_shape=mt_shape)
    _take_terms(terms, rest[target.length :] if target else rest)
    target = target or Target(DEFAULT_TN, 0)
    if "uncertain" in terms.qualifiers and (target.percentile or terms.dice < 2):
        raise Refusal("An uncertain task needs two or more d6. To hide this one, make it secret.", part="uncertain")
    if target.percentile and terms.dice != 2:
        raise Refusal("A DD task rolls one d100. Leave the dice out.", part=f"{terms.dice}D")
    if {"safe", "hazardous"} <= terms.qualifiers:
        raise Refusal("A task cannot be both safe and hazardous. Leave one out.", part="safe")
    qualifiers = tuple(word for word in QUALIFIERS if word in terms.qualifiers)
    profile = Profile(
        description, target.number, target.percentile, tuple(terms.assets), terms.dice, qualifiers,
        tuple(terms.dms), tuple(terms.notes),
    )  # fmt: skip
    return Reading(profile, (target.remark,) if target.remark else (), frozenset(terms.insisted))


def _split_description(line: str, terms: _Terms) -> tuple[str, str]:
    colons = [match.start() for match in _COLON.finditer(line)]
    opening = read_target(line, lenient=True)
    if opening and line[opening.length :].lstrip()[:1] in ("", ";"):
        return "", line
    for colon in colons:
        if read_target(line[colon + 1 : colon + 60].lstrip(), lenient=True):
            return line[:colon].strip(), line[colon + 1 :].strip()
    if before := [colon for colon in colons if colon < (line + ";").index(";")]:
        return line[: before[-1]].strip(), line[before[-1] + 1 :].strip()
    marked = re.search(r"(?<![^ ,;])(?:\d+\+(?![^ ,;])|dd ?\d+\b)", line, re.IGNORECASE)
    if marked and ";" not in line[: marked.start()].rstrip("; "):
        return line[: marked.start()].strip(" ,;"), line[marked.start() :]
    head, _, tail = line.partition(";")
    if opening and (head[opening.length :].lstrip()[:1] == "," or opening.marked):
        return "", line
    items = [item for item in head[opening.length if opening else 0 :].split(",") if item.strip()]
    if all(terms.recognises(phrase) for item in items for phrase in terms.phrases(item)):
        return "", line
    description, *listed = (item.strip() for item in head.split(","))
    if listed and all(item and terms.recognises(item) for item in listed):
        return description, line.partition(",")[2]
    return head.strip(), tail.strip()


def _take_terms(terms: _Terms, text: str) -> None:
    """The first section holds assets, so an unknown word there is a skill; after it, an unknown word is a note."""
    text = text.strip().removeprefix(";")
    first_section = True
    item, bracket = "", None
    for piece in re.split(r"([;,()\[\]])", text + ";"):
        if bracket is not None and piece != ")":
            bracket += piece
        elif bracket is not None:
            inner = [each.strip() for each in re.split("[,;]", bracket) if each.strip()]
            if first_section and item.strip() and not _TIME.match(item.strip()) and _is_speciality(inner):
                item += f"({inner[0]})"
            else:
                for each, else_skill in ((item, first_section), *((each, False) for each in inner)):
                    terms.take(each, else_skill=else_skill)
                item = ""
            bracket = None
        elif piece == "(":
            bracket = ""
        elif piece == ")":
            raise Refusal("A ) has no ( before it.", part=")")
        elif piece in (";", ",", "[", "]"):
            terms.take(item, else_skill=first_section)
            first_section, item = first_section and piece != ";", ""
        else:
            item += piece
    if bracket is not None:
        raise Refusal("A ( is never closed. Add the ).", part=f"({bracket.rstrip(';')}")


def _is_speciality(inner: list[str]) -> bool:
    """The `(Grav)` of `Vehicle (Grav)`."""
    return len(inner) == 1 and not (
        _is_qualifier(inner[0]) or _TIME.match(inner[0]) or bare(inner[0]) in _OTHER_QUALIFIERS
    )
