"""Activities, and who is doing what."""

from typing import Any

import click

from acme_tui.campaign.future.forecasts import future_of
from acme_tui.campaign.future.occupations import free_from, occupations
from acme_tui.campaign.past.wording import details
from acme_tui.cli.gifts import gift_options, with_gifts
from acme_tui.cli.rolls import dice_options
from acme_tui.cli.support import Invocation, answering, columns, players_option, secret_option
from acme_tui.operations.downtime.activities import (
    ActivityReport,
    AddActivity,
    RepeatActivity,
    RollActivity,
    StopActivity,
    report_activity,
)
from acme_tui.rules.odds import percent
from acme_tui.service.permissions import VIEW


def _show(shell: Invocation, report: ActivityReport) -> None:
    said = [line for entry in shell.entries for line in [*details(entry), entry.text]]
    if report.next and report.task:
        said.append(f"Next roll on {report.next}. Chance in the end: {percent(report.chance)}")
    elif report.next:
        said.append(f"It ends on {report.next}")
    shell.answer(report, said)


@click.group()
def activity() -> None:
    """Courses, convalescence, long repairs: whatever takes time and is not a project."""


@activity.command()
@click.argument("name")
@click.option("--takes", required=True, metavar="DURATION", help="With a task, for each try.")
@click.option("--who", multiple=True, help="Repeatable.")
@click.option("--task", metavar="PROFILE", help="Rolled by the best placed of them.")
@click.option("--successes", metavar="N", help="How many it needs. By default 1.")
@click.option("--tries", metavar="N", help="It fails after this many. By default never.")
@click.option("--costs", multiple=True, metavar='"credits 100"', help="Paid as each period starts.")
@click.option("--paid-by", metavar="WHO", help="From that persona's own. By default, the party's.")
@secret_option
@gift_options
@answering(AddActivity)
def add(shell: Invocation, costs: tuple[str, ...], **flags: Any) -> None:
    """Start an activity today."""
    _show(shell, shell.do(AddActivity(costs="; ".join(costs), **with_gifts(flags))))


@activity.command()
@click.argument("activity", metavar="NAME")
@dice_options
@answering(RollActivity)
def roll(shell: Invocation, **flags: str) -> None:
    """Make the roll that is due."""
    _show(shell, shell.do(RollActivity(**flags)))


@activity.command()
@click.argument("name")
@answering(RepeatActivity)
def again(shell: Invocation, name: str) -> None:
    """Start a past activity again."""
    _show(shell, shell.do(RepeatActivity(activity=name)))


@activity.command()
@click.argument("name")
@answering(StopActivity)
def stop(shell: Invocation, name: str) -> None:
    """Give an activity up."""
    _show(shell, shell.do(StopActivity(activity=name)))


@activity.command("list")
@players_option
@answering(VIEW)
def list_activities(shell: Invocation, players: bool) -> None:
    """Every activity."""
    state = shell.view(players=players).state
    reports = [report_activity(state, each) for each in state.activities.values()]
    rows = (
        (each.name, each.state, each.next or "", percent(each.chance), ", ".join(each.who))
        for each in reports
    )
    shell.answer(reports, columns(rows, "None yet. Start one with `acme activity add`."))


@click.command()
@players_option
@answering(VIEW)
def who(shell: Invocation, players: bool) -> None:
    """Who is doing what, and when each is likely to be free."""
    state = shell.view(players=players).state
    doing, listed, rows = occupations(state, future_of(state).dates), [], []
    for persona in state.roster:
        names = [occupation.what.name for occupation in doing[persona.id]]
        free = free_from(state, doing[persona.id])
        date = None if free is None else state.date(free)
        listed.append({"name": persona.name, "doing": names, "free_from": date})
        until = f"free from {date}" if names and date else ""
        rows.append((persona.name, ", ".join(names) or "free", until))
    shell.answer(listed, columns(rows, "The roster is empty."))
