"""Projects as rows, teams and stories."""

from collections.abc import Sequence

from rich.text import Text

from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.past.wording import details
from acme_tui.campaign.reports.board import (
    Seat,
    obstacles,
    seats,
    shown_status,
    story_text,
    terms,
    why_no_roll,
)
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.odds import percent
from acme_tui.rules.teams import team_bonus
from acme_tui.ui.render.dd_chart import dd_chart
from acme_tui.ui.render.log import with_short_names
from acme_tui.ui.render.text import (
    FILLED,
    OUTCOME_ROLES,
    PHONE_WIDTH,
    UNFILLED,
    fit,
    fit_name,
    line,
    lines,
    widest,
)

BAR_LEGEND = f"{FILLED} worked  │ a roll  ✗ failed"
_ROOM_FOR_TERMS = 110
_ROOM_FOR_COMPETENCY = 56
STATUS_ROLES = {
    "due": "warn",
    "stalled": "bad",
    "succeeded": "good",
    "planned": "faint",
    "waiting": "faint",
    "abandoned": "faint",
}


def progress_bar(progress: Progress, width: int) -> Text:
    if progress.project.stage == "succeeded":
        return line((FILLED * (width - 1) + "✓", "good"))
    length = progress.points[-1] if progress.points else 1

    def place(worked: int) -> int:
        return max(round(worked / length * width) - 1, 0)

    done = place(progress.worked) + 1 if progress.worked else 0
    cells = [(FILLED, "faint" if progress.finished else "key")] * done + [(UNFILLED, "line")] * (
        width - done
    )
    for point in progress.points_ahead:
        cells[place(point)] = ("│", "warn" if point == progress.worked else "")
    for point in progress.run.failed_at:
        cells[place(point)] = ("✗", "bad")
    return line(*cells)


def _name(project: Project, width: int) -> Text:
    """Mark a secret one with a letter as well as a colour, which some terminals lack."""
    if project.secret:
        return line((f"{fit(project.name, width - 2)} S", "secret"))
    return line(fit(project.name, width))


class BoardColumns:
    def __init__(self, state: State, board: Sequence[Progress]) -> None:
        self._state = state
        self._names = [each.project.name + (" S" if each.project.secret else "") for each in board]
        self._date = widest((state.when(each.next_roll) for each in board if each.next_roll), 9, 19)
        self._day = max(len(state.day(state.now)), 9)
        held_up = any(each.awaited or each.open_needs or each.retired for each in board)
        self._remark = 6 if held_up else 0  # more room to say why

    def _widths(self, width: int) -> tuple[int, int]:
        name = widest(self._names, 12, max(width // 4, 12))
        return name, max(
            width - name - self._date - self._remark - 28 - len(self._terms(width, "", "")), 4
        )

    def _terms(self, width: int, leader: str, duration: str) -> str:
        return f"{fit_name(leader, 18)}  {fit(duration, 14)} " if width >= _ROOM_FOR_TERMS else ""

    def header(self, width: int) -> Text:
        if width < PHONE_WIDTH:
            return line(fit("Name", width - self._day - 11), " State     Next roll")
        name, bar = self._widths(width)
        return line(
            f"{'Name':{name}}  {self._terms(width, 'Leader', 'Each run')}{'State':9} {'DD':>4}  ",
            f"{fit('This run', bar)}  {'Next roll':{self._date}} Chance",
        )

    def row(self, progress: Progress, width: int) -> Text:
        (name, bar), project = self._widths(width), progress.project
        status = shown_status(progress)
        if width < PHONE_WIDTH:
            when = "" if progress.next_roll is None else self._state.day(progress.next_roll)
            state = (f" {status:9} ", STATUS_ROLES.get(status, ""))
            return line(_name(project, width - self._day - 11), state, when)
        start = line(
            _name(project, name),
            "  ",
            self._terms(width, progress.team[0].name, str(project.duration or "")),
            (f"{status:9}", STATUS_ROLES.get(status, "")),
            f" {project.dd:4}  ",
            progress_bar(progress, bar),
            "  ",
        )
        return start + self._what_is_next(progress, width - start.cell_len)

    def _what_is_next(self, progress: Progress, width: int) -> Text:
        """The next roll and its chance, or why there is none."""
        status, ended_at = shown_status(progress), progress.project.ended_at
        if ended_at is not None:
            return line((f"on {self._state.day(ended_at)}", "faint"))
        if why := why_no_roll(progress):
            role = "bad" if progress.retired or status == "stalled" else "faint"
            return line((fit(why, width), role))
        when = self._state.when(progress.next_roll) if progress.next_roll else ""
        if status == "due":
            when = "today"
        chance = "" if progress.veiled else percent(progress.chance)
        return line((f"{when:{self._date}}", STATUS_ROLES.get(status, "")), f" {chance:>6}")


def project_title(progress: Progress) -> str:
    project = progress.project
    parts = [project.name, str(project.duration or "no duration")]
    if project.run and project.run.number > 1:
        parts.append(f"run {project.run.number}")
    if project.secret:
        parts.append("secret")
    return " · ".join(parts)


def _shared_bonus_lines(progress: Progress) -> list[Text]:
    """What every member adds, with its arithmetic."""
    if progress.veiled:
        return []
    best = sorted((member.competency for member in progress.team), reverse=True)[:2]
    source = f"= competencies {best[0]} + {best[1]}" if best[1:] else "for competency"
    found = [line(f"{team_bonus(progress.team):+} ", (source, "faint"))]
    if progress.lab.bonus:
        found.append(
            line(f"{progress.lab.bonus:+} ", (f"for {progress.lab.name or 'the lab'}", "faint"))
        )
    return [line(("All add ", "faint"), found[0]), *(line(" " * 8, text) for text in found[1:])]


def _seat_figures(seat: Seat, *, roomy: bool) -> str:
    if seat.level is None:
        return ""
    if roomy:
        return f"Level {seat.level:<2} competency {seat.competency:<2} "
    return f"Level {seat.level:<2} "


def team_lines(progress: Progress, width: int) -> list[Text]:
    """Each member, with what they roll. Today's sheets say nothing of work that is over."""
    team, short_names = seats(progress), progress.state.short_names
    names = [short_names.get(seat.persona, seat.name) for seat in team]
    if progress.finished:
        return [
            line(name, (f" {seat.role}", "faint")) for name, seat in zip(names, team, strict=True)
        ]
    role_room = widest((seat.role for seat in team), 0, 7)
    name_room = widest(names, 4, max(width - role_room - 20, 8))
    found = _shared_bonus_lines(progress)
    for name, seat in zip(names, team, strict=True):
        figures = _seat_figures(seat, roomy=width >= _ROOM_FOR_COMPETENCY)
        text = line(fit(name, name_room), (f" {seat.role:{role_room}} {figures}", "faint"))
        if seat.bonus is not None:
            text.append(f"d100{seat.bonus:+}", "bold")
        if seat.toys and text.cell_len + len(" with a toy") <= width:
            text.append(fit(f" with {seat.toys}", width - text.cell_len).rstrip(), "faint")
        found.append(text)
    return found


def standing_lines(progress: Progress) -> list[Text]:
    """What holds the project up, and the referee's notes."""
    return [
        *lines(obstacles(progress), "bad"),
        *(line((f"{label:5}  ", "faint"), text) for label, text in terms(progress).items()),
        *lines(progress.project.notes.splitlines(), "secret"),
    ]


def story_line(state: State, row: Row) -> Text:
    role = "secret" if is_marked_secret(state, row) else OUTCOME_ROLES.get(row.outcome or "", "")
    text = with_short_names(state, row, story_text(state, row))
    return line((f"{state.day(row.at)}  ", "faint"), (text, role))


def story_lines(progress: Progress, story: list[Entry], width: int) -> list[Text]:
    found = dd_chart(progress, story, width)
    for entry in story:
        found.append(story_line(progress.state, entry))
        if entry.kind == "attempt":
            found += lines((f"    {text}" for text in details(entry)), "faint")
    return found
