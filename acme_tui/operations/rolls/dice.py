"""Rolling free dice into the log."""

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import Report
from acme_tui.operations.base import Operation
from acme_tui.operations.dice_steps import log_dice, throw_free_dice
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
