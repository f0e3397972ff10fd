from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from acme_tui.campaign.future.best_team import best_team
from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.saved.records import Member
from acme_tui.campaign.today.progress import Progress
from tests.campaign.future.boards import add_personas
from tests.ui.playing import playing


@pytest.fixture
def four(acme):
    acme("set month_days 30")
    acme("roster add Lea --level 2 --competency 20")
    acme("roster add Max --competency 15")
    acme("roster add Tia --competency 5")
    acme("roster add Pam --competency 4 --manager")
    return acme


def test_the_best_team_has_the_manager(four):
    best = four("project suggest --dd 150 --duration '12 months'")
    assert (best["leader"], best["members"]) == ("Lea", ["Max", "Pam"])
    assert best["mean_days"] == pytest.approx(428, rel=0.03)
    assert best["likely"]
    assert "Supposes" not in four.text("project suggest --dd 150 --duration '12 months'")
    assert set(four("project suggest --dd 150")) == {"leader", "members", "chance"}


def test_the_form_picks_it_too_and_leaves_out_the_villain(four):
    four("roster add Vex --level 9 --competency 90 --npc")
    with playing(four.folder) as press:
        press("3aCell{dd}150{duration}12 months^t\r")
    team = Progress(four.state, four.state.project("Cell")).personas
    assert [each.name for each in team] == ["Lea", "Max", "Pam"]


def test_a_toy_that_is_coming_counts(four):
    four("activity add Forge --takes 1d --who Tia --gives-toy 'probe +90'")
    assert "Tia" in four("project suggest --dd 150 --duration '12 months'")["members"]


@pytest.mark.parametrize("seed", range(8))
def test_no_legal_team_is_sooner(acme, seed):
    rng = Random(seed)
    add_personas(acme, rng, 6)
    acme(f"project new Cell --dd {rng.randint(60, 220)} --duration '30 weeks' --leader Ada")
    state = acme.state
    project = state.project("Cell")
    means = [
        forecast_of(Progress(state, replace(project, team=tuple(Member(m.id) for m in team))))
        for size in range(1, 5)
        for team in combinations(state.roster, size)
        if max(member.level for member in team) >= size - 1
    ]
    best = Progress(state, best_team(state, project))
    assert not best.faults
    assert forecast_of(best).dates.mean <= min(each.dates.mean for each in means) * 1.001
