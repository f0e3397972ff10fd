"""The tasks in a text, each with the headings above it and the referee's notes beneath."""

import re

from msgspec import Struct

from acme_tui.exchange.text_files import lines_of
from acme_tui.parsing.task_times import TIME_LIKE
from acme_tui.parsing.text import printable
from acme_tui.rules import limits
from acme_tui.rules.refusal import quoted

_BULLET = re.compile(r"^\s*(?:[-*•>]|\d{1,3}[.)])\s+")
_NOTE = re.compile(r"(?:referee|notes?|gm) ?: ?", re.IGNORECASE)
_TITLE = re.compile(r"to\s", re.IGNORECASE)
_DIFFICULTY = re.compile(r"\d\+|\([+−–-]? ?\d[\d.]{0,3}d?\)", re.IGNORECASE)
_HOLDS_A_TASK = re.compile(rf":\s*\S|{_DIFFICULTY.pattern}|\bcheck\b|\w task\b|,.*,", re.IGNORECASE)
_LONGEST_HEADING = 8  # words


class TaskLine(Struct):
    number: int
    text: str
    tags: tuple[str, ...]
    notes: list[str] = []


class TaskFile(Struct):
    tasks: list[TaskLine] = []
    warnings: list[str] = []


def _goes_on(start: str, line: str) -> bool:
    """A printed task often has its title on a line of its own, or wraps."""
    if _TITLE.match(line) and (":" in line or not start.endswith(",")):
        return False
    titles = _TITLE.match(start) and not _HOLDS_A_TASK.search(start) and ":" not in line
    is_whole = "<" in line or (_DIFFICULTY.search(line) and _DIFFICULTY.search(start))
    unclosed = start.count("(") > start.count(")") or (line.startswith("(") and not is_whole)
    title_line = start.endswith(":") and (
        _TITLE.match(start) or not re.match(r"[^;(]*\w: \S", line)
    )
    return bool(titles or unclosed or title_line or start.endswith((",", ";")))


def read_task_file(text: str) -> TaskFile:
    found, headings = TaskFile(), dict[int, str]()
    lines = [
        re.sub(r"\*\*|__", "", _BULLET.sub("", printable(line))).strip()
        for line in lines_of(text, limits.LINES)
    ]
    last: TaskLine | None = None  # while the lines may still belong to it
    in_note = False
    for number, line in enumerate(lines, 1):
        if not any(map(str.isalnum, line)):
            in_note = False
        elif (note := _NOTE.match(line)) and last:
            last.notes.append(line[note.end() :])
            in_note = True
        elif last and in_note and not (line.startswith("#") or _starts_a_task(line)):
            last.notes[-1] += f" {line}"
        elif last and not last.notes and not line.startswith("#") and _goes_on(last.text, line):
            last.text = limits.no_longer(
                f"The task at line {last.number}", f"{last.text} {line}", limits.NOTE
            )
        elif _is_heading(line, next(filter(None, lines[number : number + 3]), "")):
            level = len(line) - len(line.lstrip("#")) or 9
            headings = {at: each for at, each in headings.items() if at < level}
            headings[level], last = line.strip("#: ").replace(",", "")[: limits.NAME], None
        elif note or not (_HOLDS_A_TASK.search(line) or _TITLE.match(line) or line.endswith(":")):
            found.warnings.append(f"Line {number} holds no task, and was left out: {quoted(line)}")
        else:
            last, in_note = TaskLine(number, line, tuple(headings.values())), False
            found.tasks.append(last)
            limits.within("The number of tasks in an import", len(found.tasks), 0, limits.IMPORTED)
    return found


def _starts_a_task(line: str) -> bool:
    return bool(_TITLE.match(line) and ":" in line) or bool(
        re.search(r": ?(?:\d+\+|\w+ ?\()", line)
    )


def _is_heading(line: str, following: str) -> bool:
    if line.startswith("#"):
        return True
    if "|" in line or TIME_LIKE.search(line):  # which would be lost in a tag
        return False
    if _TITLE.match(line) or len(line.split()) > _LONGEST_HEADING or line.endswith("."):
        return False
    if line.endswith(":"):
        return _starts_a_task(following)
    return not _HOLDS_A_TASK.search(line) or (
        ":" in line and _starts_a_task(following) and bool(_PART.match(line))
    )


_PART = re.compile(r"(?:act|scene|chapter|part|adventure|session) \w+:", re.IGNORECASE)
