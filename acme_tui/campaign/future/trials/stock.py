"""When the needs for one stock are met in each trial, from gifts and reminders."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from acme_tui.campaign.future.trials.dice import Array
from acme_tui.campaign.saved.records import Reminder
from acme_tui.campaign.saved.state import State, named
from acme_tui.campaign.today.schedule import next_ring
from acme_tui.rules.clock import DAY, YEAR_DAYS
from acme_tui.rules.words import fold

_FURTHEST = 200 * YEAR_DAYS * DAY
_MOST_RINGS = 20_000  # of one reminder


def _period(state: State, reminder: Reminder) -> int:
    return next_ring(state, reminder) - reminder.at


def _rings(state: State, reminder: Reminder, until: int) -> Array:
    if not reminder.every:
        return np.array([reminder.at])
    if not reminder.day:
        return np.arange(reminder.at, until, _period(state, reminder))
    rings = []
    while reminder.at < until:
        rings.append(reminder.at)
        reminder = replace(reminder, at=next_ring(state, reminder))
    return np.array(rings)


class StockTrials:
    def __init__(self, state: State, name: str) -> None:
        """The `name` is folded."""
        moves = [
            (reminder, move.amount)
            for reminder in state.reminders.values()
            for move in reminder.stocks
            if fold(move.stock) == name
        ]
        reaches = [_period(state, each) * _MOST_RINGS for each, _ in moves if each.every]
        until = state.now + min([_FURTHEST, *reaches])
        rings = [_rings(state, reminder, until) for reminder, _ in moves]
        held = named(state.party_stocks, name)
        # What is held today counts as a move at this moment.
        times = np.concatenate([[state.now], *rings]).astype(float) - state.now
        amounts = np.repeat(
            [float(held.amount if held else 0), *(amount for _, amount in moves)],
            [1, *map(len, rings)],
        )
        self._times, moments = np.unique(times, return_inverse=True)
        self._balances = np.bincount(moments, amounts).cumsum()  # without gifts

    def _telling_rings(self, needs: Sequence[int], gifts: Sequence[int]) -> Array:
        """Those that add to the stock, and may bring enough before there surely is."""
        balances = self._balances
        most = balances + sum(amount for amount in gifts if amount > 0)
        least = balances + sum(amount for amount in gifts if amount < 0)
        may_do = (np.diff(balances, prepend=-np.inf) > 0) & (most >= min(needs))
        enough = np.flatnonzero(least >= sum(needs))
        if enough.size:
            may_do[enough[0] + 1 :] = False
        times: Array = self._times[may_do]
        return times

    def met(self, needs: Sequence[int], gifts: Sequence[tuple[int, Array]], trials: int) -> Array:
        """A row for each of the `needs`, which are the oldest first. A gift has its time."""
        rings = self._telling_rings(needs, [amount for amount, _ in gifts])
        width = trials if gifts else 1
        moments = np.vstack(
            [
                np.broadcast_to(rings[:, None], (len(rings), width)),
                *(at for _, at in gifts),
                np.full(width, np.inf),
            ]
        )
        held = self._balances[np.searchsorted(self._times, moments, side="right") - 1]
        for amount, at in gifts:
            held += amount * (at <= moments)
        met = np.full((len(needs), width), np.inf)
        for _ in needs:
            soonest = np.array(
                [np.where(held >= amount, moments, np.inf).min(axis=0) for amount in needs]
            )
            soonest[met < np.inf] = np.inf
            first, last = soonest.argmin(axis=0), soonest.min(axis=0)
            columns = np.flatnonzero(last < np.inf)
            met[first[columns], columns] = last[columns]
            held = np.where(moments >= last, held - np.array(needs)[first], -np.inf)
        return np.broadcast_to(met, (len(needs), trials))
