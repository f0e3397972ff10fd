"""Task lines as Mongoose, Cepheus and T4 print them, put into Acme's order."""

import re

from msgspec import Struct

from acme_tui.rules import limits
from acme_tui.rules.characteristics import characteristic
from acme_tui.rules.profile import DEFAULT_TN, DIFFICULTIES, PRINTED_DIFFICULTIES
from acme_tui.rules.refusal import Refusal, quoted

_NAMES = sorted({*PRINTED_DIFFICULTIES, *DIFFICULTIES["Acme"]}, key=len, reverse=True)
_DIFFICULTY = re.compile(
    rf"(?<!\w)(?:(?:{'|'.join(DIFFICULTIES)}) )?(?P<name>{'|'.join(_NAMES)})"
    r"(?: ?\( ?(?:(?P<tn>\d{1,3}) ?\+|(?:dm ?)?(?P<dm>[+-] ?\d\d?|0)(?: ?dm)?"
    r"|(?P<dice>\d(?:\.5)?) ?d6?) ?\))?"
    r"(?!\w)",
    re.IGNORECASE,
)
_TN_ALONE = re.compile(
    r"\(?(?<![\w+-])(?P<tn>\d{1,2})\+\)?(?=(?: [^;,:]{1,60})? check\b)"
    r"|(?<=check )\((?P<late>\d{1,2})\+\)",
    re.IGNORECASE,
)
_CHECK = re.compile(r"(?:^| )(?:skill )?check\b", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:^| )(?:(?:requires?|needs?|is|takes?|with|make|makes|roll|attempt) )?(?:an?)?$",
    re.IGNORECASE,
)
_T4_BY_DICE = {"2": 6, "2.5": 8, "3": 10, "3.5": 11, "4": 12}


class Published(Struct, frozen=True):
    description: str
    tn: int
    terms: str  # what follows the TN in Acme's form
    remark: str


def _target(match: re.Match[str]) -> tuple[int, str]:
    """A printed number always beats a name."""
    printed = match.groupdict()
    name = (printed.get("name") or "").title()
    if number := printed.get("tn") or printed.get("late"):
        return limits.within("A TN", int(number), 0, limits.TN), ""
    if printed["dm"]:
        dm = int(printed["dm"].replace(" ", ""))
        return max(DEFAULT_TN - dm, 0), f"Read as Cepheus: 8+ with DM {dm:+} is {DEFAULT_TN - dm}+"
    if printed["dice"]:
        tn = _T4_BY_DICE.get(printed["dice"]) or DIFFICULTIES["T4"].get(name)
        if tn is None:
            raise Refusal(f"T4 has no difficulty {quoted(match[0])}. Give a TN.", part=match[0])
        return tn, f"Read as T4: {match[0]} is {tn}+"
    tn = PRINTED_DIFFICULTIES[name]
    return tn, f"Read as Mongoose or Cepheus: {name} is {tn}+"


def _difficulty(line: str) -> re.Match[str] | None:
    """A bare name counts only before a check, or as the last item of Cepheus's list."""
    named = list(_DIFFICULTY.finditer(line))
    for match in named:
        in_description = re.match(r"[^;]*: ?\d+\+", line[match.end() :])
        if (match["tn"] or match["dm"] or match["dice"]) and not in_description:
            return match
    if ";" in line:
        return None
    if number := _TN_ALONE.search(line):
        return number
    for match in (each for each in named if each["name"].title() in PRINTED_DIFFICULTIES):
        before, after = line[: match.start()].rpartition(":")[2], line[match.end() :]
        is_last = not after and before.count(",") > 1 and before.rstrip().endswith(",")
        if is_last or (
            re.match(r" [^,:]{1,60}? check\b", after, re.IGNORECASE) and ":" not in after
        ):
            return match
    return None


def _assets(text: str) -> str:
    """`Dexterity-based Pilot`, `Pilot/DEX` and `(Int + Engineering)` are all lists."""
    text = re.sub(r"[ -]based\b", ",", text, flags=re.IGNORECASE).strip(" <=≤,.")
    text = re.sub(r"^\((.*)\)$", r"\1", text)
    text = re.sub(
        r"\(([A-Za-z]{3}(?: or [A-Za-z]{3})?)\)",
        lambda inner: f", {inner[1]}" if _is_check(inner[1]) else inner[0],
        text,
    )
    text = re.sub(r"/(\w+)", lambda end: f", {end[1]}" if characteristic(end[1]) else end[0], text)
    return re.sub(r" ?\+ ?(?=[^\W\d])", ", ", text)


def _is_check(item: str) -> bool:
    return all(map(characteristic, re.split(r" or |/", item, flags=re.IGNORECASE)))


def _after_check(text: str) -> tuple[list[str], list[str], str]:
    """The characteristics and the other terms in the brackets, and any words that follow."""
    bracket = re.match(r" ?\(([^()]*)\)", text)
    items = [item.strip() for item in re.split("[,;]", bracket[1])] if bracket else []
    checks = [item for item in items if _is_check(item)]
    return (
        checks,
        [item for item in items if item not in checks],
        text[bracket.end() if bracket else 0 :],
    )


def read_published(typed: str) -> Published | None:
    line = re.sub(r"(?<=\() ?[‐‑‒–—−]|[‐‑‒–—−](?=\d)", "-", typed)
    match = _difficulty(line)
    if match is None:
        return None
    (tn, remark), after = _target(match), line[match.end() :]
    before = line[: match.start()].strip()
    titled = re.fullmatch(r"(.*)(?:(?<!\d):|:(?!\d\d))(.*)", before)
    if not titled and before.endswith(("<", "≤", "<=")):  # T4 ends its title with a full stop
        titled = re.fullmatch(r"(.*)\. (.*)", before)
    title, before = (titled[1].strip(), titled[2].strip()) if titled else ("", before)
    assets = []
    if _CHECK.search(before) or before.endswith((",", "<", "≤", "<=")):
        assets.append(_assets(_CHECK.sub("", before)))
    else:
        title = ": ".join(filter(None, [title, _LEAD_IN.sub("", before).strip(" .,-")]))
    check = _CHECK.search(after.partition(";")[0])
    if not (check or assets):
        return Published(title, tn, after, remark)
    if check:
        assets.append(_assets(after[: check.start()]))
    checks, others, rest = _after_check(after[check.end() :] if check else after)
    if re.match(r" ?[^\W\d]", rest) and not title:
        title, rest = rest.strip().capitalize() if rest.islower() else rest.strip(), ""
    listed = ", ".join(filter(None, [*assets, *checks]))
    return Published(title, tn, f"; {listed}; {', '.join(others)}; {rest.strip(' .,;')}", remark)
