"""Where an activity stands: who would roll, its odds, and when it is likely to end."""

from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Activity
from acme_tui.campaign.saved.state import State
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules import activities, tasks
from acme_tui.rules.profile import Profile

ActivityStatus = Literal["active", "due", "succeeded", "failed", "stopped"]


@lru_cache(maxsize=256)
def _profile(task: str, skills: tuple[str, ...]) -> Profile:
    return read_profile(task, skills).profile


def is_due(state: State, activity: Activity) -> bool:
    return bool(activity.task) and activity.next_at is not None and activity.next_at <= state.now


class ActivityProgress(Struct, frozen=True, dict=True):
    state: State
    activity: Activity

    @property
    def personas(self) -> list[Persona]:
        return [self.state.personas[member] for member in self.activity.personas]

    @property
    def status(self) -> ActivityStatus:
        return "due" if is_due(self.state, self.activity) else self.activity.stage

    @cached_property
    def profile(self) -> Profile:
        assert self.activity.task
        return _profile(self.activity.task, tuple(self.state.skills))

    @cached_property
    def best_placed(self) -> tuple[Persona | None, tasks.Setup]:
        """Whoever has the best chance, with their task. With nobody on it, there is no sheet."""
        rollers: list[Persona | None] = [each for each in self.personas if not each.retired]
        setups = [
            (each, tasks.prepare(self.profile, each.sheet if each else None, self.state.house))
            for each in rollers or [None]
        ]
        return setups[0] if len(setups) == 1 else max(setups, key=lambda pair: pair[1].chance)

    @property
    def uncertain(self) -> bool:
        return bool(self.activity.task) and "uncertain" in self.profile.qualifiers

    @property
    def tries_left(self) -> int | None:
        return self.activity.most_tries and self.activity.most_tries - self.activity.tries

    @property
    def successes_so_far(self) -> list[float]:
        """The chance of each number, up to one fewer than it needs."""
        activity = self.activity
        if not activity.unsure:
            return activities.successes_so_far([1.0] * activity.successes, activity.needed)
        untold = activity.tries - len(activity.chances_told)  # release 1.1.0 kept none
        chances = [float(self.best_placed[1].chance)] * untold + [*activity.chances_told]
        return activities.successes_so_far(chances, activity.needed)

    @property
    def _odds(self) -> tuple[float, list[float], int | None]:
        return float(self.best_placed[1].chance), self.successes_so_far, self.tries_left

    @cached_property
    def by_roll(self) -> list[float]:
        if self.activity.stage != "active":
            return []
        return activities.success_by_try(*self._odds) if self.activity.task else [1.0]

    @property
    def chance(self) -> float:
        """The chance of succeeding in the end."""
        if self.activity.stage != "active":
            return float(self.activity.stage == "succeeded")
        return activities.final_chance(*self._odds) if self.activity.task else 1.0

    def roll_time(self, ahead: int) -> int:
        return (self.activity.next_at or 0) + ahead * self.activity.period

    @property
    def costs(self) -> str:
        """The costs of each period, in words."""
        payer = self.activity.paid_by
        return ", ".join(
            self.state.stock_title(f"{cost.stock} {-cost.amount:,}", payer)
            for cost in self.activity.costs
        )

    @property
    def tally(self) -> str:
        activity = self.activity
        most = f" of {activity.most_tries}" if activity.most_tries else ""
        successes = "?" if activity.unsure and activity.tries else activity.successes
        return f"successes {successes} of {activity.needed}, tries {activity.tries}{most}"
