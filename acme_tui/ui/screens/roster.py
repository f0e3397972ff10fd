"""The party roster and the selected persona's sheet."""

from collections.abc import Iterable, Sequence

from rich.text import Text
from textual.widget import Widget

from acme_tui.campaign.past.history import History
from acme_tui.campaign.reports.statistics import luck_in
from acme_tui.campaign.saved.entries import Row
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.today.players import played_by
from acme_tui.rules.words import has_words
from acme_tui.ui import commands
from acme_tui.ui.render.log_table import LogTable
from acme_tui.ui.render.personas import (
    RosterColumns,
    carries_lines,
    doing_lines,
    journal_lines,
    luck_lines,
    sheet_lines,
    sheet_title,
)
from acme_tui.ui.render.stock import stock_line
from acme_tui.ui.render.text import Lines, fitted, keyed, line
from acme_tui.ui.screens.finding import FindingScreen
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.widgets.bars import Bar, Hint, Piece
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

_LATELY, _LOOK_BACK = 40, 3_000


def _words_of(persona: Persona) -> str:
    names = [persona.name, persona.short_name, persona.player, persona.vocation]
    return " ".join([*filter(None, names), *persona.skills, *persona.interests, *persona.expertise])


def _latest_about(history: History, persona: Persona) -> list[Row]:
    """The persona's newest entries, with one row for the parts of one thing, as in the log."""
    found: dict[int, Row] = {}
    for row in history.rows[:_LOOK_BACK]:
        if persona.id in row.personas and history.counts(row):
            found.setdefault(row.part_of or row.id, row)
            if len(found) == _LATELY:
                break
    return list(found.values())


class RosterScreen(FindingScreen):
    kind = "roster"
    find_hint = "Find by any words of a name, a player, a vocation or a skill"

    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self._columns = RosterColumns((), self.view.state.house)
        self.rows: Rows[Persona] = Rows(
            self._row,
            header=self._header,
            on_move=self.moved,
            on_choose=self.press_enter,
            id="roster",
        )
        self.rows.entitle("Roster")
        self.rows.set_class(self.view.player is not None, "beside-own-sheet")
        self.sheet = Pane(id="sheet")
        self.stock = Bar(self._stock_pieces, id="stock")

    def _stock_pieces(self, width: int) -> Sequence[Piece]:
        key = self.owner.keymap.key(commands.STOCK)
        return [(fitted(line((f" {key:1} ", "key"), stock_line(self.view.state)), width), key)]

    def _row(self, persona: Persona, width: int) -> Text:
        return self._columns.row(persona, width)

    def _header(self, width: int) -> Text:
        return self._columns.header(width)

    def body(self) -> Iterable[Widget]:
        yield self.rows
        yield self.stock
        yield self.sheet

    def items(self) -> Sequence[Persona]:
        listed = self.view.state.listed
        self._columns = RosterColumns(listed, self.view.state.house)
        self.stock.display = bool(self.view.state.party_stocks)
        self.stock.refresh()
        self.rows.empty = [
            line("Nobody matches." if listed else "Nobody is on the roster yet."),
            line(),
            keyed([(self.key(commands.ADD_PERSONA), self.in_game_words("add a persona"))]),
            keyed(
                [
                    (
                        self.key(commands.IMPORT_CHARACTERS),
                        "import a file, or just paste characters here",
                    )
                ]
            ),
            keyed([(self.key(commands.ROLL), "roll a task for someone with no sheet")]),
        ]
        self.rows.entitle(f"Roster · {self.words}" if self.words else "Roster")
        if self.words:
            listed = [each for each in listed if has_words(_words_of(each), self.words)]
        return sorted(listed, key=lambda persona: (persona.retired, persona.npc, persona.id))

    def identity(self, item: Persona) -> int:
        return item.id

    @property
    def persona(self) -> Persona | None:
        return self.rows.selected

    def first_hints(self) -> list[Hint]:
        if self.persona and self.persona.ready_for_level and self.view.state.house.plays("exp"):
            return [(self.owner.keymap.key(commands.LEVEL_UP), "level up")]
        return []

    def show_selected(self) -> None:
        persona, state, history = self.persona, self.view.state, self.view.history
        if persona is None:
            self.sheet.show([], "Sheet")
            return
        recent, table = _latest_about(history, persona), LogTable(self.view)
        luck = []
        if persona.id in played_by(state, self.view.player):
            luck = luck_lines(luck_in(map(history.entry, recent), persona.id))

        def sheet(width: int) -> Lines:
            found = [
                *sheet_lines(persona, state.house, width),
                *carries_lines(state.stocks_of(persona.id)),
                *doing_lines(state, persona),
                *luck,
                *journal_lines(persona, width),
            ]
            spare = self.sheet.size.height - len(found) - 2
            if spare > 0:
                found += [line(), *(table.row(row, width) for row in recent[:spare])]
            return found

        self.sheet.show(sheet, sheet_title(persona))

    def take_paste(self, text: str) -> None:
        if self.finding:
            super().take_paste(text)
        else:
            self.owner.import_pasted(text)
