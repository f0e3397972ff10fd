"""Projects as rows, teams and stories."""

from collections.abc import Sequence

from rich.text import Text

from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.past.wording import details
from acme_tui.campaign.reports.summaries import dd_known_until, dd_over_time
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import show_gifts
from acme_tui.campaign.today.progress import Progress, toys_of
from acme_tui.campaign.today.waiting import waiting_for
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
        status = "waiting" if project.run and project.waits_its_turn else progress.status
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
        if progress.retired:
            why = f"short of {', '.join(each.name for each in progress.retired)}"
            return start + line((fit(why, width - start.cell_len), "bad"))
        if status in ("planned", "waiting") and progress.awaited:
            why = f"after {', '.join(each.name for each in progress.last_awaited)}"
            return start + line((fit(why, width - start.cell_len), "faint"))
        if status == "stalled":
            why = f"needs {', '.join(progress.open_needs)}" if progress.open_needs else "paused"
            return start + line((fit(why, width - start.cell_len), "bad"))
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
    project, unknown = progress.project, progress.veiled
    lab = (
        line(("Lab ", "faint"), f"{progress.lab.bonus:+} {progress.lab.name}")
        if progress.lab.bonus
        else ""
    )
    found = [
        line(("Team ", "faint"), "?" if unknown else f"{team_bonus(progress.team):+}", "   ", lab)
    ]
    name = widest((member.name for member in progress.team), 4, max(width - 25, 8))
    seats = zip(progress.team, progress.personas, project.team, progress.bonuses, strict=True)
    for place, (member, persona, seat, bonus) in enumerate(seats):
        role = "leader" if place == 0 else "manager" if member.manager else ""
        shows_level = progress.state.house.plays("exp") and not persona.hidden
        sums = f"L{member.level:<2}{member.competency:3}" if shows_level else ""
        toys = ", ".join(
            toy.name or "toy" for toy in toys_of(persona, seat, project.field) if toy.bonus
        )
        text = line(
            fit_name(member.name, name),
            (f" {role:7} {sums}", "faint"),
            ("" if unknown else f" {bonus:+3}", "bold"),
        )
        found.append(text + line((fit(f" {toys}", width - text.cell_len).rstrip(), "faint")))
    return found


def standing_lines(progress: Progress) -> list[Text]:
    """What holds the project up, and the referee's notes."""
    faults = [] if progress.finished else progress.faults
    needs = [] if progress.finished else [f"Needs {need}" for need in progress.open_needs]
    project = progress.project
    followed = [
        each.name
        for each in progress.last_awaited
        if each.id in project.follows and each.id not in project.after
    ]
    then = [
        each.name
        for each in waiting_for(progress.state, project)
        if project.id not in each.follows or project in Progress(progress.state, each).last_awaited
    ]
    terms = {
        "Field": ", ".join(project.field),
        "After": ", ".join(progress.state.projects[each].name for each in project.after),
        "Plan": f"its turn comes after {', '.join(followed)}" if followed else "",
        "Then": ", ".join(then),
        "Gives": show_gifts(project.gifts),
    }
    return [
        *lines([*needs, *faults], "bad"),
        *(line((f"{label:5}  ", "faint"), text) for label, text in terms.items() if text),
        *lines(project.notes.splitlines(), "secret"),
    ]


def story_line(state: State, row: Row) -> Text:
    project = state.projects.get(row.project or 0)
    text = row.text.removeprefix(f"{project.name}: ") if project else row.text
    role = "secret" if is_marked_secret(state, row) else OUTCOME_ROLES.get(row.outcome or "", "")
    return line((f"{state.day(row.at)}  ", "faint"), (text, role))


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
