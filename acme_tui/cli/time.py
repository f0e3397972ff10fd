"""The clock and its reminders."""

import click

from acme_tui.campaign.actions import time
from acme_tui.campaign.progress import due
from acme_tui.campaign.state import find
from acme_tui.cli.support import Invocation, answering, columns
from acme_tui.parsing import times


@click.command()
@click.argument("duration", nargs=-1)
@click.option(
    "--through", is_flag=True, help="Roll each due project on the way, instead of stopping."
)
@answering
def advance(call: Invocation, duration: tuple[str, ...], through: bool) -> None:
    """Pass a duration, or go to a date; with neither, to the next thing due."""
    text = " ".join(duration)
    passage = call.commit(
        lambda draft: time.advance(
            draft, times.seconds_ahead(text, draft.state) if duration else None, through=through
        )
    )
    waiting = [project.name for project in due(call.state)]
    call.answer(
        {
            "date": call.state.date(),
            "due": waiting,
            "reminders": passage.reminders,
            "seconds_left": passage.left,
        }
    )


@click.command()
@click.argument("text", required=False)
@click.argument("when", required=False)
@click.option("--every", metavar="DURATION", help="Repeat it.")
@click.option("--remove", is_flag=True, help="Remove the reminder named.")
@answering
def remind(
    call: Invocation, text: str | None, when: str | None, every: str | None, remove: bool
) -> None:
    """List the reminders, or set one for a date or a duration from now.

    It stops the clock like a roll.
    """
    if text and remove:
        call.commit(
            lambda draft: time.remove_reminder(
                draft, find(draft.state.reminders.values(), text, "reminder")
            )
        )
    elif text:
        state = call.state
        repeat = times.duration(every, state.house.month_days) if every else None
        at = state.now + times.seconds_ahead(when or every or "", state)
        call.commit(lambda draft: time.set_reminder(draft, text, at, repeat))
    found = [
        {
            "date": call.state.date(each.at),
            "text": each.name,
            "every": each.every and str(each.every),
        }
        for each in sorted(call.state.reminders.values(), key=lambda each: each.at)
    ]
    rows = (
        (each["date"], each["text"], f"every {each['every']}" if each["every"] else "")
        for each in found
    )
    call.answer(found, call.logged or columns(rows, "No reminders."))
