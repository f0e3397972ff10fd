"""Projects as rows, teams and stories."""

from collections.abc import Sequence

from rich.text import Text

from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.past.wording import details
from acme_tui.campaign.reports.board import (
    obstacles,
    seats,
    shown_status,
    story_text,
    terms,
    why_no_roll,
)
from acme_tui.campaign.reports.summaries import dd_known_until, dd_over_time
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.odds import percent
from acme_tui.rules.teams import team_bonus
from acme_tui.ui.render.text import (
    FILLED,
    OUTCOME_ROLES,
    PHONE_WIDTH,
    UNFILLED,
    column_chart,
    fit,
    fit_name,
    line,
    lines,
    widest,
)

_ROOM_FOR_TERMS = 110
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
    """A colour is never the only sign: some terminals have none."""
    if project.secret:
        return line((f"{fit(project.name, width - 2)} S", "secret"))
    return line(fit(project.name, width))


class BoardColumns:
    def __init__(self, state: State, board: Sequence[Progress]) -> None:
        self._state = state
        self._names = [each.project.name + (" S" if each.project.secret else "") for each in board]
        self._date = widest((state.when(each.next_roll) for each in board if each.next_roll), 9, 19)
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
            return line(fit("Name", width - 20), " State     Next roll")
        name, bar = self._widths(width)
        return line(
            f"{'Name':{name}}  {self._terms(width, 'Leader', 'Run')}{'State':9} {'DD':>4}  ",
            f"{fit('Progress', bar)}  {'Next roll':{self._date}} Chance",
        )

    def row(self, progress: Progress, width: int) -> Text:
        (name, bar), project = self._widths(width), progress.project
        status = shown_status(progress)
        if width < PHONE_WIDTH:
            when = "" if progress.next_roll is None else self._state.day(progress.next_roll)
            state = (f" {status:9} ", STATUS_ROLES.get(status, ""))
            return line(_name(project, width - 20), state, when)
        start = line(
            _name(project, name),
            "  ",
            self._terms(width, progress.team[0].name, str(project.duration or "")),
            (f"{status:9}", STATUS_ROLES.get(status, "")),
            f" {project.dd:4}  ",
            progress_bar(progress, bar),
            "  ",
        )
        chance = "" if progress.veiled else percent(progress.chance)
        if project.ended_at is not None:
            return start + line((self._state.day(project.ended_at), "faint"))
        if why := why_no_roll(progress):
            role = "bad" if progress.retired or status == "stalled" else "faint"
            return start + line((fit(why, width - start.cell_len), role))
        when = (
            "today"
            if status == "due"
            else self._state.when(progress.next_roll)
            if progress.next_roll
            else ""
        )
        return start + line((f"{when:{self._date}}", STATUS_ROLES.get(status, "")), f" {chance:>6}")


def project_title(progress: Progress) -> str:
    project = progress.project
    return " · ".join(
        [
            project.name,
            str(project.duration or "no duration"),
            *([f"run {project.run.number}"] if project.run else []),
            *(["secret"] if project.secret else []),
        ]
    )


def team_lines(progress: Progress, width: int) -> list[Text]:
    unknown = progress.veiled
    lab = (
        line(("Lab ", "faint"), f"{progress.lab.bonus:+} {progress.lab.name}")
        if progress.lab.bonus
        else ""
    )
    found = [
        line(("Team ", "faint"), "?" if unknown else f"{team_bonus(progress.team):+}", "   ", lab)
    ]
    name = widest((member.name for member in progress.team), 4, max(width - 25, 8))
    for seat in seats(progress):
        sums = "" if seat.level is None else f"L{seat.level:<2}{seat.competency:3}"
        text = line(
            fit_name(seat.name, name),
            (f" {seat.role:7} {sums}", "faint"),
            ("" if seat.bonus is None else f" {seat.bonus:+3}", "bold"),
        )
        found.append(text + line((fit(f" {seat.toys}", width - text.cell_len).rstrip(), "faint")))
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
    return line((f"{state.day(row.at)}  ", "faint"), (story_text(state, row), role))


def story_lines(state: State, project: Project, story: list[Entry], width: int) -> list[Text]:
    found = _dd_chart(state, project, story, width)
    for entry in story:
        found.append(story_line(state, entry))
        found += lines(
            (f"    {text}" for text in details(entry) if entry.kind == "attempt"), "faint"
        )
    return found


def _dd_chart(state: State, project: Project, story: list[Entry], width: int) -> list[Text]:
    steps = dd_over_time(state, project, story)
    if len(steps) < 2:
        return []
    first, top = steps[0][0], max(dd for _, dd in steps)
    last = max(dd_known_until(state, project, story), first + 1)
    columns = (width - 6) // 2
    moments = [first + (last - first) * min(column / (columns - 3), 1) for column in range(columns)]
    chart = column_chart(
        [[dd for at, dd in steps if at <= moment][-1] / top for moment in moments], 4, 2
    )
    labels = [f"{top:4} ", "     ", "     ", "   0 "]
    dates = f"     {state.day(first)}".ljust(width - 1 - len(state.day(last))) + state.day(last)
    return [
        line(("DD over time: ", "key"), " → ".join(str(dd) for _, dd in steps[-20:])),
        *(line((label, "faint"), row) for label, row in zip(labels, chart, strict=True)),
        line((dates, "faint")),
        Text(),
    ]
