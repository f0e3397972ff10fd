"""A plan drawn by person, and listed by project beside how things stand."""

import textwrap
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from acme_tui.campaign.future.answers import Plan, Step
from acme_tui.campaign.future.wording import finish_day, show_start
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.ui.render.axis import Axis
from acme_tui.ui.render.text import PHONE_WIDTH, fit, line, widest

_ROOM_FOR_OLD_TEAMS = 110


def team_text(state: State, personas: Sequence[int]) -> str:
    return ", ".join(state.short_names[each] for each in personas)


def _span(step: Step) -> tuple[int, int]:
    """When the step starts and ends, at even odds."""
    starts = step.dates.starts or 0
    return starts, step.dates.likely.wait if step.dates.likely else starts


def _crews(plan: Plan) -> dict[tuple[int, ...], list[int]]:
    """Group people who have the same projects throughout, by those projects' places."""
    work: defaultdict[int, list[int]] = defaultdict(list)
    for place, step in enumerate([*plan.steps, *plan.outside]):
        for persona in step.project.personas:
            work[persona].append(place)
    crews: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for persona, places in work.items():
        crews[tuple(places)].append(persona)
    return crews


def _lanes(steps: Sequence[Step], places: Sequence[int]) -> list[list[int]]:
    """A crew's steps as rows: one row, unless they are on several projects at once."""
    lanes: list[list[int]] = []
    for place in sorted(places, key=lambda each: _span(steps[each])):
        free = [lane for lane in lanes if _span(steps[lane[-1]])[1] <= _span(steps[place])[0]]
        if free:
            free[0].append(place)
        else:
            lanes.append([place])
    return lanes


def _bar(number: str, name: str, length: int) -> str:
    """Draw a step, with its number if that fits, and its name if a few letters of that do."""
    label = f"{number} {name}".strip()[: length - 1].rstrip()
    if len(label) < len(number) + 4 or cell_len(label) != len(label):
        label = number if len(number) < length else ""
    return label.ljust(length - 1, "━") + "○"


def _track(axis: Axis, now: int, plan: Plan, lane: Sequence[int], selected: Step | None) -> Text:
    """Draw one row of steps. Each ends at its date, however little room that leaves it."""
    steps, cells, taken = [*plan.steps, *plan.outside], [(" ", "")] * axis.width, 0
    for place in lane:
        step, is_planned = steps[place], place < len(plan.steps)
        starts, ends = (axis.place(now + wait) for wait in _span(step))
        starts, taken = min(max(starts, taken), ends), ends + 1
        role = "key" if step is selected else "" if is_planned else "faint"
        bar = _bar(str(place + 1) if is_planned else "", step.project.name, taken - starts)
        cells[starts:taken] = [(letter, role) for letter in bar]
    return line(*cells)


def _dates_line(state: State, axis: Axis) -> str:
    text, room = "today", len(state.day(axis.last))
    gap = max(room + 4, axis.width // 5)
    for place in range(gap, axis.width - room, gap):
        at = axis.first + (axis.last - axis.first) * place // (axis.width - 1)
        text = text.ljust(place) + state.day(at)
    return text


def by_person(state: State, plan: Plan, selected: Step | None, width: int) -> list[Text]:
    crews, steps = _crews(plan), [*plan.steps, *plan.outside]
    names = widest((team_text(state, crew) for crew in crews.values()), 5, width // 4)
    last = state.now + max(_span(step)[1] for step in steps)
    axis = Axis(state, state.now, last, width - names - 1)
    found = [line(" " * (names + 1), (_dates_line(state, axis), "faint"))]
    for places, crew in crews.items():
        labels = textwrap.wrap(team_text(state, crew), names)
        tracks = [_track(axis, state.now, plan, lane, selected) for lane in _lanes(steps, places)]
        for label, track in zip_longest(labels, tracks, fillvalue=""):
            found.append(line(fit(str(label), names), " ", track))
    return found


class PlanColumns:
    def __init__(self, state: State, plan: Plan, pinned: Container[int]) -> None:
        self._state, self._steps, self._pinned = state, plan.steps, pinned
        self._date = max(len(state.day(state.now)), 9)

    def _team(self, project: Project) -> str:
        return team_text(self._state, project.personas)

    def _cells(self, width: int, name: str, team: str, was: str, dates: Sequence[str]) -> str:
        names = [each.project.name for each in self._steps]
        if width < PHONE_WIDTH:
            return f"{fit(name, width - self._date - 1)} {dates[1]}"
        room = width - 3 * (self._date + 1) - 1
        name_width = widest(names, 7, room // 3) + 3
        room -= name_width + 1
        if width >= _ROOM_FOR_OLD_TEAMS:
            room, old = room // 2, fit(was, room - room // 2 - 1)
        else:
            old = ""
        starts, likely, stands = (fit(each, self._date) for each in dates)
        planned = f"{fit(name, name_width)} {fit(team, room)} {starts} {likely}"
        return f"{planned}  {stands} {old}".rstrip()

    def header(self, width: int) -> Text:
        dates = ("Starts", "Even odds", "As it is")
        return line(self._cells(width, "   Project", "Team", "Its team today", dates))

    def row(self, step: Step, width: int) -> Text:
        state, project = self._state, step.project
        team = self._team(project)
        if project.id in self._pinned:
            team = f"kept: {team}"
        dates = (
            show_start(state, step.dates),
            finish_day(state, step.dates.likely),
            finish_day(state, step.as_it_stands.likely),
        )
        name = f"{self._steps.index(step) + 1:2} {project.name}"
        text = self._cells(width, name, team, self._team(state.projects[project.id]), dates)
        return line((text, "secret" if project.secret else ""))
