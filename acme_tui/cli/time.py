"""The clock and its reminders."""

from operator import attrgetter
from typing import Any

import click

from acme_tui.campaign.reports.digest import digest
from acme_tui.campaign.today.schedule import show_period, show_repeat
from acme_tui.cli.support import Invocation, answering, columns
from acme_tui.operations.downtime.reminders import RemoveReminder, SetReminder, TickOff
from acme_tui.operations.time import PassTime
from acme_tui.parsing.sheets import show_field
from acme_tui.rules.refusal import Refusal
from acme_tui.service.permissions import VIEW


@click.command()
@click.argument("duration", nargs=-1)
@click.option(
    "--through", is_flag=True, help="Roll each due project on the way, instead of stopping."
)
@click.option(
    "--label", default="", metavar="TEXT", help="What the time is for, such as jump to Efate."
)
@click.option(
    "--careful", is_flag=True, help="Also stop for a stock below zero, and for a new Level."
)
@answering(PassTime)
def advance(shell: Invocation, duration: tuple[str, ...], through: bool, **terms: Any) -> None:
    """Pass a duration, or go to a date; with neither, to the next thing due."""
    if duration and not "".join(duration).strip():
        raise Refusal("The duration is empty. Write it like 3 months, or leave it out.")
    result = shell.do(PassTime(time=" ".join(duration), through=through, **terms))
    told = digest(shell.view().state, shell.entries) if through else {}
    by_person = [f"{title.strip('()')}: {item}" for title, items in told.items() for item in items]
    shell.answer(result, [*shell.logged, *([""] if told else []), *by_person])


@click.command()
@click.argument("text", default="")
@click.argument("when", default="")
@click.option("--every", metavar="DURATION", default="", help="Repeat it. Also monthly, or yearly.")
@click.option("--public", is_flag=True, help="Let the players see it coming.")
@click.option("--quiet", is_flag=True, help="Log it without stopping the clock.")
@click.option("--stock", default="", metavar='"credits -500"', help="Move stock each time.")
@click.option("--done", is_flag=True, help="Tick off the one named, which has rung.")
@click.option("--remove", is_flag=True, help="Remove the reminder named.")
@answering(VIEW)
def remind(shell: Invocation, text: str, remove: bool, done: bool, **terms: Any) -> None:
    """List the reminders, or set one for a date or a duration from now.

    A reminder stops the clock like a roll.
    """
    if text and remove:
        shell.do(RemoveReminder(reminder=text))
    elif text and done:
        shell.do(TickOff(notice=text))
    elif text:
        shell.do(SetReminder(name=text, **terms))
    state = shell.view().state
    reminders = sorted(state.reminders.values(), key=attrgetter("at"))
    listed = [
        {
            "date": state.date(each.at),
            "text": each.name,
            "every": show_period(each) or None,
            "public": each.public,
            "quiet": each.quiet,
            "stock": show_field(each.stocks) or None,
        }
        for each in reminders
    ]
    rows = (
        (
            state.date(each.at),
            each.name,
            show_repeat(each) if each.every else "",
            show_field(each.stocks),
        )
        for each in reminders
    )
    shell.answer(listed, shell.logged if text else columns(rows, "No reminders."))
