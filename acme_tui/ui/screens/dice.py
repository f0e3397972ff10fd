"""Dice statistics for the party and for each persona."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.containers import Horizontal
from textual.widget import Widget

from acme_tui.campaign.reports.statistics import Tally, tallies
from acme_tui.campaign.saved.persona import Persona
from acme_tui.ui.background import Latest
from acme_tui.ui.render.dice import tally_lines
from acme_tui.ui.render.text import fit, line
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

PARTY = Persona(0, "The party")
_COUNTED_AT_ONCE = 500  # entries; quicker than drawing the screen twice


class DiceScreen(CampaignScreen):
    kind = "dice"

    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self.rows: Rows[Persona] = Rows(self._row, on_move=self.moved, id="who")
        self.rows.entitle("Whose dice")
        self.charts = Pane(id="charts")
        self._latest = Latest(self, owner.refused)
        self._tallies: defaultdict[int | None, Tally] | None = None

    def _row(self, who: Persona, width: int) -> Text:
        if cell_len(who.name) <= width:
            return line(who.name)
        return line(fit(self.view.state.short_names.get(who.id, who.name), width))

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self.rows, self.charts, id="panes")

    def items(self) -> Sequence[Persona]:
        history = self.view.history
        if self.view.shows_secrets and history.complete and len(history.rows) <= _COUNTED_AT_ONCE:
            self._latest.cancel()
            self._tallies = tallies(history)
        else:
            load_view, self._tallies = self.owner.view_in_full(), None
            self._latest.run(lambda: tallies(load_view().history), self._counted)
        return [PARTY, *self.view.state.listed]

    def _counted(self, found: defaultdict[int | None, Tally]) -> None:
        self._tallies = found
        self.show_selected()

    def identity(self, item: Persona) -> int:
        return item.id

    @property
    def persona(self) -> Persona | None:
        return None if self.rows.selected is PARTY else self.rows.selected

    def show_selected(self) -> None:
        who = self.persona or PARTY
        if self._tallies is None:
            self.charts.show([line(("Counting…", "faint"))], who.name)
        else:
            tally = self._tallies[who.id or None]
            self.charts.show(
                lambda width: tally_lines(tally, width, self.charts.size.height), who.name
            )
