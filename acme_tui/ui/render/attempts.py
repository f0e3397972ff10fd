"""A project's roll, before and after the dice."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Attempt, Entry
from acme_tui.campaign.saved.records import Call
from acme_tui.campaign.today.calls import for_project
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.dice import Given, awaits_extra_die, pips
from acme_tui.rules.forecast import outlook
from acme_tui.rules.odds import percent
from acme_tui.ui.render.text import fit_name, line, lines, widest

_WON = " success"


def before_lines(progress: Progress, given: Sequence[Given], width: int) -> list[Text]:
    dd, warning = progress.project.dd, outlook(progress.prospect)
    heading = line((f"DD {dd} · chance {percent(progress.chance)}", "key"))
    if warning:
        heading.append(f" · {warning}", "warn")
    found, team = [heading], zip(progress.team, progress.bonuses, strict=True)
    calls = for_project(progress.state, progress.project)
    name = widest((member.name for member in progress.team), 4, width - 46)
    for (member, bonus), dice in zip_longest(team, given[: len(progress.team)]):
        needs = f" {bonus:+4}  needs {max(dd - bonus, 1):<4}"
        so_far = _thrown_so_far(progress, calls.get(member.id), dice or (), bonus)
        found.append(line(fit_name(member.name, name), (needs, "faint"), so_far))
    return found + lines(progress.faults, "bad")


def _thrown_so_far(progress: Progress, call: Call | None, typed: Given, bonus: int) -> str:
    """A member's total, from the dice that were typed or else those that their player threw."""
    thrown = tuple(die for die in typed if die)
    if not thrown and call:
        thrown = call.dice
    if awaits_extra_die(typed, progress.prospect.critical_from):
        return f"{wording.faces(thrown):>7} critical: add +d100"
    return f"{wording.faces(thrown):>7} = {pips(thrown) + bonus}" if thrown else ""


def result_lines(entries: Sequence[Entry], width: int) -> list[Text]:
    entry, *sequels = entries
    made = entry.attempt
    assert made
    return [
        _verdict_line(made),
        *lines(wording.failure_lines(made)),
        *lines((sequel.text for sequel in sequels), "key"),
        *_member_lines(entry, made, width),
        *lines((f"Overridden: {what}" for what in made.overrides), "warn"),
    ]


def _verdict_line(made: Attempt) -> Text:
    how = "declared" if made.declared else f"best {made.best} against DD {made.dd}"
    return line((f"SUCCESS: {how}", "good") if made.success else (f"FAILURE: {how}", "bad"))


def _member_lines(entry: Entry, made: Attempt, width: int) -> list[Text]:
    dice = widest((wording.sourced(roll.dice) for roll in made.rolls), 0, width)
    won_room = len(_WON) if made.success else 0
    name = widest((roll.who for roll in made.rolls), 4, width - dice - won_room - 24)
    found = []
    for roll, share in zip(made.rolls, entry.shares, strict=True):
        text = line(fit_name(roll.who, name))
        sums = f" {wording.sourced(roll.dice):>{dice}} {roll.bonus:+4} = {roll.total:3}"
        if roll.dice and roll.total >= made.dd:
            text.append(sums + _WON, "good")
        elif roll.dice:
            text.append(sums + " " * won_room)
        if not made.without_exps:
            text.append(f" {share.exps:6,} EXPS", "faint")
        found.append(text)
    return found
