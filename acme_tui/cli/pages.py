"""Pages of prep."""

from typing import Any

import click

from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import PageReport
from acme_tui.campaign.saved.state import find
from acme_tui.cli.support import (
    Invocation,
    answering,
    columns,
    given,
    options,
    players_option,
    read_file,
)
from acme_tui.operations.journal.pages import AddPage, EditPage, RemovePage
from acme_tui.operations.journal.tables import RollOnTable
from acme_tui.parsing import numbers
from acme_tui.rules import limits
from acme_tui.rules.words import has_words
from acme_tui.service.permissions import VIEW

page_options = options(
    click.option("--text", help="The text, or - to read it from stdin."),
    click.option("--public/--no-public", default=None, help="Show it to the players."),
    click.option(
        "--to",
        multiple=True,
        metavar="PLAYER",
        help="Send it to that player. Repeatable, and replaced or cleared as tags are.",
    ),
    click.option("--pin/--no-pin", "pinned", default=None, help="List it as an open thread."),
    click.option(
        "--tag",
        "tags",
        multiple=True,
        help='Repeatable. In an edit these replace the old ones; "" clears them.',
    ),
)


def _with_text_read(flags: dict[str, Any]) -> dict[str, Any]:
    return flags | {"text": read_file("-")} if flags.get("text") == "-" else flags


def _readers(report: PageReport) -> str:
    if report.public:
        return "public"
    return f"to {' and '.join(report.to)}" if report.to else "secret"


def _marks(report: PageReport) -> str:
    pinned = ["pinned"] if report.pinned else []
    return ", ".join([_readers(report), *pinned, *report.tags])


@click.group()
def page() -> None:
    """Titled notes that stay at hand, and are secret until you show them."""


@page.command()
@click.argument("title")
@page_options
@answering(AddPage)
def add(shell: Invocation, **flags: Any) -> None:
    """Write a page."""
    shell.answer(shell.do(AddPage(**_with_text_read(given(flags)))))


@page.command()
@click.argument("page", metavar="TITLE")
@click.option("--title", help="A new title.")
@page_options
@answering(EditPage)
def edit(shell: Invocation, **flags: Any) -> None:
    """Change what is given."""
    shell.answer(shell.do(EditPage(**_with_text_read(given(flags)))))


@page.command()
@click.argument("title")
@players_option
@answering(VIEW)
def show(shell: Invocation, title: str, players: bool) -> None:
    """Print a page."""
    view = shell.view(players=players)
    report = view.report_page(find(view.state.pages.values(), title, "page"))
    shell.answer(report, [f"{report.title} ({_marks(report)})", "", report.text])


@page.command()
@click.argument("page", metavar="TITLE")
@click.option("--table", default="", help="If there are several: its number, or part of its title.")
@click.option("--dm", default="0", metavar="N", help="Added to the dice.")
@click.option("--dice", default="", metavar="2,5", help="Real dice.")
@click.option(
    "--secret/--no-secret", default=None, help="By default it is secret unless the page is shown."
)
@answering(RollOnTable)
def roll(shell: Invocation, dm: str, **flags: Any) -> None:
    """Roll on a numbered table or list in a page."""
    added = numbers.whole(dm, "The DM", -limits.DM, limits.DM)
    result = shell.do(RollOnTable(dm=added, **flags))
    shell.answer(result, map(wording.announcement, shell.entries))


@page.command()
@click.argument("title")
@answering(RemovePage)
def remove(shell: Invocation, title: str) -> None:
    """Remove a page. Undo brings it back."""
    shell.answer(shell.do(RemovePage(page=title)))


@page.command("list")
@click.option(
    "--search", default="", metavar="TEXT", help="Every word must be in its title, text or tags."
)
@players_option
@answering(VIEW)
def list_pages(shell: Invocation, search: str, players: bool) -> None:
    """List the pages."""
    view = shell.view(players=players)
    reports = [view.report_page(each) for each in view.state.pages.values()]
    reports = [each for each in reports if has_words(each.searchable, search)]
    shell.answer(
        reports,
        columns(
            ((each.title, _marks(each)) for each in reports),
            "None yet." if shell.player else "None. Write one with `acme page add TITLE`.",
        ),
    )
