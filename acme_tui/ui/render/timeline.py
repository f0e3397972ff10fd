"""Every project, activity and reminder on one time axis."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rich.text import Text

from acme_tui.campaign.future.dates import NO_DATES, Dates
from acme_tui.campaign.saved.entries import Row
from acme_tui.campaign.saved.records import Activity, Project, Reminder
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.schedule import coming
from acme_tui.rules.clock import DAY
from acme_tui.ui.render.axis import Axis, Cell, last_in_view
from acme_tui.ui.render.text import fitted, line, widest

_MOST_REPEATS = 400
_MARKS: dict[str, Cell] = {
    "failed": ("✗", "bad"),
    "succeeded": ("✓", "good"),
    "coming": ("○", "key"),
    "stalled": ("?", "bad"),
    "reminder": ("◆", "secret"),
    "likely": ("┄", "key"),
}
Track = tuple[Text, list[Cell]]  # a title, and what is drawn beside it


def has_track(progress: Progress) -> bool:
    return progress.project.started_at is not None or bool(progress.awaited)


def timeline_lines(
    state: State,
    board: Sequence[Progress],
    rolls: Sequence[Row],
    dates: Mapping[int, Dates],
    zoom: int,
    width: int,
) -> list[Text]:
    """Draw the timeline. At zoom 0 all is in view; each step halves the stretch around today."""
    started = list(filter(has_track, board))
    active = [each for each in state.activities.values() if each.stage == "active"]
    work: list[Project | Activity] = [*(progress.project for progress in started), *active]
    foreseen = {each.id: dates.get(each.id, NO_DATES) for each in work}
    title_room = widest((each.name for each in work), 9, width // 4)
    axis = _axis(state, work, foreseen, zoom, width - title_room - 1)
    tracks = _tracks(axis, state, started, active, rolls, foreseen)
    return [
        *(line(" " * (title_room + 1), text) for text in _heading(axis, state)),
        *(line(fitted(title, title_room), " ", *cells) for title, cells in tracks),
        *_legend(tracks, title_room + 1, width),
    ]


def _last_to_show(state: State, foreseen: Mapping[int, Dates]) -> int | None:
    """A distant reminder must not squash the rest, so one counts only if nothing else is coming."""
    stops = coming(state)
    ends = [stop.at for stop in stops if not isinstance(stop.what, Reminder)]
    if likely := [state.now + dates.likely.wait for dates in foreseen.values() if dates.likely]:
        ends.append(last_in_view(state.now, likely))
    return max(ends, default=stops[0].at if stops else None)


def _axis(
    state: State,
    work: Sequence[Project | Activity],
    foreseen: Mapping[int, Dates],
    zoom: int,
    width: int,
) -> Axis:
    behind = state.now - min((_began(state, each) for each in work), default=state.now)
    ahead = 0 if behind else DAY
    if (last := _last_to_show(state, foreseen)) is not None:
        ahead = last - state.now
    reach = max(behind, ahead) >> zoom
    return Axis(state, state.now - min(behind, reach), state.now + min(ahead, reach), width)


def _tracks(
    axis: Axis,
    state: State,
    started: Sequence[Progress],
    active: Sequence[Activity],
    rolls: Sequence[Row],
    foreseen: Mapping[int, Dates],
) -> list[Track]:
    past: defaultdict[int | None, list[Row]] = defaultdict(list)
    for row in reversed(rolls):
        past[row.project].append(row)
    tracks = []
    for progress in started:
        project = progress.project
        tracks.append((line(project.name), _track(axis, progress, past[project.id], foreseen)))
    for activity in active:
        title = line((activity.name, "secret" if activity.secret else ""))
        tracks.append((title, _activity(axis, state, activity, foreseen)))
    if state.reminders:
        tracks.append((line(("Reminders", "secret")), _reminders(axis, state)))
    return tracks


def _heading(axis: Axis, state: State) -> list[Text]:
    """The first and last dates, and where today is between them."""
    first, last = state.day(axis.first), state.day(axis.last)
    marker = " " * axis.today + "↓today"
    if len(marker) > axis.width:
        marker = "today ".rjust(axis.today) + "↓"
    return [line((first.ljust(axis.width - len(last)) + last, "faint")), line((marker, "warn"))]


def _legend(tracks: Sequence[Track], indent: int, width: int) -> list[Text]:
    """What the marks that were drawn mean, if there is room to say."""
    drawn = {cell for _, cells in tracks for cell in cells}
    meanings = [line(mark, f" {meaning}") for meaning, mark in _MARKS.items() if mark in drawn]
    legend = Text("  ").join(meanings)
    if not 0 < legend.cell_len <= width:
        return []
    return [line(" " * min(indent, width - legend.cell_len), legend)]


def _began(state: State, work: Project | Activity) -> int:
    return state.now if work.started_at is None else work.started_at


def _likely(axis: Axis, state: State, dates: Dates) -> list[Cell]:
    """A track that reaches the date with even odds. What is certain is drawn over it."""
    cells = axis.cells()
    if dates.likely:
        starts, ends = state.now + (dates.starts or 0), state.now + dates.likely.wait
        axis.mark(cells, starts, ends, _MARKS["likely"])
    return cells


def _activity(
    axis: Axis, state: State, activity: Activity, dates: Mapping[int, Dates]
) -> list[Cell]:
    cells, ends = _likely(axis, state, dates[activity.id]), activity.next_at or state.now
    axis.mark(cells, state.now, ends, ("─", "line"))
    axis.mark(cells, _began(state, activity), state.now, ("━", "key"))
    axis.mark(cells, ends, ends, _MARKS["coming"])
    return cells


def _track(
    axis: Axis, progress: Progress, past: list[Row], dates: Mapping[int, Dates]
) -> list[Cell]:
    project, now = progress.project, progress.state.now
    cells = _likely(axis, progress.state, dates[project.id])
    ahead = progress.roll_times if progress.next_roll is not None else []
    if ahead:
        axis.mark(cells, now, ahead[-1], ("─", "line"))
    _mark_work_done(axis, cells, progress, "key" if ahead else "faint")
    if progress.awaited and (starts := dates[project.id].starts) is not None:
        axis.label(cells, now + starts, f"after {progress.last_awaited[-1].name} ")
    for at, meaning in _events(progress, past, ahead):
        axis.mark(cells, at, at, _MARKS[meaning])
    return cells


def _mark_work_done(axis: Axis, cells: list[Cell], progress: Progress, role: str) -> None:
    project = progress.project
    if project.started_at is not None:
        end = progress.state.now if project.ended_at is None else project.ended_at
        axis.mark(cells, project.started_at, end, ("━", role))


def _events(progress: Progress, past: list[Row], ahead: list[int]) -> list[tuple[int, str]]:
    """When each mark on a project's track is, and what it means."""
    events = [(row.at, "succeeded" if row.outcome == "success" else "failed") for row in past]
    if progress.status == "stalled" and not progress.project.waits_its_turn:
        events.append((progress.state.now, "stalled"))
    return events + [(at, "coming") for at in ahead]


def _reminders(axis: Axis, state: State) -> list[Cell]:
    cells = axis.cells()
    for reminder in state.reminders.values():
        step = reminder.every.seconds(state.house.month_days) if reminder.every else axis.last + 1
        for at in range(reminder.at, axis.last + 1, step)[:_MOST_REPEATS]:
            axis.mark(cells, at, at, _MARKS["reminder"])
    return cells
