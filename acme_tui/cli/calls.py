"""Calling on players to roll."""

from typing import Any

import click

from acme_tui.campaign.past import wording
from acme_tui.campaign.today.calls import waiting
from acme_tui.cli.rolls import contest_sides, dice_options
from acme_tui.cli.support import Invocation, answering, columns
from acme_tui.operations.rolls.answers import AnswerCall, RollTheRest
from acme_tui.operations.rolls.calls import (
    AnswerRequest,
    AskInstead,
    CallActivity,
    CallDice,
    CallProject,
    CallReport,
    CallTask,
    WithdrawCall,
    report_call,
)
from acme_tui.operations.rolls.contests import CallContest, RollContest
from acme_tui.service.permissions import VIEW


def _task(report: CallReport) -> str:
    if not report.asked:
        return report.task
    reason = f': "{report.reason}"' if report.reason else ""
    return f"{report.task}; asks for {report.asked}{reason}"


def _show(shell: Invocation, reports: list[CallReport]) -> None:
    rows = ((each.id, each.who, each.player or "-", _task(each)) for each in reports)
    shell.answer(reports, columns(rows, "No call is waiting."))


@click.group()
def call() -> None:
    """Have players roll from their own terminals."""


@call.command("task")
@click.argument("who", nargs=-1, required=True)
@click.argument("task", metavar="PROFILE")
@click.option("--private", is_flag=True, help="Seen by that player and you alone.")
@answering(CallTask)
def call_task(shell: Invocation, **flags: Any) -> None:
    """Call for a task. WHO may be several, or party."""
    _show(shell, shell.do(CallTask(**flags)))


@call.command("contest")
@contest_sides
@click.option("--private", "secret", is_flag=True, help="Seen by those players and you alone.")
@answering(CallContest)
def call_contest(shell: Invocation, **flags: Any) -> None:
    """Call on each side of a contest. Neither learns the other's dice before throwing.

    A side that is not in the party, or whose dice you give, is thrown at once.
    """
    _show(shell, shell.do(CallContest(contest=RollContest(**flags))))


@call.command("dice")
@click.argument("who", nargs=-1, required=True)
@click.argument("roll", metavar="DICE")
@click.option("--label", default="", metavar="TEXT", help="What they are for.")
@click.option("--private", is_flag=True, help="Seen by that player and you alone.")
@answering(CallDice)
def call_dice(shell: Invocation, **flags: Any) -> None:
    """Call for free dice, such as 2D+1 or "2D x 10". WHO may be several, or party."""
    _show(shell, shell.do(CallDice(**flags)))


@call.command("project")
@click.argument("project", metavar="NAME")
@click.option("--override", is_flag=True, help="Even though the team has become illegal.")
@answering(CallProject)
def call_project(shell: Invocation, **flags: Any) -> None:
    """Call on each member of a project that is due for their d100."""
    _show(shell, shell.do(CallProject(**flags)))


@call.command("activity")
@click.argument("name")
@answering(CallActivity)
def call_activity(shell: Invocation, name: str) -> None:
    """Call for the roll of an activity that is due."""
    _show(shell, shell.do(CallActivity(activity=name)))


@call.command("list")
@answering(VIEW)
def list_calls(shell: Invocation) -> None:
    """The calls that are waiting."""
    state = shell.view().state
    _show(shell, [report_call(state, each) for each in waiting(state, shell.player)])


@call.command()
@click.argument("call", metavar="ID")
@dice_options
@answering(AnswerCall)
def answer(shell: Invocation, **flags: str) -> None:
    """Roll what was called for."""
    result = shell.do(AnswerCall(**flags))
    said = [line for entry in shell.entries for line in [*wording.details(entry), entry.text]]
    shell.answer(result, said or ["Rolled."])


@call.command()
@click.argument("call", metavar="ID")
@answering(RollTheRest)
def rest(shell: Invocation, call: str) -> None:
    """Have the tracker throw for a call, and for all that were made with it."""
    shell.answer(shell.do(RollTheRest(call=call)))


@call.command()
@click.argument("call", metavar="ID")
@click.argument("instead", metavar='"SKILL, hasty"')
@click.option("--reason", default="", metavar="TEXT", help="Why, for the referee to read.")
@answering(AskInstead)
def ask(shell: Invocation, **flags: str) -> None:
    """Ask to use another skill or characteristic, or to be hasty."""
    result = shell.do(AskInstead(**flags))
    shell.answer(result, [f"Asked for: {result.asked}"])


def _reply_command(word: str, summary: str) -> None:
    @call.command(word, help=summary)
    @click.argument("number", metavar="ID")
    @answering(AnswerRequest)
    def command(shell: Invocation, number: str) -> None:
        shell.answer(shell.do(AnswerRequest(call=number, agree=word == "agree")))


_reply_command("agree", "Agree to what a player has asked for.")
_reply_command("refuse", "Refuse what a player has asked for.")


@call.command()
@click.argument("number", metavar="ID")
@answering(WithdrawCall)
def withdraw(shell: Invocation, number: str) -> None:
    """Take a call back."""
    shell.answer(shell.do(WithdrawCall(call=number)))
