"""The party roster and the selected persona's sheet."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from textual.containers import Horizontal
from textual.widget import Widget

from acme_tui.campaign.persona import Persona
from acme_tui.ui.render.log import log_row
from acme_tui.ui.render.personas import RosterColumns, project_line, sheet_lines, sheet_title
from acme_tui.ui.render.text import Lines, keyed, line
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

if TYPE_CHECKING:
    from acme_tui.ui.app import RefereeApp

_LATELY, _LOOK_BACK = 40, 3_000


class RosterScreen(CampaignScreen):
    kind = "roster"

    def __init__(self, referee: "RefereeApp") -> None:
        super().__init__(referee)
        self._columns = RosterColumns(())
        self.rows: Rows[Persona] = Rows(
            lambda persona, width: self._columns.row(persona, width),
            header=lambda width: self._columns.header(width),
            on_move=self.moved,
            on_choose=self.press_enter,
            id="roster",
        )
        self.rows.entitle("Roster")
        self.sheet, self.lately = Pane(id="sheet"), Pane("Lately", id="lately")

    def body(self) -> Iterable[Widget]:
        yield self.rows
        yield Horizontal(self.sheet, self.lately, id="panes")

    def items(self) -> Sequence[Persona]:
        state = self.table.shown
        listed = [each for each in state.personas.values() if not (each.npc and self.table.masked)]
        self._columns = RosterColumns(listed)
        self.rows.empty = [
            line("Nobody is on the roster yet."),
            line(),
            keyed([(self.key("personas.add"), "add a persona")]),
            keyed(
                [(self.key("imports.characters"), "import a file, or just paste characters here")]
            ),
            keyed([(self.key("rolls.roll"), "roll a task for someone with no sheet")]),
        ]
        return sorted(listed, key=lambda persona: (persona.retired, persona.npc, persona.id))

    def identity(self, item: Persona) -> int:
        return item.id

    @property
    def persona(self) -> Persona | None:
        return self.rows.selected

    def hints(self) -> list[Hint]:
        ready = self.persona and self.persona.ready_for_level
        return [(self.referee.keymap.key("personas.level_up"), "level up")] * bool(
            ready
        ) + super().hints()

    def show_selected(self) -> None:
        persona, state, history = self.persona, self.table.shown, self.table.shown_history
        if persona is None:
            self.sheet.show([], "Sheet")
            self.lately.show([])
            return
        theirs = (
            row
            for row in history.rows[:_LOOK_BACK]
            if persona.id in row.personas and not history.undone(row)
        )
        recent = list(islice(theirs, _LATELY))

        def sheet(width: int) -> Lines:
            found = sheet_lines(persona, width) + project_line(state, persona)
            spare = 0 if self.has_class("wide") else self.sheet.size.height - len(found) - 2
            return [
                *found,
                *[line()] * (spare > 0),
                *(log_row(state, history, row, width) for row in recent[: max(spare, 0)]),
            ]

        self.sheet.show(sheet, sheet_title(persona))
        self.lately.show(lambda width: [log_row(state, history, row, width) for row in recent])

    def take_paste(self, text: str) -> None:
        from acme_tui.ui.handlers.imports import pasted

        pasted(self.referee, text)


SCREEN = RosterScreen
