"""Who is doing what: everyone on one time axis."""

from collections.abc import Iterable, Sequence
from functools import partial

from rich.text import Text
from textual.widget import Widget

from acme_tui.campaign.future.occupations import occupations
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Activity, Project
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.progress import Progress
from acme_tui.ui import commands
from acme_tui.ui.render import projects
from acme_tui.ui.render.activities import LANE_LEGEND, Lane, LaneColumns, activity_lines, lanes
from acme_tui.ui.render.personas import sheet_lines, sheet_title
from acme_tui.ui.render.text import Lines, line
from acme_tui.ui.screens.foreseeing import ForeseeingScreen
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows


class WhoScreen(ForeseeingScreen):
    kind = "who"

    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self._columns = LaneColumns(self.view.state, ())
        self.rows: Rows[Lane] = Rows(
            self._row,
            header=self._header,
            on_move=self.moved,
            on_choose=self.press_enter,
            id="lanes",
        )
        self.rows.entitle("Time, by person")
        self.detail = Pane(id="detail")

    @property
    def tab(self) -> str:
        return "timeline"

    def first_hints(self) -> list[Hint]:
        other_view = "by project" if self.view.state.projects else "by date"
        return [(self.owner.keymap.key(commands.GO_TO["timeline"]), other_view)]

    def _row(self, lane: Lane, width: int) -> Text:
        return self._columns.row(lane, width)

    def _header(self, width: int) -> Text:
        return self._columns.header(width)

    def body(self) -> Iterable[Widget]:
        return [self.rows, self.detail]

    def items(self) -> Sequence[Lane]:
        state = self.view.state
        found = lanes(state, occupations(state, self.dates()))
        self._columns = LaneColumns(state, found)
        self.rows.legend = LANE_LEGEND if any(lane.doing for lane in found) else ""
        self.rows.empty = [line("Nobody is on the roster yet.")]
        return found

    def identity(self, item: Lane) -> int:
        work = item.doing.what.id if item.doing and not (item.first and item.persona) else 0
        return hash((item.persona.id if item.persona else 0, work))

    @property
    def persona(self) -> Persona | None:
        return self.rows.selected.persona if self.rows.selected else None

    @property
    def work(self) -> Project | Activity | None:
        lane = self.rows.selected
        return lane.doing.what if lane and lane.doing else None

    @property
    def project(self) -> Project | None:
        return self.work if isinstance(self.work, Project) else None

    def show_selected(self) -> None:
        state, work, persona = self.view.state, self.work, self.persona
        if isinstance(work, Activity):
            self.detail.show(
                partial(self._activity_lines, ActivityProgress(state, work)), work.name
            )
        elif work:
            self.detail.show(partial(self._project_lines, Progress(state, work)), work.name)
        elif persona:
            self.detail.show(partial(sheet_lines, persona, state.house), sheet_title(persona))
        else:
            self.detail.show([], "")

    def _activity_lines(self, progress: ActivityProgress, width: int) -> Lines:
        return activity_lines(progress, width, self.detail.size.height)

    def _project_lines(self, progress: Progress, width: int) -> Lines:
        return projects.team_lines(progress, width) + projects.standing_lines(progress)
