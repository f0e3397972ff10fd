"""Tasks, contests, free dice and the task library."""

from typing import Any

import click

from acme_tui.campaign import wording
from acme_tui.campaign.actions import experience, tasks
from acme_tui.campaign.draft import Draft, plain
from acme_tui.campaign.entries import Entry, TaskRoll
from acme_tui.campaign.persona import Persona
from acme_tui.campaign.state import find
from acme_tui.cli.support import Invocation, answering, columns, options, read_file, secret_option
from acme_tui.operations import task_input
from acme_tui.parsing import numbers
from acme_tui.rules.odds import percent
from acme_tui.rules.tasks import contest_odds, contest_winner

dm_option = click.option(
    "--dm", "dms", multiple=True, metavar="N", help='Such as -2 or "+1 laser sight". Repeatable.'
)
dice_options = options(
    click.option(
        "--check", default="", metavar="3,4", help="Real dice for the characteristic checks."
    ),
    click.option(
        "--dice",
        default="",
        metavar="2,5",
        help="Real dice for the task. If uncertain, the player's first.",
    ),
)


def roll_json(roll: TaskRoll) -> dict[str, Any]:
    result = roll.result
    return {
        "who": roll.who,
        "tn": result.tn,
        "dm": result.dm,
        "total": result.total,
        "margin": result.margin,
        "success": result.success,
        "player_sees": result.told,
        "chance": result.chance,
        "dice": [die.face for die in result.dice],
        "exceptional": result.exceptional,
        "mishap": result.mishap,
        "exps_offered": result.exps_offered,
    }


@click.command()
@click.argument("who")
@click.argument("profile")
@dm_option
@answering
def odds(call: Invocation, who: str, profile: str, dms: tuple[str, ...]) -> None:
    """The exact chance of a task. WHO is a persona, or @Name or - for someone with no sheet."""
    roller = task_input.read_roller(call.state, who)
    reading = task_input.read_task(call.state, profile, [roller], dms)
    setup = tasks.setup_for(call.state, roller, reading.profile)
    call.warnings = [*reading.remarks, *setup.warnings]
    value = {"tn": setup.profile.tn, "chance": float(setup.chance), "profile": str(setup.profile)}
    call.answer(
        value,
        [f"{'; '.join(wording.setup_terms(setup))}: {percent(setup.chance)} ({setup.chance})"],
    )


@click.command()
@click.argument("who")
@click.argument("profile")
@dm_option
@dice_options
@secret_option
@click.option("--grant", is_flag=True, help="Grant the EXPS that a won DD task offers.")
@answering
def roll(
    call: Invocation,
    who: str,
    profile: str,
    dms: tuple[str, ...],
    check: str,
    dice: str,
    secret: bool,
    grant: bool,
) -> None:
    """Roll a task. WHO is a persona, or @Name or - for someone with no sheet."""

    def action(draft: Draft) -> Entry:
        roller = task_input.read_roller(draft.state, who)
        reading = task_input.read_task(draft.state, profile, [roller], dms)
        draft.warnings += [
            *reading.remarks,
            *tasks.setup_for(draft.state, roller, reading.profile).warnings,
        ]
        entry = tasks.roll(
            draft, task_input.read_try(roller, reading.profile, check, dice), secret=secret
        )
        if (
            grant
            and isinstance(roller, Persona)
            and (offered := entry.rolls[0].result.exps_offered)
        ):
            experience.award(draft, [(roller, offered)], entry.rolls[0].task, secret=secret)
        return entry

    entry = call.commit(action)
    call.answer(
        {"id": entry.id, **roll_json(entry.rolls[0])}, wording.details(entry) + call.logged[1:]
    )


@click.command()
@click.argument("who")
@click.argument("profile")
@click.argument("against")
@click.argument("their_profile", required=False)
@dice_options
@click.option("--their-check", default="", metavar="3,4")
@click.option("--their-dice", default="", metavar="2,5")
@click.option("--odds", "odds_only", is_flag=True, help="Only show the chances.")
@secret_option
@answering
def contest(
    call: Invocation, who: str, profile: str, against: str, their_profile: str | None, **flags: Any
) -> None:
    """Two roll their own tasks, by default the same one. The higher margin wins."""

    def side(name: str, text: str, check: str, dice: str) -> tasks.Try:
        roller = task_input.read_roller(call.state, name)
        return task_input.read_try(
            roller, task_input.read_task(call.state, text, [roller]).profile, check, dice
        )

    first = side(who, profile, flags["check"], flags["dice"])
    second = side(against, their_profile or profile, flags["their_check"], flags["their_dice"])
    chances = contest_odds(
        *(tasks.setup_for(call.state, each.who, each.profile) for each in (first, second))
    )
    value: dict[str, Any] = {
        "chances": dict(zip(("win", "tie", "lose"), map(float, chances), strict=True))
    }
    if flags["odds_only"]:
        call.answer(
            value,
            [", ".join(f"{word} {percent(chance)}" for word, chance in value["chances"].items())],
        )
        return
    entry = call.commit(lambda draft: tasks.contest(draft, first, second, secret=flags["secret"]))
    winner = contest_winner(*(each.result for each in entry.rolls))
    value |= {
        "winner": None if winner is None else entry.rolls[winner].who,
        "rolls": list(map(roll_json, entry.rolls)),
    }
    call.answer(value, [*wording.details(entry), entry.text])


@click.command()
@click.argument("profile")
@dm_option
@answering
def best(call: Invocation, profile: str, dms: tuple[str, ...]) -> None:
    """Who is best placed? The party, ranked for a task."""
    ranked = tasks.best_placed(
        call.state, task_input.read_task(call.state, profile, call.state.party, dms).profile
    )
    rows = (
        (each.name, percent(setup.chance), "; ".join(wording.setup_terms(setup)))
        for each, setup in ranked
    )
    value = [{"name": each.name, "chance": float(setup.chance)} for each, setup in ranked]
    call.answer(value, columns(rows, "The party is empty."))


@click.command()
@click.argument("profile")
@dm_option
@dice_options
@secret_option
@answering
def party(
    call: Invocation, profile: str, dms: tuple[str, ...], check: str, dice: str, secret: bool
) -> None:
    """The whole party rolls one task.

    Set each persona's real dice apart with /, in roster order.
    """
    task = task_input.read_task(call.state, profile, call.state.party, dms).profile
    entries = call.commit(
        lambda draft: tasks.roll_party(
            draft, task_input.party_tries(draft.state, task, check, dice), secret=secret
        )
    )
    call.answer([roll_json(entry.rolls[0]) for entry in entries])


@click.command("dice")
@click.argument("asked", nargs=-1, required=True, metavar="DICE [LABEL]")
@click.option("--dice", default="", metavar="2,5", help="Real dice.")
@secret_option
@answering
def free_dice(call: Invocation, asked: tuple[str, ...], dice: str, secret: bool) -> None:
    """Roll free dice into the log: 2D+1, 3d6, d100 or D66."""
    wanted, label = numbers.free_dice(" ".join(asked))
    given = numbers.dice(dice, wanted.sides)
    made = call.commit(
        lambda draft: tasks.roll_dice(draft, wanted, given, label, secret=secret)
    ).free_roll
    assert made
    call.answer({"total": wanted.total(made.dice), "dice": [die.face for die in made.dice]})


@click.group()
def task() -> None:
    """The campaign's library of named tasks. Roll one by its name."""


@task.command()
@click.argument("profile")
@answering
def add(call: Invocation, profile: str) -> None:
    """Keep a task under its description."""
    call.answer(
        plain(
            call.commit(
                lambda draft: tasks.keep_task(
                    draft, task_input.read_task(draft.state, profile).profile
                )
            )
        )
    )


@task.command()
@click.argument("name")
@answering
def remove(call: Invocation, name: str) -> None:
    """Take a task out of the library."""
    kept = find(call.state.tasks.values(), name, "task")
    call.commit(lambda draft: tasks.forget_task(draft, kept))
    call.answer(plain(kept))


@task.command("list")
@answering
def list_tasks(call: Invocation) -> None:
    """List the library."""
    kept = list(call.state.tasks.values())
    call.answer(
        plain(kept),
        [each.profile for each in kept] or ["None yet. Keep one with `acme task add PROFILE`."],
    )


@task.command("import")
@click.argument("file")
@answering
def import_tasks(call: Invocation, file: str) -> None:
    """Keep every task in a text file, one a line (- is stdin)."""
    profiles, warnings = task_input.read_task_list(call.state, read_file(file))
    kept = call.commit(lambda draft: [tasks.keep_task(draft, profile) for profile in profiles])
    call.warnings += warnings
    call.answer({"tasks": plain(kept), "warnings": call.warnings})
