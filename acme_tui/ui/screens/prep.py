"""Prep: the pages and the task library, in one list."""

from collections.abc import Iterable, Sequence
from functools import partial

from rich.text import Text
from textual.widget import Widget

from acme_tui.campaign.saved.records import NamedTask, Page
from acme_tui.operations.tasks.task_input import read_task
from acme_tui.operations.tasks.task_steps import best_placed
from acme_tui.parsing.page_tables import tables_in
from acme_tui.rules.words import fold, has_words
from acme_tui.ui import commands
from acme_tui.ui.render.markdown import page_lines
from acme_tui.ui.render.tasks import ranking_lines
from acme_tui.ui.render.text import Lines, fit, keyed, line, lines
from acme_tui.ui.screens.finding import FindingScreen
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

Item = Page | NamedTask


def _readers(page: Page, width: int) -> Text:
    if page.public:
        return line((" shown", "good"))
    if page.to:
        return line((fit(f" to {', '.join(page.to)}", width).rstrip(), "secret"))
    return line((" secret", "secret"))


def _row(item: Item, width: int) -> Text:
    end = line(" ", (fit(", ".join(item.tags), width // 4).rstrip(), "key"))
    if isinstance(item, NamedTask):
        kind, text = line(("task    ", "faint")), item.profile
    else:
        kind, text = line(("thread  ", "warn") if item.pinned else ("page    ", "faint")), item.name
        end += _readers(item, width // 3)
    return line(kind, fit(text, width - kind.cell_len - end.cell_len), end)


class PrepScreen(FindingScreen):
    kind = "prep"
    find_hint = "Find by any words of a title, a text or a tag"

    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self.rows: Rows[Item] = Rows(
            _row, on_move=self.moved, on_choose=self.press_enter, id="prep"
        )
        self.detail = Pane(id="detail")

    def body(self) -> Iterable[Widget]:
        return [self.rows, self.detail]

    def _text_of(self, item: Item) -> str:
        if isinstance(item, NamedTask):
            return " ".join([item.profile, item.notes, *item.tags])
        return " ".join([item.name, self.view.page_text(item), *item.tags])

    def items(self) -> Sequence[Item]:
        state = self.view.state
        pages = sorted(state.pages.values(), key=lambda page: (not page.pinned, fold(page.name)))
        items: list[Item] = [
            *pages,
            *sorted(state.tasks.values(), key=lambda task: fold(task.name)),
        ]
        title = self.tab_titles()["prep"]
        self.rows.entitle(f"{title} · {self.words}" if self.words else title)
        ways_to_start = {
            commands.ADD_PAGE: "write a page: a place, a plot, a handout, a table to roll on",
            commands.ADD_TASK: "keep a task, to roll by its name",
            commands.IMPORT_TASKS: "import a file of tasks, or just paste them here",
        }
        self.rows.empty = [
            line("Nothing matches." if items else "Nothing here yet."),
            line(),
            *(keyed([(self.key(command), way)]) for command, way in ways_to_start.items()),
        ]
        if not self.words:
            return items
        return [item for item in items if has_words(self._text_of(item), self.words)]

    def identity(self, item: Item) -> int:
        return item.id

    def first_hints(self) -> list[Hint]:
        page, key = self.rows.selected, self.owner.keymap.key(commands.ROLL_ON_TABLE)
        if key and isinstance(page, Page) and tables_in(self.view.page_text(page)):
            return [(key, "roll on it")]
        return []

    def hints(self) -> list[Hint]:
        meaning = "read" if isinstance(self.rows.selected, Page) else "roll"
        return [(key, meaning if label == "roll" else label) for key, label in super().hints()]

    def show_selected(self) -> None:
        item = self.rows.selected
        if isinstance(item, Page):
            self.detail.show(partial(page_lines, self.view.page_text(item)), item.name)
        elif item:
            self.detail.show(partial(self._task_lines, item), "Who is best placed")
        else:
            self.detail.show([], "")

    def _task_lines(self, task: NamedTask, width: int) -> Lines:
        ranking = best_placed(self.view.state, read_task(self.view.state, task.name).profile)
        return lines(task.notes.splitlines(), "secret") + ranking_lines(ranking, width)

    def take_paste(self, text: str) -> None:
        if self.finding:
            super().take_paste(text)
        else:
            self.owner.import_pasted(text)
