"""The clock and its reminders."""

from operator import attrgetter

import click

from acme_tui.cli.support import Invocation, answering, columns
from acme_tui.operations.reminders import RemoveReminder, SetReminder
from acme_tui.operations.time import PassTime
from acme_tui.rules.refusal import Refusal


@click.command()
@click.argument("duration", nargs=-1)
@click.option(
    "--through", is_flag=True, help="Roll each due project on the way, instead of stopping."
)
@click.option(
    "--label", default="", metavar="TEXT", help="What the time is for, such as jump to Efate."
)
@answering
def advance(shell: Invocation, duration: tuple[str, ...], through: bool, label: str) -> None:
    """Pass a duration, or go to a date; with neither, to the next thing due."""
    if duration and not "".join(duration).strip():
        raise Refusal("The duration is empty. Write it like 3 months, or leave it out.")
    shell.answer(shell.do(PassTime(time=" ".join(duration), through=through, label=label)))


@click.command()
@click.argument("text", default="")
@click.argument("when", default="")
@click.option("--every", metavar="DURATION", default="", help="Repeat it.")
@click.option("--remove", is_flag=True, help="Remove the reminder named.")
@answering
def remind(shell: Invocation, text: str, when: str, every: str, remove: bool) -> None:
    """List the reminders, or set one for a date or a duration from now.

    A reminder stops the clock like a roll.
    """
    if text and remove:
        shell.do(RemoveReminder(reminder=text))
    elif text:
        shell.do(SetReminder(name=text, when=when, every=every))
    state = shell.view().state
    listed = [
        {"date": state.date(each.at), "text": each.name, "every": each.every and str(each.every)}
        for each in sorted(state.reminders.values(), key=attrgetter("at"))
    ]
    rows = (
        (each["date"], each["text"], f"every {each['every']}" if each["every"] else "")
        for each in listed
    )
    shell.answer(listed, shell.logged if text else columns(rows, "No reminders."))
