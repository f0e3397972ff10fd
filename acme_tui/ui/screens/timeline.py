"""The timeline, and the list of what will stop the clock."""

from collections.abc import Iterable, Sequence
from functools import partial

from rich.text import Text
from textual.widget import Widget

from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.reports.board import roll_in_words
from acme_tui.campaign.saved.records import Project, Reminder
from acme_tui.campaign.today.progress import board
from acme_tui.campaign.today.schedule import Stop, coming, is_secret, show_repeat
from acme_tui.parsing.sheets import show_field
from acme_tui.ui import commands
from acme_tui.ui.render.text import PHONE_WIDTH, fit, keyed, line
from acme_tui.ui.render.timeline import has_track, timeline_lines
from acme_tui.ui.screens.foreseeing import ForeseeingScreen
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

_WAIT_ROOM = 14


class TimelineScreen(ForeseeingScreen):
    kind = "timeline"

    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self.zoom = 0
        self.chart = Pane(
            "Time, by project" if self.view.state.projects else "Time, by date", id="timeline"
        )
        self.rows: Rows[Stop] = Rows(
            self._row, on_move=self.moved, on_choose=self.press_enter, id="coming"
        )
        self.rows.entitle("Coming")

    def body(self) -> Iterable[Widget]:
        return [self.chart, self.rows]

    def first_hints(self) -> list[Hint]:
        return [(self.owner.keymap.key(commands.GO_TO["who"]), "by person")]

    def _row(self, item: Stop, width: int) -> Text:
        state = self.view.state
        start = line(f"{state.day(item.at):{len(state.day(state.now)) + 1}} ")
        if width >= PHONE_WIDTH:
            wait = state.wait_for(item.at)
            if len(wait) > _WAIT_ROOM:
                wait = " ".join(wait.split()[:3])  # its largest unit alone
            start.append(f"{wait:{_WAIT_ROOM}} ", "faint" if item.at > state.now else "warn")
        role = "secret" if is_secret(item.what) else ""
        return start + line((fit(_description(item), width - start.cell_len), role))

    def items(self) -> Sequence[Stop]:
        self.rows.empty = [
            line("Nothing is coming."),
            keyed([(self.key(commands.ADD_REMINDER), "add a reminder")]),
        ]
        return coming(self.view.state)

    def identity(self, item: Stop) -> int:
        return item.what.id if isinstance(item.what, Reminder) else hash((item.at, item.what.id))

    @property
    def project(self) -> Project | None:
        what = self.rows.selected and self.rows.selected.what
        return what if isinstance(what, Project) else None

    def show_selected(self) -> None:
        state = self.view.state
        rolls = self.view.history.find(Filter(kind="attempt", hide_undone=True))
        projects = board(state)
        self.chart.display = bool(self.rows.items) or any(map(has_track, projects))
        drawing = partial(timeline_lines, state, projects, rolls, self.dates(), self.zoom)
        self.chart.show(drawing, keep_place=True)


def _description(stop: Stop) -> str:
    what = stop.what
    if not isinstance(what, Reminder):
        label = f"roll for {roll_in_words(stop.label)}" if isinstance(what, Project) else stop.label
        return f"{what.name}: {label}"
    repeat, quiet = show_repeat(what) if what.every else "", "quiet" if what.quiet else ""
    return ", ".join(filter(None, [what.name, repeat, show_field(what.stocks), quiet]))
