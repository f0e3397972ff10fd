"""A task from its DMs and odds to its result: Acme's 2D, and EXP's own d100."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.rules import odds
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.competency import competency_terms, in_field, toys_for
from acme_tui.rules.dice import (
    Given,
    Throw,
    called_total,
    in_pairs,
    percentile,
    pips,
    refuse_extra,
    throw,
)
from acme_tui.rules.house import HouseRules
from acme_tui.rules.profile import DM, Profile
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.sheet import Sheet
from acme_tui.rules.skills import JACK_OF_ALL_TRADES, skill_key
from acme_tui.rules.value import Value

UNSKILLED = -5
HASTY = -2

Told = Literal["certain success", "certain failure", "uncertain"]


class Setup(Struct, frozen=True):
    """A task before the dice."""

    profile: Profile
    house: HouseRules
    dms: tuple[DM, ...]
    checks: tuple[tuple[str, int], ...] = ()
    skills: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def _throws(self) -> odds.Counts:
        scores = tuple(value for _, value in self.checks)
        return _throws_with_checks(
            self.profile.percentile, self.profile.dice, self.house.critical_for(1), scores
        )

    @property
    def _need(self) -> int:
        return self.profile.tn - sum(dm.value for dm in self.dms)

    @property
    def margins(self) -> odds.Counts:
        return odds.added(self._throws, {-self._need: 1})

    @property
    def hasty(self) -> bool:
        return "hasty" in self.profile.qualifiers and not self.profile.percentile

    @property
    def chance(self) -> Fraction:
        return odds.at_least(self._throws, self._need)


@lru_cache(maxsize=256)
def _throws_with_checks(
    is_percentile: bool, dice: int, critical_from: int | None, scores: tuple[int, ...]
) -> odds.Counts:
    counts = odds.percentile_counts(critical_from) if is_percentile else odds.dice_counts(dice, 6)
    for score in scores:
        bonuses: Counter[int] = Counter()
        for total, ways in odds.dice_counts(2, 6).items():
            bonuses[check_dm(total, score)] += ways
        counts = odds.added(counts, bonuses)
    return counts


class Check(Value, frozen=True):
    characteristic: str
    value: int
    dice: Throw
    dm: int


class Result(Value, frozen=True):
    tn: int
    dice: Throw  # if uncertain, the last is the referee's
    total: int
    chance: float
    dms: tuple[DM, ...] = ()
    checks: tuple[Check, ...] = ()
    percentile: bool = False
    exceptional: bool = False
    mishap: bool = False
    told: Told | None = None
    exps_offered: int = 0
    time_dice: Throw = ()
    takes: int | None = None  # seconds

    @property
    def dm(self) -> int:
        return self.total - pips(self.dice)

    @property
    def margin(self) -> int:
        return self.total - self.tn

    @property
    def success(self) -> bool:
        return self.margin >= 0

    @property
    def chance_as_told(self) -> float:
        """That an uncertain roll succeeded, for one who has not seen the referee's die."""
        need = self.dice[-1].face - self.margin
        return min(max(7 - need, 0), 6) / 6


def check_dm(rolled: int, value: int) -> int:
    if rolled <= value - 10:
        return 2
    return 1 if rolled <= value else 0


def player_is_told(player_pips: int, need: int) -> Told:
    if player_pips + 1 >= need:
        return "certain success"
    return "certain failure" if player_pips + 6 < need else "uncertain"


def prepare(profile: Profile, sheet: Sheet | None, house: HouseRules) -> Setup:
    """Work out the DMs and checks. With no sheet there are no assets to count, only plain DMs."""
    if profile.percentile:
        return _percentile_setup(profile, sheet, house)
    haste = (DM(HASTY, "hasty"),) if "hasty" in profile.qualifiers else ()
    plain = Setup(profile, house, haste + profile.dms, warnings=profile.idle)
    if sheet is None:
        warning = "No sheet: skills and characteristics add nothing"
        return replace(plain, warnings=(*plain.warnings, warning)) if profile.assets else plain
    setups = [
        _with_assets(plain, assets, sheet)
        for assets in product(*(_contenders(choice, sheet) for choice in profile.assets))
    ]
    return setups[0] if len(setups) == 1 else max(setups, key=_favour)


def _percentile_setup(profile: Profile, sheet: Sheet | None, house: HouseRules) -> Setup:
    """Set up a DD task, whose assets are its field."""
    field = [name for choice in profile.assets for name in choice]
    dms, used = _dms_in_field(sheet, field) if sheet else ([], [])
    unused = [
        f"{name}: no effect on a DD task, without an interest or expertise in it"
        for name in field
        if not in_field(name, used)
    ]
    return Setup(profile, house, (*dms, *profile.dms), warnings=(*profile.idle, *unused))


def _dms_in_field(sheet: Sheet, field: list[str]) -> tuple[list[DM], list[str]]:
    """The DMs of competency and toys, and the subjects that the sheet can bring to bear."""
    toys = [toy for toy in toys_for(sheet.toys, field) if toy.field]
    dms = list(competency_terms(sheet, field, None)) or [DM(sheet.competency, "competency")]
    dms += [DM(toy.bonus, toy.name or "toy") for toy in toys]
    return dms, [*sheet.interests, *sheet.expertise, *(name for toy in toys for name in toy.field)]


def _favour(setup: Setup) -> tuple[Fraction, int]:
    return setup.chance, sum(dm.value for dm in setup.dms)


def _contenders(choice: tuple[str, ...], sheet: Sheet) -> list[str]:
    """The best skill and the best characteristic of an `A or B`; only the odds can choose between
    those two.
    """
    skills = [name for name in choice if name not in NAMES]
    checks = [name for name in choice if name in NAMES]
    best = []
    if skills:
        best.append(max(skills, key=lambda name: (sheet.skill_dm(name) or DM(-1)).value))
    if checks:
        best.append(max(checks, key=lambda name: sheet.characteristics.get(name, -1)))
    return best


def _with_assets(base: Setup, assets: tuple[str, ...], sheet: Sheet) -> Setup:
    skills = list({skill_key(name): name for name in assets if name not in NAMES}.values())
    listed = list(dict.fromkeys(name for name in assets if name in NAMES))
    scores = sheet.characteristics
    dms, warnings = _skill_dms(base, skills, sheet)
    return replace(
        base,
        dms=(*dms, *base.dms),
        checks=tuple((name, scores[name]) for name in listed if name in scores),
        skills=tuple(skills),
        warnings=(*_check_warnings(listed, scores), *warnings, *base.warnings),
    )


def _check_warnings(listed: list[str], scores: dict[str, int]) -> list[str]:
    warnings = [f"No {name} on the sheet: no check" for name in listed if name not in scores]
    if spent := [name for name, score in scores.items() if not score]:
        warnings.append(f"{' and '.join(spent)} {'is' if len(spent) == 1 else 'are'} at 0")
    return warnings


def _skill_dms(base: Setup, skills: list[str], sheet: Sheet) -> tuple[list[DM], list[str]]:
    """The DMs for the skills, and warnings of those that are lacking."""
    held = {name: dm for name in skills if (dm := sheet.skill_dm(name))}
    if skills and not held:
        return _unskilled_dms(base, skills, sheet.skill_dm(JACK_OF_ALL_TRADES))
    warnings = [f"Lacks {name}: it adds nothing" for name in skills if name not in held]
    return list(held.values()), warnings


def _unskilled_dms(base: Setup, skills: list[str], jack: DM | None) -> tuple[list[DM], list[str]]:
    lacking = f"no {' or '.join(skills)}"
    if "unskilled OK" in base.profile.qualifiers:
        return [DM(0, f"{lacking}, unskilled OK")], []
    if jack and base.house.jack_of_all_trades:
        return [DM(0, f"{lacking}, but {jack.label}")], []
    warnings = [f"Lacks {' and '.join(skills)}: {UNSKILLED}"]
    if jack:
        warnings.append(f"Has {jack.label}-{jack.value}, which the house rules give no effect")
    return [DM(UNSKILLED, lacking)], warnings


def resolve(
    setup: Setup, rng: Random, check_dice: Given = (), task_dice: Given = (), time_dice: Given = ()
) -> Result:
    profile = setup.profile
    result = _judged(_thrown(setup, rng, check_dice, task_dice), profile, setup.house)
    if profile.time is None:
        refuse_extra(0, time_dice, "A task with no time")
        return result
    dice = throw(rng, profile.time.dice, profile.time.sides, time_dice, what="This task's time")
    takes = profile.time.seconds(pips(dice), setup.house.month_days, hasty=setup.hasty)
    return replace(result, time_dice=dice, takes=takes)


def _thrown(setup: Setup, rng: Random, check_dice: Given, task_dice: Given) -> Result:
    profile, house = setup.profile, setup.house
    given, extra = in_pairs(check_dice, len(setup.checks))
    if extra:
        refuse_extra(len(check_dice) - len(extra), check_dice, "This task's characteristic check")
    if "uncertain" in profile.qualifiers and called_total(task_dice):
        raise Refusal(
            "An uncertain task needs its dice apart: the player's, then yours.", field="dice"
        )
    pairs = [throw(rng, 2, 6, pair) for pair in given]
    checks = tuple(
        Check(name, value, pair, check_dm(pips(pair), value))
        for (name, value), pair in zip(setup.checks, pairs, strict=True)
    )
    dm = sum(dm.value for dm in setup.dms) + sum(check.dm for check in checks)
    if profile.percentile:
        dice = percentile(rng, house.critical_for(1), task_dice)
    else:
        dice = throw(rng, profile.dice, 6, task_dice, what="This task")
    return Result(
        tn=profile.tn,
        dice=dice,
        total=pips(dice) + dm,
        chance=float(setup.chance),
        dms=setup.dms,
        checks=checks,
    )


def _judged(result: Result, profile: Profile, house: HouseRules) -> Result:
    """With what follows from the margin: EXPS, an exceptional result, a mishap, what is told."""
    if profile.percentile:
        offered = house.exps_per_dd * profile.tn if result.success else 0
        return replace(result, percentile=True, exps_offered=offered)
    exceptional = abs(result.margin) >= house.exceptional_margin
    risky = "safe" not in profile.qualifiers and (exceptional or "hazardous" in profile.qualifiers)
    told = None
    if "uncertain" in profile.qualifiers:
        told = player_is_told(pips(result.dice[:-1]), profile.tn - result.dm)
    return replace(result, exceptional=exceptional, mishap=risky and not result.success, told=told)


def contest_odds(first: Setup, second: Setup) -> tuple[Fraction, Fraction, Fraction]:
    """The chances that the first wins, that they tie, and that the second wins."""
    lead = odds.added(first.margins, {-margin: ways for margin, ways in second.margins.items()})
    wins, holds = odds.at_least(lead, 1), odds.at_least(lead, 0)
    return wins, holds - wins, 1 - holds


def contest_winner(first: Result, second: Result) -> int | None:
    """0 for the first, 1 for the second, None for a tie."""
    return None if first.margin == second.margin else int(second.margin > first.margin)
