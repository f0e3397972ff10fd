"""Activities, and everyone's work on one time axis."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from msgspec import Struct
from rich.text import Text

from acme_tui.campaign.future.occupations import Occupation
from acme_tui.campaign.past.wording import setup_terms
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.gifts import show_gifts
from acme_tui.rules.clock import DAY
from acme_tui.rules.odds import percent
from acme_tui.ui.render.axis import Axis, Cell, last_in_view
from acme_tui.ui.render.text import PHONE_WIDTH, bar, fit, line, lines, widest

LANE_LEGEND = "━ at work  ┄ waiting  ○ a roll"
_MOST_MARKS = 100
_UNTIL = "Likely until"


class Lane(Struct, frozen=True):
    """One row of the axis: a persona, and one thing that they are doing."""

    persona: Persona | None
    doing: Occupation | None
    first: bool  # of that persona's rows


def lanes(state: State, doing: Mapping[int, list[Occupation]]) -> list[Lane]:
    found = []
    for persona in sorted(state.roster, key=attrgetter("npc")):
        own = sorted(doing.get(persona.id, []), key=attrgetter("starts"))
        found += [Lane(persona, each, first=not at) for at, each in enumerate(own)]
        if not (own or persona.npc):
            found.append(Lane(persona, None, first=True))
    return found + [Lane(None, each, first=True) for each in doing.get(0, [])]


class LaneColumns:
    def __init__(self, state: State, shown: Sequence[Lane]) -> None:
        self._state, self._names = state, state.short_names
        doing = [lane.doing for lane in shown if lane.doing]
        self._works = [each.what.name for each in doing]
        self._until = max([len(_UNTIL), *(len(self._end_of(each)) for each in doing)])
        ends = {each.what.id: each.ends or 0 for each in doing}.values()
        first_rolls = [at for each in doing for at in each.rolls[:1]]
        self._last = max([state.now + DAY, last_in_view(state.now, ends), *first_rolls])

    def _end_of(self, doing: Occupation) -> str:
        if doing.ends is None:
            return "no telling"
        day = self._state.day(doing.ends)
        return f"about {day}" if doing.simulated else day

    def _layout(self, width: int) -> tuple[int, int, Axis]:
        name, work = (
            widest(self._names.values(), 4, max(width // 8, 7)),
            widest(self._works, 5, width // 4),
        )
        return (
            name,
            work,
            Axis(
                self._state,
                self._state.now,
                self._last,
                max(width - name - work - self._until - 4, 2),
            ),
        )

    def header(self, width: int) -> Text:
        name, work, axis = self._layout(width)
        if width < PHONE_WIDTH:
            return line(fit("Doing", width - self._until), _UNTIL)
        last = self._state.day(axis.last) if self._works else ""
        if axis.width < len(f"today {last}"):
            last = ""
        dates = fit("today", axis.width - len(last)) + last
        return line(f"{'':{name}} {fit('Doing', work)} {dates}  {_UNTIL}")

    def _track(self, doing: Occupation, axis: Axis) -> list[Cell]:
        cells = [(" ", "")] * axis.width
        stroke = ("┄", "faint") if doing.stands_still else ("━", "key")
        axis.mark(cells, doing.starts, doing.ends or axis.last, stroke)
        for at in doing.rolls[:_MOST_MARKS]:
            if at <= (doing.ends or at):
                axis.mark(cells, at, at, ("○", "warn" if at == self._state.now else "key"))
        return cells

    def row(self, lane: Lane, width: int) -> Text:
        name, work, axis = self._layout(width)
        who = self._names[lane.persona.id] if lane.persona and lane.first else ""
        if lane.doing is None:
            return line(fit(who, name), (" free", "good"))
        doing, cells = lane.doing, self._track(lane.doing, axis)
        until, role = self._end_of(doing), "secret" if doing.what.secret else ""
        if width < PHONE_WIDTH:
            return line(
                fit(who, 7), " ", fit(doing.what.name, width - self._until - 9), f" {until}"
            )
        return line(
            fit(who, name), " ", (fit(doing.what.name, work), role), " ", *cells, f"  {until}"
        )


def activity_lines(progress: ActivityProgress, width: int, rows: int) -> list[Text]:
    activity, state = progress.activity, progress.state
    gives = lines([f"Gives {gifts}"], "faint") if (gifts := show_gifts(activity.gifts)) else []
    if progress.costs:
        gives += lines([f"Costs {progress.costs}{' each period' if activity.task else ''}"], "warn")
    if not activity.task:
        return [line((f"It ends on {state.date(activity.next_at)}.", "key")), *gives]
    roller, setup = progress.best_placed
    found = [
        line((f"{percent(progress.chance)} in the end", "key"), f" · {progress.tally}"),
        line(
            f"{roller.name if roller else 'Someone'} rolls every {activity.takes}: ",
            f"{' · '.join(setup_terms(setup))} · {percent(setup.chance)}",
        ),
        *gives,
    ]
    for ahead, chance in enumerate(progress.by_roll[: max(rows - len(found), 0)]):
        label = f"try {activity.tries + ahead + 1:<2} {state.day(progress.roll_time(ahead))} "
        found.append(line(label, bar(chance, min(width - 24, 40)), f"{percent(chance):>5}"))
    return found


def digest_lines(told: Mapping[str, list[str]]) -> list[Text]:
    return [
        text
        for title, items in told.items()
        for text in [line((title.strip("()"), "key")), *lines(f"  {item}" for item in items)]
    ]
