"""Free dice as people ask for them, and the words after them that say what they are for."""

import re

from msgspec.structs import replace

from acme_tui.parsing.numbers import DASHES, whole
from acme_tui.parsing.text import one_line
from acme_tui.parsing.unplayed import OTHER_RULE
from acme_tui.rules import limits
from acme_tui.rules.dice import FreeDice
from acme_tui.rules.refusal import Refusal, quoted

_EXAMPLES = "2D+1, 3d6, d100, D66, 2d20kl1 or 2D x 10"
_DICE = r"(\d{0,6}) ?d(%|\d{0,6})(?!(?!k[hl\d]|d[hl]|x ?\d)[^\W\d])"
_FIRST_TERM = re.compile(_DICE, re.IGNORECASE)
_LATER_TERM = re.compile(rf" ?([+-]) ?(?:{_DICE}|(\d{{1,6}}))", re.IGNORECASE)
_KEEP_IN_LETTERS = re.compile(r" ?(k(?=[hl\d])|d(?=[hl]))([hl]?)(\d{0,6})(?![^\W\d_x])", re.I)
_KEEP_IN_WORDS = re.compile(
    r",? (keep|drop)(?: the)?(?: (\d{1,6}))?"
    r"(?: (high|best|low|worst)(?:est)?(?: (\d{1,6}))?\b|(?=$| for | ?[+x×*-] ?\d))",
    re.IGNORECASE,
)
_TIMES = re.compile(r" ?[x×*] ?(\d{1,3}(?:,\d{3})+|\d{1,9})", re.IGNORECASE)
_ADDED = re.compile(r" ?([+-]) ?(\d{1,3}(?:,\d{3})+|\d{1,9})")
_NOT_A_LABEL = re.compile(r"\S| [*/x×+-] ?\d| [kd][hl]\d", re.IGNORECASE)
_ANOTHER_THROW = re.compile(
    r"\b(?:explod\w+|re-?roll\w*|twice|(?:min|max)(?:imum)?(?= \d| of)|^[x×] \w+"
    r"|doubled?|halved?|(?:low|high)e(?:r|st)"
    r"|(?:best|worst)(?= \d| of)|(?:minus|plus|times|less|divided by) \w+|dm ?[+-] ?\d+"
    r"|\d*d\d+|\d+d)\b|(?<![\w+-])[+-]\d+",
    re.IGNORECASE,
)


def free_dice(text: str) -> tuple[FreeDice, str]:
    """A sum such as `2d6+1d4-1`, `4d6kh3` or `(2D+1) x 10`, and what follows as a label."""
    line = one_line(text, "The dice").translate(DASHES)
    bracketed = re.match(r"\( ?([^()]*?) ?\)", line)
    asked, rest = _sum(bracketed[1] if bracketed else line, line)
    if bracketed:
        if rest:
            raise _not_dice(line)
        rest = line[bracketed.end() :]
    if times := _TIMES.match(rest):
        if not bracketed and (asked.plus or asked.more):
            raise Refusal(
                f"It is not clear what is multiplied. Write ({asked}) x {times[1]}, "
                "or multiply first and add after.",
                part=times[0].strip(),
            )
        asked, rest = _multiplied(asked, times[1], rest[times.end() :])
    if _NOT_A_LABEL.match(rest):
        raise _not_dice(line)
    return asked, re.sub("^for ", "", rest.strip(), flags=re.IGNORECASE)


def label_warnings(label: str) -> tuple[str, ...]:
    """Warn of words that were perhaps meant to change the throw."""
    if rule := OTHER_RULE.search(label) or _ANOTHER_THROW.search(label):
        advice = "To change the throw, write it like 2D+1, 3d6kh2 or 2d20kl1."
        return (f"{quoted(rule[rule.lastindex or 0])} is only a label. {advice}",)
    return ()


def _not_dice(line: str) -> Refusal:
    return Refusal(f"{quoted(line)} is not dice. Write them like {_EXAMPLES}.", part=line)


def _first_term(text: str, line: str) -> tuple[FreeDice, str]:
    first = _FIRST_TERM.match(text)
    if not first:
        raise _not_dice(line)
    if first[2] == "66" and first[1] in ("", "1"):
        return FreeDice(2, 6, d66=True), text[first.end() :]
    return FreeDice(*_count_and_sides(first[1], first[2])), text[first.end() :]


def _sum(text: str, line: str) -> tuple[FreeDice, str]:
    asked, rest = _with_keep(*_first_term(text, line))
    plus, more = 0, []
    while term := _LATER_TERM.match(rest):
        sign = -1 if term[1] == "-" else 1
        rest = rest[term.end() :]
        if term[4]:
            plus += sign * int(term[4])
        else:
            count, sides = _count_and_sides(term[2], term[3])
            more.append((sign * count, sides))
    limits.within("The DM", plus, -limits.DM, limits.DM)
    in_all = asked.count + sum(abs(count) for count, _ in more)
    limits.within("The number of dice", in_all, 1, limits.FREE_DICE)
    if not (asked.keep or more):
        asked, rest = _with_keep(asked, rest)
    return replace(asked, plus=plus, more=tuple(more)), rest


def _count_and_sides(count: str, sides: str) -> tuple[int, int]:
    faces = 100 if sides == "%" else int(sides or 6)
    return (
        limits.within("The number of dice", int(count or 1), 1, limits.FREE_DICE),
        limits.within("A die's sides", faces, 2, limits.SIDES),
    )


def _with_keep(asked: FreeDice, text: str) -> tuple[FreeDice, str]:
    """`kh2`, `kl`, `dl1`, `keep the best 2` or `drop lowest`. `keep watch` is a label."""
    if said := _KEEP_IN_LETTERS.match(text):
        verb, end, number = said.groups()
    elif (said := _KEEP_IN_WORDS.match(text)) and any(said.groups()[1:]):
        verb, end, number = said[1], said[3] or "", said[2] or said[4]
    else:
        return asked, text
    if asked.d66 or asked.count == 1:
        raise Refusal(f"{asked} has no dice to choose among. Throw more, as in 2d20kh1.")
    return replace(asked, keep=_kept(asked.count, verb, end, int(number or 1))), text[said.end() :]


def _kept(thrown: int, verb: str, end: str, number: int) -> int:
    """How many of the highest dice are kept or, if negative, of the lowest."""
    end = end[:1].lower()
    if verb[0].lower() == "d":
        kept = thrown - limits.within("The number to drop", number, 1, thrown - 1)
        return -kept if end in ("h", "b") else kept
    kept = limits.within("The number to keep", number, 1, thrown)
    return -kept if end in ("l", "w") else kept


def _multiplied(asked: FreeDice, figure: str, rest: str) -> tuple[FreeDice, str]:
    asked = replace(asked, times=whole(figure, "The multiplier", 1, limits.MULTIPLIER))
    if added := _ADDED.match(rest):
        then = whole(added[1] + added[2], "What is added", -limits.MULTIPLIER, limits.MULTIPLIER)
        return replace(asked, then=then), rest[added.end() :]
    return asked, rest
