"""Research teams: who may join, what each adds, and the best ones a roster can field."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from math import prod
from operator import ge
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.rules.house import HouseRules
from acme_tui.rules.odds import PERCENTILE_WAYS, percentile_misses
from acme_tui.rules.profile import DM
from acme_tui.rules.words import counted

T = TypeVar("T")
# The most competent and the best equipped. It takes a made-up roster to have more in between.
_CONTENDERS_AT_EACH_END = 12


class Researcher(Struct, frozen=True):
    id: int
    name: str
    level: int
    competency: int
    toys: int = 0
    manager: bool = False
    terms: tuple[DM, ...] = ()  # of the competency, if it was worked out


Team = Sequence[Researcher]  # the leader first


def team_faults(team: Team, house: HouseRules) -> list[str]:
    if not house.plays("exp"):
        return []
    leader, *members = team
    faults = [
        f"{member.name} (Level {member.level}) outranks the leader, {leader.name} (Level "
        f"{leader.level})."
        for member in members
        if member.level > leader.level
    ]
    if len(members) > leader.level:
        most = counted(leader.level, "member")
        faults.append(f"{leader.name} (Level {leader.level}) can lead {most}, not {len(members)}.")
    return faults


def team_bonus(team: Team) -> int:
    return sum(sorted(member.competency for member in team)[-2:])


def bonuses(team: Team, lab: int) -> list[int]:
    shared = team_bonus(team) + lab
    return [shared + member.toys for member in team]


def roll_chance(dd: int, member_bonuses: Sequence[int], critical_from: int | None) -> float:
    """That at least one total reaches the DD. Whole numbers until the last division, so 0 and 1 are
    exact.
    """
    ways: int = PERCENTILE_WAYS ** len(member_bonuses)
    return (
        ways - prod(percentile_misses(dd - bonus, critical_from) for bonus in member_bonuses)
    ) / ways


def team_chance(dd: int, team: Team, lab: int, house: HouseRules) -> float:
    return roll_chance(dd, bonuses(team, lab), house.critical_for(len(team)))


def best_team(dd: int, roster: Team, lab: int, house: HouseRules) -> list[Researcher]:
    """The legal team with the best chance on the first roll."""
    return max(strong_teams(roster, house), key=lambda team: team_chance(dd, team, lab, house))


def strong_teams(roster: Team, house: HouseRules) -> list[list[Researcher]]:
    """The legal teams that no other matches both in every bonus and in having a manager.

    A team is legal when its highest Level is at least its size less one, and one more member never
    hurts unless it costs the criticals. So only two sizes can be best: the largest, and the largest
    that keeps criticals.
    """
    if not house.plays("exp"):  # Levels limit nothing, so anyone can lead everyone
        roster = [replace(member, level=len(roster)) for member in roster]
    largest = min(len(roster), max(member.level for member in roster) + 1)
    sizes = dict.fromkeys((largest, min(largest, house.critical_team_limit or largest)))
    return [
        sorted(team, key=lambda member: (-member.level, -member.competency))
        for size in sizes
        for team in _unmatched(_teams_of_size(roster, size), _strengths, by=1)
    ]


def _strengths(team: Team) -> tuple[int, ...]:
    return *sorted(bonuses(team, 0), reverse=True), any(member.manager for member in team)


def _teams_of_size(roster: Team, size: int) -> Iterator[list[Researcher]]:
    """Each pair that may be the best source of the team bonus, with a leader and a manager if it
    lacks them. The other seats go to the best toys.
    """

    def can_lead(member: Researcher) -> bool:
        return member.level >= size - 1

    def merits(member: Researcher) -> tuple[int, ...]:
        own_bonus = member.competency + member.toys
        return member.competency, own_bonus, can_lead(member), member.manager

    by_toys = sorted(roster, key=lambda each: (-each.toys, not each.manager, -each.competency))
    best_equipped = {member.id: member for member in by_toys[:size]}
    leaders = list(filter(can_lead, by_toys))
    managers = [member for member in by_toys if member.manager]
    both = list(filter(can_lead, managers))
    additions = [[], leaders[:1], managers[:1], both[:1], leaders[:1] + managers[:1]]
    contenders = _unmatched(roster, merits, by=2)
    del contenders[_CONTENDERS_AT_EACH_END:-_CONTENDERS_AT_EACH_END]
    for pair in combinations(contenders, min(size, 2)):
        for added in additions:
            core = {member.id: member for member in (*pair, *added)}
            if len(core) <= size and any(map(can_lead, core.values())):
                yield list((core | best_equipped).values())[:size]


def _unmatched(items: Iterable[T], merits: Callable[[T], tuple[int, ...]], *, by: int) -> list[T]:
    """Without those that so many others match in every merit."""
    kept: list[tuple[tuple[int, ...], T]] = []
    for item in sorted(items, key=merits, reverse=True):
        own = merits(item)
        if sum(all(map(ge, other, own)) for other, _ in kept) < by:
            kept.append((own, item))
    return [item for _, item in kept]
