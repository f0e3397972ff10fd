"""Stock and labs."""

from typing import Any

import click

from acme_tui.campaign.reports.ledger import stock_ledger
from acme_tui.campaign.saved.state import find
from acme_tui.cli.support import DASHED, Invocation, answering, columns, players_option
from acme_tui.operations.stock import (
    ChangeStock,
    KeepLab,
    LabReport,
    RemoveLab,
    ShowStock,
    report_stock,
)
from acme_tui.service.permissions import VIEW


@click.group()
def stock() -> None:
    """Credits and materiel: named amounts, each with a ledger."""


def _change_command(word: str, summary: str) -> None:
    @stock.command(word, help=summary, context_settings=DASHED)
    @click.argument("name")
    @click.argument("amount")
    @click.option("--reason", default="")
    @click.option("--secret", is_flag=True, help="Hide this change; for a new stock, all of it.")
    @answering(ChangeStock)
    def command(shell: Invocation, **flags: Any) -> None:
        result = shell.do(ChangeStock(spend=word == "spend", **flags))
        shell.answer(result, [*shell.logged, f"{result.name}: {result.amount:,}"])


_change_command("add", "Add to a stock, or start one.")
_change_command("spend", "Take from a stock. It may go below zero.")


@stock.command("edit")
@click.argument("name")
@click.option("--secret/--no-secret", required=True, help="Whether players see it.")
@answering(ShowStock)
def edit_stock(shell: Invocation, name: str, secret: bool) -> None:
    """Hide a stock from the players, or show it."""
    shell.answer(shell.do(ShowStock(name=name, secret=secret)))


@stock.command("list")
@players_option
@answering(VIEW)
def list_stock(shell: Invocation, players: bool) -> None:
    """Every stock."""
    reports = [report_stock(each) for each in shell.view(players=players).state.stocks.values()]
    rows = ((each.name, f"{each.amount:,}", "secret" if each.secret else "") for each in reports)
    shell.answer(reports, columns(rows, "None. Start one with `acme stock add credits 1000`."))


@stock.command("ledger")
@click.argument("name")
@players_option
@answering(VIEW)
def show_ledger(shell: Invocation, name: str, players: bool) -> None:
    """Every change to a stock."""
    view = shell.view(players=players)
    lines = [
        {
            "date": view.state.date(line.at),
            "amount": line.gained,
            "balance": line.balance,
            "text": line.text,
        }
        for line in stock_ledger(view.history, find(view.state.stocks.values(), name, "stock"))
    ]
    shell.answer(lines, columns((each.values() for each in lines), "No changes yet."))


@click.group()
def lab() -> None:
    """Labs that are kept by name, for any project to use."""


@lab.command("add")
@click.argument("name")
@click.argument("bonus")
@answering(KeepLab)
def add_lab(shell: Invocation, name: str, bonus: str) -> None:
    """Keep a lab."""
    shell.answer(shell.do(KeepLab(name=name, bonus=bonus)))


@lab.command("edit")
@click.argument("name")
@click.argument("bonus")
@answering(KeepLab)
def edit_lab(shell: Invocation, name: str, bonus: str) -> None:
    """Change a lab's bonus, from the next roll on."""
    shell.answer(shell.do(KeepLab(name=name, bonus=bonus, existing=True)))


@lab.command("remove")
@click.argument("name")
@answering(RemoveLab)
def remove_lab(shell: Invocation, name: str) -> None:
    """Remove a lab."""
    shell.answer(shell.do(RemoveLab(name=name)))


@lab.command("list")
@answering(VIEW)
def list_labs(shell: Invocation) -> None:
    """Every kept lab."""
    labs = shell.view().state.labs.values()
    rows = ((each.name, f"{each.bonus:+}") for each in labs)
    shell.answer(
        [LabReport(name=each.name, bonus=each.bonus) for each in labs],
        columns(rows, "None. Keep one with `acme lab add garage 10`."),
    )
