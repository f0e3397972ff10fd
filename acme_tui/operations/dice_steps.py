"""Throwing free dice and logging them, whether asked for, called for or on a page's table."""

from random import Random
from typing import Unpack

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Facts, FreeRoll
from acme_tui.parsing import numbers
from acme_tui.rules.dice import FreeDice
from acme_tui.rules.refusal import blame_field


def throw_free_dice(rng: Random, asked: FreeDice, typed: str) -> FreeRoll:
    with blame_field("dice"):
        given = numbers.dice(typed, max(sides for sides, _ in asked.each_die))
        return FreeRoll(asked, asked.throw(rng, given))


def log_dice(draft: Draft, roll: FreeRoll, purpose: str, **facts: Unpack[Facts]) -> None:
    """Log free dice. For a roll on a table, `reason` is its row's text and `body` all the rows."""
    facts |= Facts(free_roll=roll, label=purpose)
    draft.log("dice", wording.dice_text(roll, purpose, facts.get("reason", "")), **facts)
