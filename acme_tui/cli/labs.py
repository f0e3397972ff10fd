"""Labs."""

import click

from acme_tui.cli.support import Invocation, answering, columns
from acme_tui.operations.stocks.labs import KeepLab, LabReport, RemoveLab
from acme_tui.service.permissions import VIEW


@click.group()
def lab() -> None:
    """Labs that are kept by name, for any project to use."""


@lab.command("add")
@click.argument("name")
@click.argument("bonus", default="")
@answering(KeepLab)
def add_lab(shell: Invocation, name: str, bonus: str) -> None:
    """Keep a lab. With no bonus, it is +0."""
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
