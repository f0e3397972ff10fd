"""Rolling on a numbered table in the selected page."""

from functools import partial

from rich.text import Text

from acme_tui.operations.base import read_optional
from acme_tui.operations.journal.tables import RollOnTable, TableOdds
from acme_tui.parsing.numbers import whole
from acme_tui.parsing.page_tables import numbered_titles, tables_in
from acme_tui.rules import limits
from acme_tui.rules.odds import percent
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import is_on, performing, toggle
from acme_tui.ui.handlers.prep import selected_page
from acme_tui.ui.handlers.roll_fields import ROLLED
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Drawing, fit, line, widest

_read_dm = partial(whole, what="The DM", low=-limits.DM, high=limits.DM)


def _odds_lines(odds: TableOdds, width: int) -> list[Text]:
    room = widest((row.numbers for row in odds.rows), 2, 12)
    found = [line((f"Roll {odds.dice}", "key"))]
    for row in odds.rows:
        start = line(fit(row.numbers, room), (f" {percent(row.chance):>5}  ", "faint"))
        found.append(start + fit(row.text, width - start.cell_len))
    return found


def roll_on_table(app: Referee) -> None:
    page = selected_page(app)
    tables = tables_in(app.view.page_text(page))
    titles = numbered_titles(tables)
    if not tables:
        app.campaign.preview(RollOnTable(page=page))  # refuses, and says how to write one

    def operation(values: Values) -> RollOnTable:
        return RollOnTable(
            page=page,
            table=titles.index(values.get("table", titles[0])) + 1,
            dm=read_optional("dm", values["dm"], _read_dm) or 0,
            dice=values["dice"],
            secret=is_on(values, "secret"),
        )

    def preview(values: Values) -> Drawing:
        return partial(_odds_lines, app.campaign.preview(operation(values)))

    rows: FormRows = [Field("table", "Table", options=titles)] if len(tables) > 1 else []
    dice, dm = Field("dice", "Dice", hint=ROLLED), Field("dm", "DM", hint="e.g. +1")
    rows.append([dice, dm, toggle("secret", "Secret", not page.public)])
    submit = performing(app, operation, selects=False)
    app.open(Form(f"Roll on {page.name}", rows, submit, verb="roll", preview=preview))
