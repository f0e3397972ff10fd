"""The tasks in a text, each with the headings above it and the referee's notes beneath."""

import re

from msgspec import Struct

from acme_tui.exchange.text_files import lines_of
from acme_tui.parsing.task_times import TIME_LIKE
from acme_tui.parsing.text import has_writing, printable
from acme_tui.rules import limits
from acme_tui.rules.refusal import quoted

_BULLET = re.compile(r"^\s*(?:[-*•>]|\d{1,3}[.)])\s+")
_NOTE = re.compile(r"(?:referee|notes?|gm) ?: ?", re.IGNORECASE)
_TITLE = re.compile(r"to\s", re.IGNORECASE)
_DIFFICULTY = re.compile(r"\d\+|\([+−–-]? ?\d[\d.]{0,3}d?\)", re.IGNORECASE)
_HOLDS_A_TASK = re.compile(rf":\s*\S|{_DIFFICULTY.pattern}|\bcheck\b|\w task\b|,.*,", re.IGNORECASE)
_PART = re.compile(r"(?:act|scene|chapter|part|adventure|session) \w+:", re.IGNORECASE)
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
    """Whether the line is more of a task, which may wrap or have its title on a line of its own."""
    if _TITLE.match(line) and (":" in line or not start.endswith(",")):
        return False
    if start.endswith((",", ";")) or _bracket_goes_on(start, line):
        return True
    if _TITLE.match(start):
        return start.endswith(":") or not (_HOLDS_A_TASK.search(start) or ":" in line)
    return start.endswith(":") and not re.match(r"[^;(]*\w: \S", line)


def _bracket_goes_on(start: str, line: str) -> bool:
    is_whole = "<" in line or (_DIFFICULTY.search(line) and _DIFFICULTY.search(start))
    return start.count("(") > start.count(")") or (line.startswith("(") and not is_whole)


def _add_to(task: TaskLine, line: str, in_note: bool) -> bool:
    """Add the line to the task's text or notes, and say whether it belonged there."""
    if line.startswith("#"):
        return False
    if note := _NOTE.match(line):
        task.notes.append(line[note.end() :])
    elif in_note and not _starts_a_task(line):
        task.notes[-1] += f" {line}"
    elif not task.notes and _goes_on(task.text, line):
        where = f"The task at line {task.number}"
        task.text = limits.no_longer(where, f"{task.text} {line}", limits.NOTE)
    else:
        return False
    return True


def _with_heading(headings: dict[int, str], line: str) -> dict[int, str]:
    """The headings that now apply, by level. One with no # is beneath all the others."""
    level = len(line) - len(line.lstrip("#")) or 9
    above = {higher: heading for higher, heading in headings.items() if higher < level}
    return above | {level: line.strip("#: ").replace(",", "")[: limits.NAME]}


def read_task_file(text: str) -> TaskFile:
    found, headings = TaskFile(), dict[int, str]()
    lines = [
        re.sub(r"\*\*|__", "", _BULLET.sub("", printable(line))).strip()
        for line in lines_of(text, limits.LINES)
    ]
    last: TaskLine | None = None  # while the lines may still belong to it
    in_note = False
    for number, line in enumerate(lines, 1):
        if not has_writing(line):
            in_note = False
        elif last and _add_to(last, line, in_note):
            in_note = bool(last.notes)
        elif _is_heading(line, next(filter(None, lines[number : number + 3]), "")):
            headings, last = _with_heading(headings, line), None
        elif _NOTE.match(line) or not _may_be_task(line):
            found.warnings.append(f"Line {number} holds no task, and was left out: {quoted(line)}")
        else:
            last, in_note = TaskLine(number, line, tuple(headings.values())), False
            found.tasks.append(last)
            limits.within("The number of tasks in an import", len(found.tasks), 0, limits.IMPORTED)
    return found


def _may_be_task(line: str) -> bool:
    return bool(_HOLDS_A_TASK.search(line) or _TITLE.match(line) or line.endswith(":"))


def _starts_a_task(line: str) -> bool:
    is_titled = _TITLE.match(line) and ":" in line
    return bool(is_titled or re.search(r": ?(?:\d+\+|\w+ ?\()", line))


def _is_heading(line: str, following: str) -> bool:
    if line.startswith("#"):
        return True
    if "|" in line or TIME_LIKE.search(line):  # which would be lost in a tag
        return False
    if _TITLE.match(line) or len(line.split()) > _LONGEST_HEADING or line.endswith("."):
        return False
    if line.endswith(":"):
        return _starts_a_task(following)
    return not _HOLDS_A_TASK.search(line) or (_starts_a_task(following) and bool(_PART.match(line)))
