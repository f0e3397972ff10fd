"""The project board: every project, and the selected one's team, forecast and story."""

from collections.abc import Iterable, Sequence
from functools import partial

from rich.text import Text
from textual.containers import Horizontal
from textual.widget import Widget

from acme_tui.campaign.future.advice import advice_given, advise
from acme_tui.campaign.future.answers import Advice
from acme_tui.campaign.future.dates import Forecast
from acme_tui.campaign.future.forecasts import forecast_of, known_forecast
from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.progress import Progress, board
from acme_tui.ui import commands
from acme_tui.ui.background import Latest
from acme_tui.ui.render import projects
from acme_tui.ui.render.advice import quicker_lines
from acme_tui.ui.render.forecasts import forecast_lines
from acme_tui.ui.render.text import Lines, fitted, keyed, line, lines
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
        yield Horizontal(self.team, self.forecast, id="panes")
        yield self.story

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
        if progress is None:
            for pane, title in (
                (self.team, "Team"),
                (self.forecast, "Success by"),
                (self.story, "Story"),
            ):
                pane.show([], title)
            return
        rows = self.view.history.find(Filter(project=progress.project.id, hide_undone=True))
        story = [projects.story_line(self.view.state, row) for row in rows[:_STORY_ROWS]]
        # The latest roll is spelt out; only that one, since each may mean reading an old file.
        latest = next(
            (at for at, row in enumerate(rows[:_STORY_ROWS]) if row.kind == "attempt"), -1
        )
        sums = self.view.history.details(rows[latest]) if latest >= 0 else []
        self.story.show(
            [
                *story[: latest + 1],
                *lines((f"    {text}" for text in sums), "faint"),
                *story[latest + 1 :],
            ]
        )

        def team(width: int) -> Lines:
            found = projects.team_lines(progress, width)
            found += projects.standing_lines(progress)
            # With no room for the story's own box, its latest lines fill what is left of this one.
            told_elsewhere = self.has_class("high") or progress.project.stage == "succeeded"
            spare = 0 if told_elsewhere else self.team.size.height - len(found) - 2
            if spare > 0:
                found += [line(), keyed([(self.key(commands.STORY), "the whole story")])]
            return found + [fitted(text, width) for text in story[: max(spare, 0)]]

        self.team.show(team, projects.project_title(progress))
        if progress.project.stage == "succeeded":
            self.latest.cancel()
            self.forecast.show(story, "How it went")
        elif progress.veiled:
            hidden = lines(
                ["Masked: the odds would give away a referee persona's sheet."], "secret"
            )
            self.latest.cancel()
            self.forecast.show(hidden, "Success by")
        elif known := known_forecast(progress):
            self.latest.cancel()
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

        self.forecast.show(draw, "Success by")
