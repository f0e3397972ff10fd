"""How the dice have fallen, against how fair dice would."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import erfc, exp, gamma, sqrt

from msgspec import Struct, field

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.saved.entries import Attempt, Entry
from acme_tui.rules.dice import Throw, pips
from acme_tui.rules.odds import dice_counts

FAIR_2D = {total: ways / 36 for total, ways in sorted(dice_counts(2, 6).items())}
FAIR_D100 = dict.fromkeys(range(10), 0.1)  # by tens
_FEWEST_EXPECTED = 5  # the usual floor for a normal or chi-squared approximation
_RARE = 0.01


class Score(Struct):
    """Successes against the number the odds predicted."""

    rolls: int = 0
    successes: int = 0
    expected: float = 0.0
    variance: float = 0.0

    def add(self, success: bool, chance: float) -> None:
        self.rolls += 1
        self.successes += success
        self.expected += chance
        self.variance += chance * (1 - chance)

    @property
    def verdict(self) -> str:
        if self.variance < _FEWEST_EXPECTED:
            return "too few rolls to mean anything"
        deviations = (self.successes - self.expected) / sqrt(self.variance)
        if abs(deviations) < 2:
            return "as the odds predict"
        return "luckier than the odds" if deviations > 0 else "unluckier than the odds"


class Spread(Struct):
    fair: dict[int, float]
    seen: Counter[int] = field(default_factory=Counter)

    @property
    def verdict(self) -> str:
        throws = self.seen.total()
        needed = round(_FEWEST_EXPECTED / min(self.fair.values()))
        if throws < needed:
            return "too few to tell"
        return "looks fair" if self.fairness >= _RARE else "odd (p < 1%)"

    @property
    def fairness(self) -> float:
        """The chance that fair dice stray this far: Pearson's chi-squared test."""
        throws = self.seen.total()
        half = (
            sum(
                (self.seen[key] - throws * share) ** 2 / (throws * share)
                for key, share in self.fair.items()
            )
            / 2
        )
        freedom = len(self.fair) - 1
        odd = freedom % 2 / 2
        terms = sum(half ** (k + odd) / gamma(k + odd + 1) for k in range(freedom // 2))
        return float(exp(-half) * terms + (erfc(sqrt(half)) if odd else 0))


class Tally(Struct):
    tasks: Score = field(default_factory=Score)
    projects: Score = field(default_factory=Score)
    two_d: dict[bool, Spread] = field(
        default_factory=lambda: {typed: Spread(FAIR_2D) for typed in (True, False)}
    )
    d100: dict[bool, Spread] = field(
        default_factory=lambda: {typed: Spread(FAIR_D100) for typed in (True, False)}
    )

    @property
    def charted(self) -> list[tuple[str, dict[bool, Spread], list[str]]]:
        """Each kind of dice: its name, its spreads by whether they were typed, and its labels."""
        return [
            ("2D", self.two_d, list(map(str, FAIR_2D))),
            ("d100", self.d100, [f"{ten}1" for ten in FAIR_D100]),
        ]

    def add_dice(self, dice: Throw, sides: int) -> None:
        if sides == 100:
            for die in dice:
                self.d100[die.typed].seen[(die.face - 1) // 10] += 1
        elif sides == 6:
            self._add_d6s(dice)

    def _add_d6s(self, dice: Throw) -> None:
        # A pair of one typed die and one rolled die tests neither.
        if len(dice) == 2 and dice[0].typed == dice[1].typed:
            self.two_d[dice[0].typed].seen[pips(dice)] += 1
        elif [die.sum_of for die in dice] == [2]:
            self.two_d[True].seen[pips(dice)] += 1


Tallies = defaultdict[int | None, Tally]  # by persona id, with the party's under None


def tallies(history: History, session: int | None = None) -> Tallies:
    """Count every roll that was not undone. Referee personas do not count for the party."""
    found: Tallies = defaultdict(Tally)
    for row in history.scan(Filter(session=session, hide_undone=True)):
        if row.kind in ("task", "contest", "attempt", "dice"):
            _count(history.entry(row), found)
    return found


def luck_in(entries: Iterable[Entry], persona: int) -> Score:
    """The score of that persona's tasks among the entries."""
    score = Score()
    for roll in (roll for entry in entries for roll in entry.rolls if roll.persona == persona):
        score.add(roll.result.success, roll.result.chance)
    return score


def _owners(found: Tallies, persona: int | None, *, npc: bool) -> list[Tally]:
    """The tallies that a persona's roll counts in."""
    if persona is None:
        return []
    return [found[persona]] if npc else [found[persona], found[None]]


def _count(entry: Entry, found: Tallies) -> None:
    for roll in entry.rolls:
        for tally in _owners(found, roll.persona, npc=roll.npc):
            tally.tasks.add(roll.result.success, roll.result.chance)
            tally.add_dice(roll.result.dice, 100 if roll.result.percentile else 6)
            for check in roll.result.checks:
                tally.add_dice(check.dice, 6)
    if entry.free_roll:
        asked = entry.free_roll.asked
        for persona in (None, *entry.personas):
            found[persona].add_dice(entry.free_roll.dice[: asked.count], asked.sides)
    if entry.attempt and not entry.attempt.declared:
        _count_attempt(entry.attempt, found)


def _count_attempt(attempt: Attempt, found: Tallies) -> None:
    found[None].projects.add(attempt.success, attempt.chance)
    for member in attempt.rolls:
        found[member.persona].projects.add(attempt.success, attempt.chance)
        for tally in _owners(found, member.persona, npc=member.npc):
            tally.add_dice(member.dice, 100)
