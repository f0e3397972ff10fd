"""The library of named tasks."""

from typing import Any

import click

from acme_tui.campaign.saved.state import find
from acme_tui.cli.support import FILE, Invocation, answering, given, options, read_file
from acme_tui.operations.tasks.library import ImportTasks, KeepTask, RemoveTask
from acme_tui.service.permissions import SECRETS

task_options = options(
    click.option(
        "--tag",
        "tags",
        multiple=True,
        help='Such as an adventure. Repeatable. These replace the old ones; "" clears them.',
    ),
    click.option("--notes", help="The referee's own; players never see them."),
)


@click.group()
def task() -> None:
    """The campaign's library of named tasks. Roll one by its name."""


@task.command()
@click.argument("task", metavar="PROFILE")
@task_options
@answering(KeepTask)
def add(shell: Invocation, **flags: Any) -> None:
    """Keep a task under its description."""
    shell.answer(shell.do(KeepTask(**given(flags))))


@task.command()
@click.argument("name")
@click.argument("profile", default="")
@task_options
@answering(KeepTask)
def edit(shell: Invocation, name: str, profile: str, **flags: Any) -> None:
    """Change what is given. A profile with another description renames the task."""
    kept = find(shell.view().state.tasks.values(), name, "task")
    shell.answer(shell.do(KeepTask(task=profile or kept.profile, replacing=kept, **given(flags))))


@task.command()
@click.argument("name")
@answering(RemoveTask)
def remove(shell: Invocation, name: str) -> None:
    """Take a task out of the library."""
    shell.answer(shell.do(RemoveTask(task=name)))


@task.command("list")
@answering(SECRETS)
def list_tasks(shell: Invocation) -> None:
    """List the library."""
    kept = list(shell.view().state.tasks.values())
    shell.answer(
        kept,
        [each.profile for each in kept] or ["None yet. Keep one with `acme task add PROFILE`."],
    )


@task.command("import")
@click.argument("file", type=FILE)
@click.option("--dry-run", is_flag=True, help="Show what would be kept, and change nothing.")
@answering(ImportTasks)
def import_tasks(shell: Invocation, file: str, dry_run: bool) -> None:
    """Keep every task in a text file, one a line (- is stdin)."""
    result = shell.do(ImportTasks(text=read_file(file)), dry_run=dry_run)
    said = [f"{'Would keep' if dry_run else 'Kept'}: {each.profile}" for each in result.tasks]
    shell.answer({"tasks": result.tasks, "warnings": result.warnings}, said)
