"""One roll of a project worked out again: against another DD, or with other dice or members."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Attempt, Entry, Share
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.correcting.tasks import overlaid
from acme_tui.operations.projects import attempt_steps
from acme_tui.operations.projects.attempt_steps import EARLY, ILLEGAL_TEAM, RollInput
from acme_tui.rules import teams
from acme_tui.rules.dice import Given, called_total, percentile, throw
from acme_tui.rules.experience import equal_shares
from acme_tui.rules.house import HouseRules
from acme_tui.rules.refusal import Refusal, blame_field


def attempt_of(entry: Entry) -> Attempt:
    assert entry.attempt
    return entry.attempt


def with_attempt(entry: Entry, made: Attempt) -> Entry:
    return replace(
        entry,
        attempt=made,
        text=wording.attempt_text(made, entry.shares),
        outcome="success" if made.success else "failure",
        personas=tuple(roll.persona for roll in made.rolls),
    )


class Reworking(Struct, frozen=True):
    entry: Entry  # as it now reads
    logged: Attempt  # as it was first made, which may have d4s that a correction set aside
    house: HouseRules  # of its moment
    rng: Random
    typed: RollInput = RollInput()
    team: Progress | None = None  # the right one as it stood, if the roll had another

    def against(self, dd: int) -> Entry:
        """What was overruled stays so if it can."""
        old = attempt_of(self.entry)
        made = self._with_dice(self._with_team(old))
        bonuses = [roll.bonus for roll in made.rolls]
        chance = teams.roll_chance(dd, bonuses, self.house.critical_for(len(bonuses)))
        made = self._with_failure(replace(made, dd=dd, dd_after=dd, chance=chance))
        shares = self._shares(made)
        marks = self._kept_marks(made) + attempt_steps.overruled_numbers(made, shares, self.house)
        if set(marks) != set(old.overrides):
            made = replace(made, overrides=tuple(marks))
        return with_attempt(replace(self.entry, shares=shares), made)

    def _seats_taken(self, made: Attempt) -> list[int | None]:
        """The old seat whose dice each member has. A newcomer takes one that was left."""
        old = [roll.persona for roll in attempt_of(self.entry).rolls]
        new = [roll.persona for roll in made.rolls]
        left = (seat for seat, persona in enumerate(old) if persona not in new)
        return [old.index(persona) if persona in old else next(left, None) for persona in new]

    def _with_team(self, old: Attempt) -> Attempt:
        if self.team is None:
            return old
        rolls = attempt_steps.unthrown_rolls(self.team, old.lab)
        made = replace(old, rolls=tuple(rolls), team_bonus=teams.team_bonus(self.team.team))
        for place, seat in enumerate(self._seats_taken(made)):
            if seat is not None:
                rolls[place] = replace(
                    rolls[place], dice=old.rolls[seat].dice, by=old.rolls[seat].by
                )
        return replace(made, rolls=tuple(rolls))

    def _with_dice(self, made: Attempt) -> Attempt:
        typed = self.typed.dice
        if len(typed) > len(made.rolls):
            raise Refusal(
                f"The team had {len(made.rolls)} to roll, but {len(typed)} d100s were typed.",
                field="dice",
            )
        if made.declared:
            return made
        critical_from, rolls = self.house.critical_for(len(made.rolls)), []
        for place, roll in enumerate(made.rolls):
            given: Given = typed[place] if place < len(typed) else ()
            if not any(given):  # a team of another size may have no criticals
                given = roll.dice if critical_from else roll.dice[:1]
            with blame_field("dice"):
                rolls.append(replace(roll, dice=percentile(self.rng, critical_from, given)))
        return replace(made, rolls=tuple(rolls))

    def _old_d4s(self, made: Attempt) -> Given:
        old = attempt_of(self.entry)
        d4s = old.d4s or (self.logged.d4s if len(self.logged.rolls) == len(old.rolls) else ())
        if called_total(d4s) or not d4s:
            return d4s if len(made.rolls) == len(old.rolls) else ()
        return [None if seat is None else d4s[seat] for seat in self._seats_taken(made)]

    def _with_failure(self, made: Attempt) -> Attempt:
        old, typed = attempt_of(self.entry), self.typed
        with blame_field("reduction"):  # a mistyped die is refused whichever way the roll goes
            given = overlaid(typed.d4s, self._old_d4s(made))
            d4s = throw(self.rng, len(made.rolls), 4, given, what="This team's DD drop")
        if made.success:
            if typed.reason or typed.reason_dice:
                raise Refusal("That roll succeeds, so it has no reason.", field="reason")
            return replace(made, d4s=(), reason=None, reason_dice=(), duration=None, new_run=False)
        drop = old.dd - old.dd_after
        overruled = drop != attempt_steps.drop_by_dice(old) and d4s == old.d4s
        made = attempt_steps.with_drop(made, d4s, min(drop, made.dd - 1) if overruled else None)
        return self._with_reason(made)

    def _with_reason(self, made: Attempt) -> Attempt:
        typed, house = self.typed, self.house
        if attempt_of(self.entry).success:
            made = replace(made, reason=self.logged.reason, reason_dice=self.logged.reason_dice)
        if not (typed.reason or typed.reason_dice) and (made.reason or not house.failure_reasons):
            return made
        if typed.reason_dice:
            house = replace(house, failure_reasons=True)
        with blame_field("reason"):
            die = throw(self.rng, 1, 100, (typed.reason_dice or made.reason_dice)[:1])
            return attempt_steps.with_reason(house, self.rng, made, die, typed)

    def _shares(self, made: Attempt) -> tuple[Share, ...]:
        old, per_dd = attempt_of(self.entry), self.house.exps_per_dd
        equal = equal_shares(per_dd * made.points, len(made.rolls))
        overruled = {}
        if self.team is None and made.success == old.success:
            was_equal = equal_shares(per_dd * old.points, len(old.rolls))
            pairs = zip(self.entry.shares, was_equal, strict=True)
            overruled = {share.persona: share.exps for share, exps in pairs if share.exps != exps}
        return tuple(
            Share(roll.who, roll.persona, overruled.get(roll.persona, exps))
            for roll, exps in zip(made.rolls, equal, strict=True)
        )

    def _kept_marks(self, made: Attempt) -> list[str]:
        """The overrides that its numbers alone do not show."""
        old = attempt_of(self.entry)
        shown: Sequence[str] = attempt_steps.overruled_numbers(old, self.entry.shares, self.house)
        marks = [mark for mark in old.overrides if mark not in shown]
        if made.success != old.success:
            marks = [mark for mark in marks if mark in (ILLEGAL_TEAM, EARLY)]
        return self._marked_for_team(marks)

    def _marked_for_team(self, marks: list[str]) -> list[str]:
        """A team that was put right is judged afresh."""
        if self.team is None:
            return marks
        marks = [mark for mark in marks if mark != ILLEGAL_TEAM]
        return [ILLEGAL_TEAM, *marks] if self.team.faults else marks
