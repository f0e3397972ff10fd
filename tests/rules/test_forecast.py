from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from math import prod

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acme_tui.rules import forecast, teams
from acme_tui.rules.house import HouseRules

DRIVES = (57, 47, 47, 47, 47)


@pytest.mark.parametrize(
    ("critical_from", "expected"),
    [
        (99, [0.048531, 0.106076, 0.170710, 0.241254, 0.368734, 0.660070, 0.903131]),
        (None, [0, 0, 0, 0.003305, 0.119185, 0.520283, 0.862100]),
    ],
)
def test_worked_forecasts(critical_from, expected):
    by_roll = forecast.success_by_roll(forecast.Prospect(200, DRIVES, critical_from))
    assert by_roll[:7] == pytest.approx(expected, abs=5e-7)
    assert by_roll[-2] <= 0.999 < by_roll[-1]


@settings(max_examples=12)
@given(
    st.integers(1, 260),
    st.lists(st.integers(0, 60), min_size=1, max_size=8),
    st.sampled_from([None, 95, 99]),
)
def test_forecast_agrees_with_exact_fractions(dd, bonuses, critical_from):
    die = icepool.d100.map(
        lambda face: face + icepool.d100 if face >= (critical_from or 101) else face
    )
    drop = (len(bonuses) @ icepool.d4).clip(None, 20)
    alive = {dd: Fraction(1)}
    for found in forecast.success_by_roll(forecast.Prospect(dd, tuple(bonuses), critical_from))[
        :10
    ]:
        after = defaultdict(Fraction)
        for now, mass in alive.items():
            failing = mass * prod(die.probability("<", now - bonus) for bonus in bonuses)
            for size in drop:
                after[max(now - size, 1)] += failing * drop.probability(size)
        alive = after
        assert found == pytest.approx(float(1 - sum(alive.values())), abs=1e-12)


@pytest.mark.parametrize(
    ("dd", "critical_from", "said"),
    [
        (157, 99, ""),
        (158, 99, "only on a critical"),
        (258, 99, "impossible until DD 257"),
        (200, None, "impossible until DD 157"),
    ],
)
def test_outlook(dd, critical_from, said):
    assert forecast.outlook(forecast.Prospect(dd, DRIVES, critical_from)) == said


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.integers(1, 4), st.integers(0, 30), st.sampled_from([0, 0, 5, 10, 40])),
        min_size=1,
        max_size=7,
    ),
    st.integers(60, 280),
    st.sampled_from([None, 0, 1, 2, 3]),
)
def test_best_team_matches_brute_force(people, dd, limit):
    roster = [teams.Researcher(at, str(at), *person) for at, person in enumerate(people)]
    house = HouseRules(critical_team_limit=limit)
    legal = [
        team
        for size in range(1, len(roster) + 1)
        for team in combinations(roster, size)
        if size <= max(member.level for member in team) + 1
    ]
    found = teams.best_team(dd, roster, 0, house)
    assert not teams.team_faults(found, house)
    assert len(set(found)) == len(found)
    assert teams.team_chance(dd, found, 0, house) == max(
        teams.team_chance(dd, team, 0, house) for team in legal
    )
