"""The clock and its reminders."""

from operator import attrgetter
from typing import Any

import click
from msgspec.structs import replace

from acme_tui.campaign.reports.digest import digest
from acme_tui.campaign.saved.state import State, find
from acme_tui.campaign.today.schedule import show_period, show_repeat
from acme_tui.cli.support import Invocation, answering, columns, given
from acme_tui.operations.base import Operation
from acme_tui.operations.downtime.reminders import RemoveReminder, SetReminder, TickOff
from acme_tui.operations.time import PassTime
from acme_tui.parsing.profile_terms import INSIST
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
    lines = shell.logged
    if through and (told := digest(shell.view().state, shell.entries)):
        lines.append("")
        for title, items in told.items():
            lines += [f"{title.strip('()')}: {item}" for item in items]
    shell.answer(result, lines)


@click.command()
@click.argument("text", default="")
@click.argument("when", default="")
@click.option("--every", metavar="DURATION", help='Repeat it. Also monthly or yearly; "" for once.')
@click.option("--public/--no-public", default=None, help="Let the players see it coming.")
@click.option("--quiet/--no-quiet", default=None, help="Log it without stopping the clock.")
@click.option("--stock", metavar='"credits -500"', help='Move stock each time; "" for none.')
@click.option("--edit", is_flag=True, help="Change what is given of the reminder named.")
@click.option("--text", "name", metavar="NEW", help="With --edit: its new text.")
@click.option("--done", is_flag=True, help="Tick off the one named, which has rung.")
@click.option("--remove", is_flag=True, help="Remove the reminder named.")
@answering(VIEW)
def remind(
    shell: Invocation, text: str, when: str, edit: bool, remove: bool, done: bool, **flags: Any
) -> None:
    """List the reminders, or set one for a date or a duration from now.

    A reminder stops the clock like a roll.
    """
    terms = given(flags | {"when": when or None})
    if edit:
        shell.require(SetReminder.__name__)
        if remove or done:
            raise Refusal("--edit does not go with --remove or --done. Give one of them.")
        shell.do(replace(_as_it_is_set(shell.view().state, text), **terms))
    elif "name" in terms:
        raise Refusal("--text changes a reminder that is already set. Add --edit.")
    elif text:
        shell.do(_reminder_operation(text, terms, remove=remove, done=done))
    _show_reminders(shell, shell.logged if text else None)


def _reminder_operation(
    text: str, terms: dict[str, Any], *, remove: bool, done: bool
) -> Operation[Any, Any]:
    if remove:
        return RemoveReminder(reminder=text)
    return TickOff(notice=text) if done else SetReminder(name=text, **terms)


def _as_it_is_set(state: State, name: str) -> SetReminder:
    reminder = find(state.reminders.values(), name, "reminder")
    return SetReminder(
        name=reminder.name,
        when=state.date(reminder.at),
        every=show_period(reminder),
        public=reminder.public,
        quiet=reminder.quiet,
        # Insisted on, so that none is taken for a newer stock whose name it is part of.
        stock="; ".join(f"{move.stock}{INSIST} {move.amount:+}" for move in reminder.stocks),
        replacing=reminder,
    )


def _show_reminders(shell: Invocation, said: list[str] | None) -> None:
    state = shell.view().state
    listed, rows = [], []
    for reminder in sorted(state.reminders.values(), key=attrgetter("at")):
        date, stock = state.date(reminder.at), show_field(reminder.stocks)
        listed.append(
            {
                "date": date,
                "text": reminder.name,
                "every": show_period(reminder) or None,
                "public": reminder.public,
                "quiet": reminder.quiet,
                "stock": stock or None,
            }
        )
        rows.append((date, reminder.name, show_repeat(reminder) if reminder.every else "", stock))
    shell.answer(listed, said or columns(rows, "No reminders."))
