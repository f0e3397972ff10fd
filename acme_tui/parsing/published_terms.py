"""The words around a published difficulty, sorted by what they mean and not by where they stand."""

import re
from collections.abc import Iterator

from acme_tui.parsing.profile_terms import GOVERNS, Terms
from acme_tui.parsing.task_times import TIME_LIKE
from acme_tui.parsing.unplayed import OTHER_RULE, is_own_specialty
from acme_tui.rules.characteristics import characteristic

DIFFICULTY, _CHECK = "\x01", "\x02"  # stand where the difficulty and the word "check" stood
CHECK = re.compile(r"(?:\bskill )?\bcheck\b", re.IGNORECASE)
_OTHER_CHECK = re.compile(r"(?:\bskill )?(?<!to )\b(?:roll|throw|task|test)\b", re.IGNORECASE)
_DM = re.compile(
    r"(?<![\w)+-])(?:(?i:dm ?[+-] ?\d+|[+-]\d+ ?dm\b)|[+-]\d+(?= [a-z]))"
    r"(?![^,;.]{0,30}\b(?:next|further|subsequent)\b)"  # which is for some later roll
    rf"(?:(?: [a-z']+){{0,9}} {GOVERNS} [A-Z][^,;.()/|{DIFFICULTY}]{{1,60}}|(?: [a-z][a-z']*)*)"
)
_SPECIALTY = r"(?<=[^\W\d]) ?\([^\W\d][^(),;]{0,40}\)"
_BREAK = re.compile(
    rf"([{DIFFICULTY}{_CHECK},;:|<>≤=()\[\]]|(?<!\b(?-i:[A-Z][a-z]))\.(?!\d)| / "
    r"|(?<!\d)\+(?= ?[^\W\d])|[ -]based\b"
    r"|\busing\b|\b(?:(?:which |that )?tak(?:es|ing)|with|in)(?= ?,))",
    re.IGNORECASE,
)
_JOINING = re.compile(r"(?:(?:an?|and|at|in|of|with|which|that|takes|taking|roll|-)(?: |$))*", re.I)
_NAME = re.compile(r"(?!(?:to|is|if|in|on|for|the|when|while)\b)[^ ]+(?: [^ ]+){0,2}", re.I)


def _with_specialties_hidden(text: str) -> str:
    """Turn a specialty's brackets into braces, since any other bracket only sets terms apart."""

    def hidden(match: re.Match[str]) -> str:
        inner, skill = match[0].strip(" ()"), text[: match.start()].rpartition(" ")[2]
        is_check = all(map(characteristic, re.split(" or |/", inner, flags=re.IGNORECASE)))
        is_term = Terms(lambda _: False).recognises(inner) or is_check
        if characteristic(skill) or (is_term and not (is_check and is_own_specialty(skill, inner))):
            return match[0]
        return f" {{{inner}}}" + ("" if text[match.end() :].startswith(" or ") else ",")

    return re.sub(_SPECIALTY, hidden, text)


def _pieces(text: str) -> Iterator[tuple[str, str, str]]:
    """Cut the text into pieces, each with the breaks just before it and just after it."""
    text = (CHECK if CHECK.search(text) else _OTHER_CHECK).sub(_CHECK, text, count=1)
    text = re.sub(r"/(\w+)", lambda end: f", {end[1]}" if characteristic(end[1]) else end[0], text)
    parts = ["", *_BREAK.split(_with_specialties_hidden(text)), ""]
    for before, piece, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        if not _JOINING.fullmatch(piece := " ".join(piece.split())):
            yield before, piece.replace("{", "(").replace("}", ")"), after


def _placed_pieces(text: str, known: Terms) -> Iterator[tuple[str, bool]]:
    """Each piece, and whether it stands where a skill would."""
    pieces = list(_pieces(text))
    has_skill = any(known.is_skill(piece.split(" or ")[0]) for _, piece, _ in pieces)
    ahead = text.partition(DIFFICULTY)[0]
    for before, piece, after in pieces:
        is_listed = not has_skill and before != "(" and piece in ahead and after != "."
        yield piece, before in (DIFFICULTY, "+") or after in (_CHECK, "+") or is_listed


def _as_terms(piece: str, phrases: list[str], known: Terms) -> list[str]:
    """The terms of a piece that holds nothing else. Empty for any other."""
    if known.recognises(piece) or re.search(r" [+-]\d+$", piece):
        return [piece]
    terms = [phrase for phrase in phrases if phrase != "and"]
    if not all(map(known.recognises, terms)):
        return []
    return [piece] if phrases[0].lower() == "social" else terms  # as in Social Engineering


def _looks_like_skills(piece: str) -> bool:
    return all(_NAME.fullmatch(name.partition(" (")[0]) for name in piece.split(" or "))


def sort_words(text: str, known: Terms) -> tuple[list[str], list[str]]:
    """The terms, and the prose. An unknown name is a skill only where one would stand."""
    terms, prose = list[str](), list[str]()
    for pattern in (TIME_LIKE, OTHER_RULE, _DM):
        terms += [match[0] for match in pattern.finditer(text)]
        text = pattern.sub(",", text)
    for piece, is_placed in _placed_pieces(text, known):
        phrases = known.phrases(piece)
        if found := _as_terms(piece, phrases, known):
            terms += found
        elif is_placed and known.recognises(phrases[0]) and phrases[1].islower():
            terms.append(phrases[0])
            prose.append(" ".join(phrases[1:]))
        elif is_placed and _looks_like_skills(piece):
            terms.append(piece)
        else:
            prose.append(piece)
    return terms, prose
