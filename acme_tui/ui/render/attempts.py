"""A project's roll, before and after the dice."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.today.calls import for_project
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.dice import Given, awaits_extra_die, pips
from acme_tui.rules.forecast import outlook
from acme_tui.rules.odds import percent
from acme_tui.ui.render.text import fit_name, line, lines, widest


def before_lines(progress: Progress, given: Sequence[Given], width: int) -> list[Text]:
    dd, warning = progress.project.dd, outlook(progress.prospect)
    found = [
        line(
            (f"DD {dd} · chance {percent(progress.chance)}", "key"),
            (f" · {warning}" if warning else "", "warn"),
        )
    ]
    calls = for_project(progress.state, progress.project)
    name = widest((member.name for member in progress.team), 4, width - 46)
    for (member, bonus), dice in zip_longest(
        zip(progress.team, progress.bonuses, strict=True), given[: len(progress.team)]
    ):
        call = calls.get(member.id)
        thrown = tuple(die for die in dice or () if die) or (call.dice if call else ())
        total = f"{wording.faces(thrown):>7} = {pips(thrown) + bonus}" if thrown else ""
        if awaits_extra_die(dice or (), progress.prospect.critical_from):
            total = f"{wording.faces(thrown):>7} critical: add +d100"
        found.append(
            line(
                fit_name(member.name, name),
                (f" {bonus:+4}  needs {max(dd - bonus, 1):<4}", "faint"),
                total,
            )
        )
    return found + lines(progress.faults, "bad")


def result_lines(entries: Sequence[Entry], width: int) -> list[Text]:
    entry, *sequels = entries
    made = entry.attempt
    assert made
    dice = widest((wording.sourced(roll.dice) for roll in made.rolls), 0, width)
    won_room = 8 if made.success else 0
    name = widest((roll.who for roll in made.rolls), 4, width - dice - won_room - 24)
    how = "declared" if made.declared else f"best {made.best} against DD {made.dd}"
    verdict = f"{'SUCCESS' if made.success else 'FAILURE'}: {how}"
    found = [
        line((verdict, "good" if made.success else "bad")),
        *lines(wording.failure_lines(made)),
        *lines((each.text for each in sequels), "key"),
    ]
    for roll, share in zip(made.rolls, entry.shares, strict=True):
        won = roll.total >= made.dd
        sums = f" {wording.sourced(roll.dice):>{dice}} {roll.bonus:+4} = {roll.total:3}"
        sums += " success" if won else " " * won_room
        found.append(
            line(
                fit_name(roll.who, name),
                (sums if roll.dice else "", "good" if won else ""),
                ("" if made.without_exps else f" {share.exps:6,} EXPS", "faint"),
            )
        )
    return found + lines((f"Overridden: {what}" for what in made.overrides), "warn")
