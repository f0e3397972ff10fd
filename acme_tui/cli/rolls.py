"""Tasks, contests and free dice."""

from typing import Any

import click
from msgspec.structs import asdict

from acme_tui.campaign.past import wording
from acme_tui.cli.support import Invocation, answering, columns, options, secret_option
from acme_tui.operations.rolls.contests import RollContest
from acme_tui.operations.rolls.dice import RollDice
from acme_tui.operations.rolls.tasks import RollParty, RollTask
from acme_tui.rules.odds import percent

dm_option = click.option(
    "--dm", "dms", multiple=True, metavar="N", help='Such as -2 or "+1 laser sight". Repeatable.'
)


pass_option = click.option(
    "--pass", "pass_time", is_flag=True, help="Move the clock by the time that it took."
)
dice_options = options(
    click.option(
        "--check", default="", metavar="3,4", help="Real dice for the characteristic checks."
    ),
    click.option(
        "--dice",
        default="",
        metavar="2,5",
        help="Real dice for the task, or their total as =7. If uncertain, the player's first.",
    ),
)
contest_sides = options(
    click.argument("who"),
    click.argument("task", metavar="PROFILE"),
    click.argument("against"),
    click.argument("their_task", metavar="[THEIR_PROFILE]", default=""),
    dice_options,
    click.option("--their-check", default="", metavar="3,4"),
    click.option("--their-dice", default="", metavar="2,5"),
)


@click.command()
@click.argument("who")
@click.argument("task", metavar="PROFILE")
@dm_option
@answering(RollTask)
def odds(shell: Invocation, **flags: Any) -> None:
    """The exact chance of a task. WHO is a persona, or @Name or - for someone with no sheet."""
    preview = shell.campaign.preview(RollTask(**flags))
    setup, shell.warnings = preview.planned.setup, list(preview.warnings)
    line = f"{'; '.join(wording.setup_terms(setup))}: {percent(setup.chance)} ({setup.chance})"
    shell.answer({"tn": preview.tn, "chance": preview.chance, "profile": preview.profile}, [line])


@click.command()
@click.argument("who")
@click.argument("task", metavar="PROFILE")
@dm_option
@dice_options
@secret_option
@click.option("--grant", is_flag=True, help="Grant the EXPS that a won DD task offers.")
@click.option("--time-dice", default="", metavar="4", help="Real dice for the task's time.")
@pass_option
@answering(RollTask)
def roll(shell: Invocation, **flags: Any) -> None:
    """Roll a task. WHO is a persona, or @Name or - for someone with no sheet."""
    result = shell.do(RollTask(**flags))
    shell.answer(result, wording.details(shell.entries[0]) + shell.logged[1:])


@click.command()
@contest_sides
@click.option("--odds", "odds_only", is_flag=True, help="Only show the chances.")
@secret_option
@answering(RollContest)
def contest(shell: Invocation, odds_only: bool, **flags: Any) -> None:
    """Two roll their own tasks, by default the same one. The higher margin wins."""
    if odds_only:
        preview = shell.campaign.preview(RollContest(**flags))
        chances, shell.warnings = asdict(preview.chances), list(preview.warnings)
        line = ", ".join(f"{word} {percent(chance)}" for word, chance in chances.items())
        shell.answer({"chances": chances}, [line])
    else:
        result = shell.do(RollContest(**flags))
        shell.answer(result, wording.details(shell.entries[0]) + shell.logged)


@click.command()
@click.argument("task", metavar="PROFILE")
@dm_option
@answering(RollParty)
def best(shell: Invocation, **flags: Any) -> None:
    """Who is best placed? The party, ranked for a task."""
    ranking = shell.campaign.preview(RollParty(**flags)).ranking
    rows = (
        (each.name, percent(setup.chance), "; ".join(wording.setup_terms(setup)))
        for each, setup in ranking
    )
    value = [{"name": each.name, "chance": float(setup.chance)} for each, setup in ranking]
    shell.answer(value, columns(rows, "The party is empty."))


@click.command()
@click.argument("task", metavar="PROFILE")
@dm_option
@dice_options
@secret_option
@click.option("--who", multiple=True, help="Only these, with dice in this order. Repeatable.")
@pass_option
@answering(RollParty)
def party(shell: Invocation, **flags: Any) -> None:
    """The whole party rolls one task.

    Set each persona's real dice apart with /, in roster order.
    """
    rolls = shell.do(RollParty(**flags))
    state = shell.view().state
    shell.warnings += wording.said_of_each(
        (state.short_names[state.persona(roll.who).id], warning)
        for roll in rolls
        for warning in roll.warnings
    )
    shell.answer(rolls)


@click.command("dice")
@click.argument("asked", nargs=-1, required=True, metavar="DICE [LABEL]")
@click.option("--dice", default="", metavar="2,5", help="Real dice.")
@secret_option
@answering(RollDice)
def free_dice(shell: Invocation, asked: tuple[str, ...], dice: str, secret: bool) -> None:
    """Roll free dice into the log: 2D+1, d100, D66, 2d20kl1, 3d6kh2 or "2D x 10"."""
    shell.answer(shell.do(RollDice(roll=" ".join(asked), dice=dice, secret=secret)))
