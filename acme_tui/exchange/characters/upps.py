"""The characteristics in a piece of text: a UPP, labelled scores, or six numbers in a row.

Each pattern is bounded, so reading takes linear time.
"""

import re

from msgspec import Struct

from acme_tui.parsing.numbers import DASHES
from acme_tui.parsing.text import has_writing
from acme_tui.rules.characteristics import EXTENDED_HEX, NAMES, characteristic, values

_DIGITS = "[0-9A-HJ-NP-Z]{3}"
_UPP = re.compile(
    r"(?<![\w$£€#/?&-])(?<!\d[,.])(?P<label>UPP[ \t:=-]{0,9})?"
    rf"(?P<upp>{_DIGITS}-?{_DIGITS})(?P<seventh>-\w\w?)?(?![\w-]|[,.]\d{{3}})",
    re.IGNORECASE,
)
_FIGURE_BEFORE = re.compile(
    r"\b(?:[km]?cr|credits?|cash|money|pension|balance|savings|bank|debt|owes|price|cost|total"
    r"|reward|exps|xp|born|(?:birth ?)?date|serial|id|no|number|account|invoice|ref|phone|code"
    r"|page|room|hex|seed|order|population|value|fee|loan|pay|profit|salary|bounty)[ .:=]{0,3}$",
    re.IGNORECASE,
)
_MONEY_AFTER = re.compile(r" ?(?:cr|credits?)\b(?![ .:]{0,2}\d)", re.IGNORECASE)
_WORDS = ("DECADE", "FACADE", "DEFACE", "EFFACE", "ACCEDE", "BEADED")
_VALUE = r"([0-2]?\d|[A-H])(?!\w|[.,/]\d{1,9}(?![+\d]*[,/]))"
_DM = r"(?: ?[(\[](?:dm:? ?)?(?:[+-]\d|[0-3A-H])[)\]]|(?: ?/ ?|[ \t]{1,9})(?:dm ?)?[+-]\d\b)?"
_SCORE = re.compile(
    r"(?<!psionic )(?<!psi )(?<![^\W_])([a-z]{3,12}(?:[ _]?sta(?:nding|tus))?(?: \([a-z]{3}\))?)"
    rf"(?:[ \t.:=|]{{1,20}}| ?- |-|(?=\d)){_VALUE}{_DM}",
    re.IGNORECASE,
)
_IN_A_ROW = rf"([12]?\d|[A-F])\b{_DM}"
ROW = re.compile(r"(?<![\w+-])" + r"(?:[ \t|,/]{1,20}|-)".join([_IN_A_ROW] * len(NAMES)))


class Stats(Struct):
    scores: dict[str, int]
    before: str
    after: str
    labelled: bool  # or else it may be any figure
    is_upp: bool = True
    seventh: str = ""


def _number(digits: str) -> int:
    return int(digits) if digits.isdecimal() else EXTENDED_HEX.index(digits.upper())


def _is_other_figure(match: re.Match[str]) -> bool:
    before = match.string[max(match.start() - 12, 0) : match.start()]
    after = match.string[match.end() : match.end() + 20]
    is_aged = re.match(r"(?i)[\s,]{1,9}age\b", after)
    return not is_aged and bool(_FIGURE_BEFORE.search(before) or _MONEY_AFTER.match(after))


def _is_upp(match: re.Match[str]) -> bool:
    """Tell a UPP from credits, which are six digits too, and from the odd word."""
    digits = match["upp"].replace("-", "").upper()
    if not digits.isascii():
        return False
    if digits.isalpha() and not (match["label"] and match["upp"].isupper()):
        return max(digits) <= "F" and digits not in _WORDS
    if match["label"]:
        return True
    if "00" in digits:
        return False
    return not _is_other_figure(match) if digits.isdecimal() else max(digits) <= "L"


def _labelled_scores(line: str) -> Stats | None:
    scores, pieces, place = dict[str, int](), [], 0
    for match in _SCORE.finditer(line):
        name = characteristic(match[1].partition("(")[0])
        if name and name not in scores:
            scores[name] = _number(match[2])
            pieces.append(line[place : match.start()])
            place = match.end()
    after = " ".join(piece for piece in [*pieces[1:], line[place:]] if has_writing(piece))
    return Stats(scores, pieces[0], after, labelled=True, is_upp=False) if scores else None


def stats_in(line: str) -> Stats | None:
    """The surest characteristics that the line holds."""
    upps = sorted(
        filter(_is_upp, _UPP.finditer(line)),
        key=lambda match: (not match["label"], match[0].isalpha()),
    )
    scores = _labelled_scores(line)
    if upps and (upps[0]["label"] or not scores or len(scores.scores) < len(NAMES)):
        upp = upps[0]
        digits = values(upp["upp"].replace("-", "").upper())
        before, after = line[: upp.start()], line[upp.end() :]
        return Stats(digits, before, after, bool(upp["label"]), seventh=upp["seventh"] or "")
    if not scores and (row := ROW.search(line)):
        digits = dict(zip(NAMES, map(_number, row.groups()), strict=True))
        return Stats(digits, line[: row.start()], line[row.end() :], labelled=False)
    return scores


def stats_under(label: str, value: str) -> Stats | None:
    """The value of a label that means a UPP, or one characteristic."""
    value = value.translate(DASHES).strip("\"'[] ")
    if label != "upp":
        return _labelled_scores(f"{label} {re.sub(r'[.,]0+$', '', value)}")
    value = re.sub(r"^(\w{3})[,. ]?(\w{3})(?:[.,]0+)?$", r"\1\2", value)  # taken for a number
    stats = stats_in(f"UPP {value}")
    if not stats or stats.before.removeprefix("UPP ").strip():
        return None
    return Stats(stats.scores, "", stats.after, True, stats.is_upp, stats.seventh)
