"""The timeline, and the list of what will stop the clock."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.text import Text
from textual.widget import Widget

from acme_tui.campaign.history import Filter
from acme_tui.campaign.progress import board
from acme_tui.campaign.records import Project, Reminder
from acme_tui.rules.clock import show_span
from acme_tui.ui.render.text import fit, keyed, line
from acme_tui.ui.render.timeline import Coming, coming, timeline_lines
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

if TYPE_CHECKING:
    from acme_tui.ui.app import RefereeApp


class TimelineScreen(CampaignScreen):
    kind = "timeline"

    def __init__(self, referee: "RefereeApp") -> None:
        super().__init__(referee)
        self.zoom = 0
        self.chart = Pane("Timeline", id="timeline")
        self.rows: Rows[Coming] = Rows(
            self._row, on_move=self.moved, on_choose=self.press_enter, id="coming"
        )
        self.rows.entitle("Coming")

    def body(self) -> Iterable[Widget]:
        return [self.chart, self.rows]

    def _row(self, item: Coming, width: int) -> Text:
        state = self.table.shown
        wait = f"in {show_span(item.at - state.now)}" if item.at > state.now else "due now"
        start = line(
            f"{state.day(item.at):10}  ",
            (fit(wait, 21 if width > 70 else 12), "faint" if item.at > state.now else "warn"),
            " ",
        )
        return start + line(
            (
                fit(item.text, width - start.cell_len),
                "secret" if isinstance(item.what, Reminder) else "",
            )
        )

    def items(self) -> Sequence[Coming]:
        self.rows.empty = [
            line("Nothing is coming."),
            keyed([(self.key("time.add_reminder"), "add a reminder")]),
        ]
        return coming(self.table.shown)

    def identity(self, item: Coming) -> int:
        return item.what.id if isinstance(item.what, Reminder) else hash((item.at, item.what.id))

    @property
    def project(self) -> Project | None:
        what = self.rows.selected and self.rows.selected.what
        return what if isinstance(what, Project) else None

    def show_selected(self) -> None:
        state, zoom = self.table.shown, self.zoom
        rolls = self.table.shown_history.find(Filter(kind="attempt", hide_undone=True))
        self.chart.show(
            lambda width: timeline_lines(state, board(state), rolls, zoom, width), keep_place=True
        )


SCREEN = TimelineScreen
