"""Boards that differ a little, played on the same dice so that luck never ranks them."""

from collections.abc import Sequence

import numpy as np

from acme_tui.campaign.future.trials.board import BoardTrials
from acme_tui.campaign.future.trials.same_dice import SameDice
from acme_tui.campaign.saved.state import State
from acme_tui.rules.clock import DAY, YEAR_DAYS

QUICK_TRIALS = 250  # to pick the few choices that get the board's full number
NEVER = 100_000.0 * YEAR_DAYS * DAY  # what a trial costs if the work does not finish in it


class Comparison:
    def __init__(self, state: State, goals: Sequence[int], trials: int) -> None:
        self.dice, self._goals = SameDice(state, trials), goals
        self.as_it_stands = BoardTrials(state, self.dice, goals)

    def play(self, state: State) -> BoardTrials:
        """It supposes no more than the board does, or a choice could gain by blocking a need."""
        return BoardTrials(state, self.dice, self._goals, self.as_it_stands.supposed)


def cost(board: BoardTrials, goals: Sequence[int]) -> float:
    """The mean time to the last of them."""
    return float(np.minimum(board.last(goals), NEVER).sum()) / board.dice.trials


def overlap(board: BoardTrials, one: int, other: int) -> float:
    """The share of the trials in which those two projects are at work together."""
    starts = np.maximum(board.starts[one], board.starts[other])
    return float((starts < np.minimum(board.ends[one], board.ends[other])).mean())
