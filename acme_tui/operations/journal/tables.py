"""Rolling on a numbered table in a page."""

from collections import Counter
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.records import Page
from acme_tui.operations.base import Operation
from acme_tui.operations.dice_steps import log_dice, throw_free_dice
from acme_tui.operations.journal.pages import named_page
from acme_tui.parsing.free_dice import free_dice
from acme_tui.parsing.page_tables import (
    PageTable,
    TableRow,
    numbered_titles,
    row_for,
    tables_in,
    write_rows,
)
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.dice import FreeDice
from acme_tui.rules.odds import Counts, dice_counts
from acme_tui.rules.refusal import Refusal, blame_field, quoted
from acme_tui.rules.words import fold

_D66 = {10 * tens + units: 1 for tens in range(1, 7) for units in range(1, 7)}
_TABLES_LISTED = 6


class RowOdds(Struct, frozen=True):
    numbers: str
    text: str
    chance: float


class TableOdds(Report, frozen=True, kw_only=True):
    title: str
    dice: str  # without the DM, which the chances count
    rows: list[RowOdds]
    secret: bool


class TableRollReport(Report, frozen=True, kw_only=True):
    total: int
    dice: list[int]
    row: str  # its numbers
    text: str


class RollOnTable(Operation[TableRollReport, TableOdds], frozen=True, kw_only=True):
    """Roll on one of a page's tables, which is named by its number or a part of its title.

    By default the roll is secret unless all the players can see the page.
    """

    page: str | Page
    table: str | int = ""
    dm: int = 0
    dice: str = ""
    secret: bool | None = None

    def preview(self, draft: Draft) -> TableOdds:
        page, table, asked = self._read(draft)
        throw_free_dice(Random(0), asked, self.dice)  # so that wrong dice are refused at once
        return TableOdds(
            title=table.title,
            dice=table.dice,
            rows=_odds(table, asked),
            secret=self._is_secret(page),
        )

    def run(self, draft: Draft) -> TableRollReport:
        page, table, asked = self._read(draft)
        _odds(table, asked)  # a faulty table is refused however the dice fall
        roll = throw_free_dice(draft.rng, asked, self.dice)
        total = asked.total(roll.dice)
        row = row_for(table.rows, total)
        secret = self._is_secret(page)
        label = (table.title or page.name) if secret or page.public else "a table"
        log_dice(draft, roll, label, secret=secret, reason=row.text, body=write_rows(table.rows))
        faces = [die.face for die in roll.dice]
        return TableRollReport(total=total, dice=faces, row=row.numbers, text=row.text)

    def _is_secret(self, page: Page) -> bool:
        return not page.public if self.secret is None else self.secret

    def _read(self, draft: Draft) -> tuple[Page, PageTable, FreeDice]:
        page = draft.current(named_page(draft, self.page))
        tables = tables_in(draft.entry(page.text_entry).body)
        if not tables:
            raise Refusal(
                f"{page.name} has no table to roll on. Write a numbered list, or a table with "
                "its dice above a first column of numbers, such as 2, 3-5 and 11+. "
                "A d100 runs from 01 to 00."
            )
        with blame_field("table"):
            table = _chosen(tables, one_line(str(self.table), "The table", limits.NAME))
        with blame_field("dm"):
            return page, table, _with_dm(table, self.dm)


def _chosen(tables: list[PageTable], typed: str) -> PageTable:
    if typed.isdecimal() and 1 <= int(typed) <= len(tables):
        return tables[int(typed) - 1]
    matches = _titled(tables, fold(typed))
    if len(matches) == 1:
        return matches[0]
    choices = f"Give a number or part of a title: {_listed(tables)}."
    if matches:
        raise Refusal(f"That could be any of {len(matches)} tables. {choices}")
    raise Refusal(f"No table matches {quoted(typed)}. {choices}")


def _titled(tables: list[PageTable], part: str) -> list[PageTable]:
    """The tables with that in their titles. An exact title wins."""
    exact = [table for table in tables if part and fold(table.title) == part]
    return exact or [table for table in tables if part in fold(table.title)]


def _listed(tables: list[PageTable]) -> str:
    names = numbered_titles(tables)
    more = f" and {len(names) - _TABLES_LISTED} more" if names[_TABLES_LISTED:] else ""
    return ", ".join(names[:_TABLES_LISTED]) + more


def _with_dm(table: PageTable, dm: int) -> FreeDice:
    asked, _ = free_dice(table.dice)
    if asked.d66 and dm % 10:
        raise Refusal("A DM on D66 moves the first die. Give it in tens, such as +10.")
    return replace(asked, plus=limits.within("The DM", asked.plus + dm, -limits.DM, limits.DM))


def _odds(table: PageTable, asked: FreeDice) -> list[RowOdds]:
    """Each row's exact chance. A gap or an overlap that the dice can reach is refused."""
    throws: Counts = _D66 if asked.d66 else dice_counts(asked.count, asked.sides)
    ways: Counter[TableRow] = Counter()
    try:
        for thrown, count in sorted(throws.items()):
            ways[row_for(table.rows, thrown + asked.plus)] += count
    except Refusal as fault:
        raise Refusal(f"{fault} Edit the page, so that each total has one row.") from None
    return [RowOdds(row.numbers, row.text, ways[row] / ways.total()) for row in table.rows]
