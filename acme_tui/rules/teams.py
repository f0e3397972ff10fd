"""Research teams: who may join, what each adds, and the best one a roster can field."""

from collections.abc import Sequence
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.rules.house import HouseRules
from acme_tui.rules.odds import PERCENTILE_WAYS, percentile_misses
from acme_tui.rules.profile import DM
from acme_tui.rules.words import counted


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
    """The legal team with the best chance on the first roll.

    A team is legal when its highest Level is at least its size less one, and one more member never
    hurts unless it costs the criticals. So only two sizes can be best: the largest, and the largest
    that keeps criticals.
    """
    if not house.plays("exp"):  # Levels limit nothing, so anyone can lead everyone
        roster = [replace(member, level=len(roster)) for member in roster]
    largest = min(len(roster), max(member.level for member in roster) + 1)
    sizes = dict.fromkeys((largest, min(largest, house.critical_team_limit or largest)))
    teams = [_best_of_size(dd - lab, roster, size, house.critical_for(size)) for size in sizes]
    best = max(teams, key=lambda team: team_chance(dd, team, lab, house))
    return sorted(best, key=lambda member: (-member.level, -member.competency))


def _best_of_size(
    need: int, roster: Team, size: int, critical_from: int | None
) -> list[Researcher]:
    """Try each pair as the source of the team bonus.

    The other seats go to a leader, if needed, and the best toys.
    """
    if size == 1:
        return [max(roster, key=lambda member: member.competency + member.toys)]
    by_toys = sorted(
        roster, key=lambda member: (-member.toys, not member.manager, -member.competency)
    )
    leader = next(member for member in by_toys if member.level >= size - 1)
    best_toys = by_toys[:size]

    def misses(team: Team, bonus: int) -> int:
        return prod(percentile_misses(need - bonus - member.toys, critical_from) for member in team)

    best: list[Researcher] = []
    fewest = PERCENTILE_WAYS**size + 1
    contenders = _pair_contenders(roster, size)
    for place, first in enumerate(contenders):
        for second in contenders[place + 1 :]:
            bonus = first.competency + second.competency
            if misses(best_toys, bonus) >= fewest:
                break  # later pairs have no more bonus, and no team has better toys
            core = (
                [first, second]
                if max(first.level, second.level) >= size - 1
                else [first, second, leader]
            )
            seated = {member.id for member in core}
            team = (core + [member for member in best_toys if member.id not in seated])[:size]
            if (missed := misses(team, bonus)) < fewest:
                best, fewest = team, missed
    return best


def _pair_contenders(roster: Team, size: int) -> list[Researcher]:
    """By falling competency, without those whom two others match in competency, toys and fitness to
    lead.
    """
    kept: list[Researcher] = []
    for member in sorted(
        roster, key=lambda member: (-member.competency, -member.toys, -member.level)
    ):
        can_lead = member.level >= size - 1
        if (
            sum(
                other.toys >= member.toys and (other.level >= size - 1 or not can_lead)
                for other in kept
            )
            < 2
        ):
            kept.append(member)
    return kept
