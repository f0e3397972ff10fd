"""The project board: every project, and the selected one's team, forecast and story."""

from collections.abc import Iterable, Sequence
from functools import partial

from rich.text import Text
from textual.containers import Container, Horizontal
from textual.widget import Widget

from acme_tui.campaign.future.advice import advice_given, advise
from acme_tui.campaign.future.answers import Advice
from acme_tui.campaign.future.dates import Forecast
from acme_tui.campaign.future.forecasts import forecast_of, known_forecast
from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.saved.entries import Row
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.progress import Progress, board
from acme_tui.ui import commands
from acme_tui.ui.background import Latest
from acme_tui.ui.render import projects
from acme_tui.ui.render.advice import quicker_lines
from acme_tui.ui.render.forecasts import forecast_lines
from acme_tui.ui.render.text import Lines, keyed, line, lines
from acme_tui.ui.render.wrapping import wrap
from acme_tui.ui.screens.foreseeing import ForeseeingScreen
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

_ENTER_MEANS = {
    "due": "roll",
    "active": "go to roll",
    "planned": "start",
    "stalled": "unstall",
    "abandoned": "take up",
    "succeeded": "story",
}
_STORY_ROWS = 60
_FORECAST = "When it will succeed"


class BoardScreen(ForeseeingScreen):
    kind = "board"

    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self._advising = Latest(self, owner.refused)
        self._columns = projects.BoardColumns(self.view.state, ())
        self.rows: Rows[Progress] = Rows(
            self._row,
            header=self._header,
            on_move=self.moved,
            on_choose=self.press_enter,
            id="board",
        )
        self.rows.entitle("Projects")
        self.rows.legend = projects.BAR_LEGEND
        self.team, self.forecast, self.story = (
            Pane(id="team"),
            Pane(id="forecast"),
            Pane("Story", id="story"),
        )

    def _row(self, progress: Progress, width: int) -> Text:
        return self._columns.row(progress, width)

    def _header(self, width: int) -> Text:
        return self._columns.header(width)

    def body(self) -> Iterable[Widget]:
        yield self.rows
        yield Horizontal(Container(self.team, self.forecast, id="today"), self.story, id="panes")

    def items(self) -> Sequence[Progress]:
        found = board(self.view.state)
        self._columns = projects.BoardColumns(self.view.state, found)
        first = commands.ADD_PROJECT if self.view.state.roster else commands.GO_TO["roster"]
        meaning = (
            "add a project, and see its odds before you start"
            if self.view.state.roster
            else "add a team to the roster first"
        )
        self.rows.empty = [line("No projects yet."), line(), keyed([(self.key(first), meaning)])]
        return found

    def identity(self, item: Progress) -> int:
        return item.project.id

    @property
    def project(self) -> Project | None:
        return self.rows.selected.project if self.rows.selected else None

    def hints(self) -> list[Hint]:
        meaning = _ENTER_MEANS[self.rows.selected.status] if self.rows.selected else "roll"
        if self.rows.selected and self.rows.selected.retired:
            meaning = "hand over"
        return [(key, meaning if label == "roll" else label) for key, label in super().hints()]

    def show_selected(self) -> None:
        progress = self.rows.selected
        self._advising.cancel()
        self.set_class(bool(progress and progress.project.stage == "succeeded"), "succeeded")
        if progress is None:
            self.team.show([], "Team")
            self.forecast.show([], _FORECAST)
            self.story.show([])
            return
        found = self.view.history.find(Filter(project=progress.project.id, hide_undone=True))
        rows = found[:_STORY_ROWS]
        story = [projects.story_line(self.view.state, row) for row in rows]
        self.story.show(self._with_latest_sums(rows, story))
        self.team.show(partial(self._team_lines, progress, story), projects.project_title(progress))
        self._start_forecast(progress, story)

    def _with_latest_sums(self, rows: Sequence[Row], story: Lines) -> Lines:
        """Spell out the latest roll, and only that, since each may mean reading an old file."""
        for place, row in enumerate(rows):
            if row.kind == "attempt":
                sums = lines((f"    {text}" for text in self.view.history.details(row)), "faint")
                return [*story[: place + 1], *sums, *story[place + 1 :]]
        return story

    def _team_lines(self, progress: Progress, story: Lines, width: int) -> Lines:
        """The team and its terms, and the latest of the story if that has no box of its own."""
        found = projects.team_lines(progress, width) + projects.standing_lines(progress)
        if self.has_class("high", "usual") or progress.project.stage == "succeeded":
            return found
        spare = self.team.size.height - len(found) - 1
        for text in story:
            told = wrap(text, width, indent=2)
            if len(told) > spare:
                break
            found, spare = found + told, spare - len(told)
        return [*found, keyed([(self.key(commands.STORY), "the whole story")])]

    def _start_forecast(self, progress: Progress, story: Lines) -> None:
        self.latest.cancel()
        if progress.project.stage == "succeeded":
            self.forecast.show(story, "How it went")
        elif progress.veiled:
            said = self.in_game_words("Hidden: the odds would give away a referee persona's sheet.")
            self.forecast.show(lines([said], "secret"), _FORECAST)
        elif known := known_forecast(progress):
            self._show_forecast(progress, known)
        else:
            self.latest.run(partial(forecast_of, progress), partial(self._show_forecast, progress))

    def _show_forecast(self, progress: Progress, found: Forecast) -> None:
        """The advice follows unannounced, since its progress would hide the news."""
        state, project = progress.state, progress.project
        advice = advice_given.known(state, project.id)
        self._draw_forecast(progress, found, advice)
        if advice is None and found.dates.mean is not None:
            deliver = partial(self._draw_forecast, progress, found)
            self._advising.run(partial(advise, state, project), deliver)

    def _draw_forecast(
        self, progress: Progress, found: Forecast, advice: list[Advice] | None
    ) -> None:
        def draw(width: int) -> Lines:
            quicker = quicker_lines(advice, self.key(commands.ADVISE), width)
            shown = [] if found.dates.mean is None else quicker
            return forecast_lines(progress, found, width, self.forecast.size.height, shown)

        self.forecast.show(draw, _FORECAST)
