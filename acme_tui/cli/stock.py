"""The party's stock, and each persona's cash and gear."""

from typing import Any

import click

from acme_tui.campaign.reports.ledger import stock_ledger
from acme_tui.cli.support import DASHED, Invocation, answering, columns, players_option
from acme_tui.operations.stock_steps import held_stock, owner_named
from acme_tui.operations.stocks.changing import ChangeStock, report_stock
from acme_tui.operations.stocks.editing import EditStock, RemoveStock
from acme_tui.operations.stocks.giving import GiveStock
from acme_tui.service.permissions import VIEW

owner_option = click.option(
    "--owner", "whose", default="", metavar="WHO", help="A persona's own. By default, the party's."
)


@click.group()
def stock() -> None:
    """Money, materiel and gear: named amounts, each with a ledger."""


def _change_command(word: str, summary: str) -> click.Command:
    @stock.command(word, help=summary, context_settings=DASHED)
    @click.argument("name")
    @click.argument("amount")
    @owner_option
    @click.option("--reason", default="")
    @click.option("--secret", is_flag=True, help="Hide this change; for a new stock, all of it.")
    @answering(ChangeStock)
    def command(shell: Invocation, **flags: Any) -> None:
        result = shell.do(ChangeStock(spend=word == "spend", **flags))
        shell.answer(result, [*shell.logged, result.balance])

    return command


_costs_option = click.option(
    "--costs", default="", metavar='"credits 200"', help="Buy it: its owner pays that."
)
_costs_option(_change_command("add", "Add to a stock, or start one."))
_change_command("spend", "Take from a stock. The referee may take it below zero.")


@stock.command("give", context_settings=DASHED)
@click.argument("name")
@click.argument("amount")
@click.option("--from", "whose", default="", metavar="WHO", help="By default, the party's stock.")
@click.option(
    "--to", multiple=True, metavar="WHO", help="Repeatable. By default, the party's stock."
)
@click.option("--reason", default="")
@answering(GiveStock)
def give_stock(shell: Invocation, **flags: Any) -> None:
    """Give some of a stock, or `all`. Several share it equally, and the remainder stays."""
    changed = shell.do(GiveStock(**flags))
    shell.answer(changed, [*shell.logged, *(each.balance for each in changed)])


@stock.command("edit")
@click.argument("name")
@owner_option
@click.option("--name", "new_name", metavar="NEW", help="A new name. It keeps its ledger.")
@click.option("--secret/--no-secret", default=None, help="Whether players see it.")
@answering(EditStock)
def edit_stock(shell: Invocation, **flags: Any) -> None:
    """Rename a stock, hide it from the players, or show it."""
    shell.answer(shell.do(EditStock(**flags)))


@stock.command("remove")
@click.argument("name")
@owner_option
@answering(RemoveStock)
def remove_stock(shell: Invocation, **flags: str) -> None:
    """Remove a stock. Undo brings it back."""
    shell.answer(shell.do(RemoveStock(**flags)))


@stock.command("list")
@owner_option
@players_option
@answering(VIEW)
def list_stock(shell: Invocation, whose: str, players: bool) -> None:
    """The party's stock, or a persona's."""
    state = shell.view(players=players).state
    reports = [report_stock(state, each) for each in state.stocks_of(owner_named(state, whose))]
    rows = ((each.name, f"{each.amount:,}", "secret" if each.secret else "") for each in reports)
    hint = "" if whose or shell.player else " Start one with `acme stock add credits 1000`."
    shell.answer(reports, columns(rows, f"None.{hint}"))


@stock.command("ledger")
@click.argument("name")
@owner_option
@players_option
@answering(VIEW)
def show_ledger(shell: Invocation, name: str, whose: str, players: bool) -> None:
    """Every change to a stock."""
    view = shell.view(players=players)
    held = held_stock(view.state, name, owner_named(view.state, whose))
    lines = [
        {
            "date": view.state.date(line.at),
            "amount": line.gained,
            "balance": line.balance,
            "text": line.text,
        }
        for line in stock_ledger(view.history, held)
    ]
    shell.answer(lines, columns((each.values() for each in lines), "No changes yet."))
