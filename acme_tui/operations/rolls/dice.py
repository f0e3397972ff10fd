"""Rolling free dice into the log."""

from random import Random
from typing import Unpack

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.entries import Facts, FreeRoll
from acme_tui.operations.base import Operation
from acme_tui.parsing import numbers
from acme_tui.parsing.free_dice import free_dice, label_warnings
from acme_tui.rules.dice import FreeDice
from acme_tui.rules.refusal import blame_field


class DiceReport(Report, frozen=True, kw_only=True):
    total: int
    dice: list[int]


class DiceAsked(Report, frozen=True, kw_only=True):
    asked: FreeDice
    label: str


class RollDice(Operation[DiceReport, DiceAsked], frozen=True, kw_only=True):
    """Roll `2D+1`, `D66`, `2d20kl1` or `2D x 10`. Words after the dice say what they are for."""

    roll: str
    dice: str = ""
    secret: bool = False

    def preview(self, draft: Draft) -> DiceAsked:
        with blame_field("roll"):
            asked, label = free_dice(self.roll)
        return DiceAsked(asked=asked, label=label, warnings=label_warnings(label))

    def run(self, draft: Draft) -> DiceReport:
        wanted = self.preview(draft)
        roll = throw_free_dice(draft.rng, wanted.asked, self.dice)
        shared_with = draft.actor.player if self.secret else None
        log_dice(draft, roll, wanted.label, secret=self.secret, shared_with=shared_with)
        for warning in wanted.warnings:
            draft.warn(warning, public=True)
        return DiceReport(total=roll.asked.total(roll.dice), dice=[die.face for die in roll.dice])


def throw_free_dice(rng: Random, asked: FreeDice, typed: str) -> FreeRoll:
    with blame_field("dice"):
        given = numbers.dice(typed, max(sides for sides, _ in asked.each_die))
        return FreeRoll(asked, asked.throw(rng, given))


def log_dice(draft: Draft, roll: FreeRoll, purpose: str, **facts: Unpack[Facts]) -> None:
    facts |= Facts(free_roll=roll, label=purpose)
    draft.log("dice", wording.dice_text(roll, purpose), **facts)
