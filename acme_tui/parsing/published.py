"""Task lines as Mongoose, Cepheus and T4 print them, put into Acme's order."""

import re

from msgspec import Struct

from acme_tui.parsing.profile_terms import Terms
from acme_tui.parsing.published_terms import CHECK, DIFFICULTY, sort_words
from acme_tui.rules import limits
from acme_tui.rules.profile import DEFAULT_TN, DIFFICULTIES, PRINTED_DIFFICULTIES
from acme_tui.rules.refusal import Refusal, quoted

_NAMES = sorted({*PRINTED_DIFFICULTIES, *DIFFICULTIES["Acme"]}, key=len, reverse=True)
_DIFFICULTY = re.compile(
    rf"(?<!\w)(?:(?P<system>{'|'.join(DIFFICULTIES)}) )?(?P<name>{'|'.join(_NAMES)})"
    r"(?: ?\( ?(?:(?P<tn>\d{1,3}) ?\+|(?:dm ?)?(?P<dm>[+-] ?\d\d?|0)(?: ?dm)?"
    r"|(?P<dice>\d(?:\.5)?) ?d6?) ?\))?"
    r"(?!\w)",
    re.IGNORECASE,
)
_TN_ALONE = re.compile(
    r"\(?(?<![\w+-])(?P<tn>\d{1,2})\+\)?(?=(?: [^;,:]{1,60})? check\b| (?:throw|roll)\b| [<>|/] )"
    r"|(?<= [<>|/] )(?P<last>\d{1,2})\+(?!\S)"
    r"|(?<=check )\(?(?P<late>\d{1,2})\+\)?(?!\w)",
    re.IGNORECASE,
)
_OWN_TN = re.compile(r"[^;]*: ?(?:\d+\+|DD \d)")  # what comes before this is a description
_TASK = re.compile(r"(?: [^,:]{1,60})? task\b(?!.* check\b)", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:^| )(?:(?:must )?(?:requires?|needs?|is|takes?|with|makes?|roll|attempt|pass|calls for)"
    r"(?: an?\b(?! boon| bane)|$)"
    r"|an?$)|^an? ",
    re.IGNORECASE,
)
_LIST_GOES_ON = (",", ";", "|", "/", "<", "<=", "≤", ">")
_T4_BY_DICE = {"2": 6, "2.5": 8, "3": 10, "3.5": 11, "4": 12}


class Published(Struct, frozen=True):
    description: str
    tn: int
    terms: str  # what follows the TN in Acme's form
    remark: str


def _target(match: re.Match[str]) -> tuple[int, str]:
    """The TN, and how it was arrived at. A printed number always beats a name."""
    printed = match.groupdict()
    if number := printed.get("tn") or printed.get("late") or printed.get("last"):
        return limits.within("A TN", int(number), 0, limits.TN), ""
    if printed["dm"]:
        dm = int(printed["dm"].replace(" ", ""))
        return max(DEFAULT_TN - dm, 0), f"Read as Cepheus: 8+ with DM {dm:+} is {DEFAULT_TN - dm}+"
    return _target_by_dice(match) if printed["dice"] else _target_by_name(match)


def _target_by_dice(match: re.Match[str]) -> tuple[int, str]:
    by_name = DIFFICULTIES["T4"].get(match["name"].title())
    tn = _T4_BY_DICE.get(match["dice"], by_name)
    if tn is None:
        raise Refusal(f"T4 has no difficulty {quoted(match[0])}. Give a TN.", part=match[0])
    other = "" if by_name in (None, tn) else f", though by its name it would be {by_name}+"
    return tn, f"Read as T4: {match[0]} is {tn}+{other}"


def _target_by_name(match: re.Match[str]) -> tuple[int, str]:
    name = match["name"].title()
    said = match["system"] or ("Acme" if _TASK.match(match.string, match.end()) else "")
    for system, names in DIFFICULTIES.items():
        if name in names and system.lower() == said.lower():
            return names[name], f"Read as {system}: {name} is {names[name]}+"
    if name not in PRINTED_DIFFICULTIES:
        raise Refusal(f"{said} has no difficulty {quoted(name)}. Give a TN.", part=match[0])
    tn = PRINTED_DIFFICULTIES[name]
    return tn, f"Read as Mongoose or Cepheus: {name} is {tn}+"


def _outside_description(pattern: re.Pattern[str], line: str) -> list[re.Match[str]]:
    return [match for match in pattern.finditer(line) if not _OWN_TN.match(line, match.end())]


def _difficulty(line: str) -> re.Match[str] | None:
    """Find the difficulty: a name with a number, or else a number alone, or else a name alone."""
    named = _outside_description(_DIFFICULTY, line)
    if numbered := [match for match in named if match["tn"] or match["dm"] or match["dice"]]:
        if numbered[1:]:
            second = numbered[1][0]
            raise Refusal(f"A task has one difficulty. Leave out {quoted(second)}.", part=second)
        return numbered[0]
    if ";" in line:
        return None
    if numbers := _outside_description(_TN_ALONE, line):
        return numbers[0]
    return next(filter(_counts_alone, named), None)


def _counts_alone(name: re.Match[str]) -> bool:
    """Whether a bare name is before a check or a task, or is the last item of Cepheus's list."""
    before, after = name.string[: name.start()].rpartition(":")[2], name.string[name.end() :]
    if ":" in after:
        return False
    if _TASK.match(after) and re.search(r"(?i)\ban? $", before):
        return True
    is_last = not after and before.count(",") > 1 and before.rstrip().endswith(",")
    is_checked = re.match(r" [^,:]{1,60}? check\b", after, re.IGNORECASE)
    return bool(is_last or is_checked) and name["name"].title() in PRINTED_DIFFICULTIES


def _titled(before: str) -> tuple[str, str]:
    """The title in what comes before the difficulty, and any terms after it."""
    titled = re.fullmatch(r"(.*)(?:(?<!\d):|:(?!\d\d))(.*)", before)
    titled = titled or re.fullmatch(r"(.*[^\W\d]{4})\.(?: |$)(.*)", before)  # as T4 ends one
    title, rest = (titled[1].strip(), titled[2].strip()) if titled else ("", before)
    if lead_ins := list(_LEAD_IN.finditer(rest)):
        opening, rest = rest[: lead_ins[-1].start()], rest[lead_ins[-1].end() :]
        title = ": ".join(filter(None, [title, opening.rstrip(" .,-")]))
    return title, rest


def _unnumbered(line: str, known: Terms) -> int | None:
    """Where `Steward or Admin check` would have its difficulty, if the line is such a check."""
    check = CHECK.search(line)
    if not check or re.search(r";|\d\+|\bdd ?\d|check.*:", line, re.IGNORECASE):
        return None
    names = re.split(r" ?\+ ?|[ -]based |,", _titled(line[: check.start()].strip())[1])
    phrases = [phrase for name in names for phrase in known.phrases(name)]
    is_check = any(map(known.is_asset, phrases)) and all(map(known.recognises, phrases))
    return check.end() if is_check and not _DIFFICULTY.search(line) else None


def _title_and_terms(text: str, known: Terms) -> tuple[str, str]:
    """Part what comes before the difficulty. Prose there is a title, even if it is unmarked."""
    title, rest = _titled(text)
    is_listed = rest.endswith(_LIST_GOES_ON) or CHECK.search(rest)
    if not (title or is_listed) and any(sort_words(f"{rest}.", known)[1]):
        return rest.rstrip(" .,-"), ""
    return title, rest


def read_published(typed: str, known: Terms) -> Published | None:
    line = re.sub(r"(?<=\() ?[‐‑‒–—−]|[‐‑‒–—−](?=\d)", "-", typed)
    if match := _difficulty(line):
        (tn, remark), (start, end) = _target(match), match.span()
    elif place := _unnumbered(line, known):
        tn, remark, start, end = DEFAULT_TN, "A check with no difficulty is 8+", place, place
    else:
        return None
    title, before = _title_and_terms(line[:start].strip(), known)
    terms, prose = sort_words(f"{before}{DIFFICULTY}{line[end:]}", known)
    if prose and not title and prose[0] in before:  # words after it may well be more rules
        title = prose.pop(0)
    notes = re.sub("[()]", "", ", ".join(prose))  # a note is saved between brackets
    return Published(title, tn, f"; {', '.join(terms)}; {notes}", remark)
