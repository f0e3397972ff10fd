"""The model of the future, against real run-throughs and against the worked values."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acme_tui.campaign.future import promises
from acme_tui.campaign.future.forecasts import future_of, futures
from acme_tui.campaign.future.trials import runs
from acme_tui.campaign.future.trials.future import Future
from acme_tui.rules.clock import Duration
from acme_tui.rules.forecast import Prospect, Schedule
from acme_tui.rules.projects import next_duration, roll_points
from tests.campaign.future.boards import random_board, run_throughs

RUNS = 200


def disagreements(future, played):
    """The dates whose share of the run-throughs is over 3.5 standard errors from their odds."""
    found = []
    for project_id, waits in played.items():
        dates = future.dates[project_id]
        for finish, odds in ((dates.likely, 0.5), (dates.nine_in_ten, 0.9)):
            slack = 3.5 * (odds * (1 - odds) * (1 / len(waits) + 1 / 1_000)) ** 0.5
            before = sum(each < finish.wait for each in waits) / len(waits)
            by_then = sum(each <= finish.wait for each in waits) / len(waits)
            if not before - slack <= odds <= by_then + slack:
                found.append((project_id, odds, before, by_then))
    return found


@pytest.mark.parametrize("seed", range(6))
def test_its_dates_agree_with_real_run_throughs(acme, seed):
    random_board(acme, seed)
    if seed % 2:
        acme("advance 45d --through")
    assert disagreements(Future(acme.state), run_throughs(acme, RUNS)) == []


def test_that_comparison_fails_if_the_model_forgets_a_lab(acme, monkeypatch):
    played = run_throughs(random_board(acme, 0), RUNS)
    promised = promises.Promises.to
    monkeypatch.setattr(
        promises.Promises,
        "to",
        lambda self, work: [each for each in promised(self, work) if each.persona],
    )
    assert disagreements(Future(acme.state), played)


@settings(max_examples=40)
@given(
    st.integers(1, 40),
    st.sampled_from(["hour", "day", "week", "month", "year"]),
    st.integers(60, 300),
    st.booleans(),
)
def test_runs_shrink_as_the_rules_say(count, unit, dd, quartiles):
    duration = Duration(count, unit)
    waits = list(roll_points(duration, 30, quartiles))
    schedule = Schedule(tuple(waits), duration, dd, 30, 30, quartiles)
    found = runs.runs(Prospect(dd, (5, 5), None), schedule, np.arange(20))
    dds = [int(each) for each in found.dds[:, 7]]
    while len(waits) < len(dds) and duration.seconds(30) > 600:
        duration, dd = next_duration(duration, 30, dd, dds[len(waits)]), dds[len(waits)]
        if duration.seconds(30) >= 4:
            waits += [waits[-1] + point for point in roll_points(duration, 30, quartiles)]
    assert found.waits[: len(waits), 7].tolist() == waits[: len(dds)]


@pytest.fixture
def ada(acme):
    acme("roster add Ada --competency 10 --manager")
    acme("roster add Bo --competency 100")
    return acme


def test_the_worked_means_with_and_without_a_lab_to_come(ada):
    ada("project new Alone --dd 150 --duration '40 weeks' --leader Ada")
    ada("project new Garage --dd 1 --duration '1 week' --leader Bo --gives-lab 'garage +50'")
    ada("project new Now --dd 150 --duration '40 weeks' --leader Ada --lab garage")
    ada("project new Wait --dd 150 --duration '40 weeks' --leader Ada --lab garage --after Garage")
    alone, now, wait = (ada(f"project forecast {name}") for name in ("Alone", "Now", "Wait"))
    assert alone["mean_days"] == pytest.approx(1_180, rel=0.02)
    assert now["mean_days"] == pytest.approx(359, rel=0.02)
    assert wait["mean_days"] == pytest.approx(359 + 7, rel=0.02)
    assert now["assumes"] == []
    assert "Counts garage (+50) from 008-1105." in ada.text("project forecast Now")
    ada("advance 7d --through")
    assert ada("project forecast Now")["likely"] == now["likely"]


def test_a_need_waits_for_the_project_that_brings_the_stock(ada):
    ada("stock add ore 1")
    ada("project new Mine --dd 1 --duration '6 years' --leader Bo --gives-stock 'ore +5'")
    ada("project new Smelt --dd 1 --duration 2d --leader Bo")
    ada("project need Smelt ore --amount 5")
    found = ada("project forecast Smelt")
    assert (found["likely"], found["mean_days"]) == ("003-1111", 6 * 365 + 2)
    assert "Mine holds it up most." in ada.text("project forecast Smelt")
    assert ada("who")[1]["free_from"] == "003-1111"


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("project need Cell 'a permit'", "Supposes that Cell gets a permit today."),
        ("project pause Cell", "Supposes that Cell resumes today."),
        ("project need Cell ore --amount 9", "gets 9 ore today: nothing in sight brings enough."),
    ],
)
def test_it_says_what_it_supposed_anywhere_in_the_chain(ada, command, said):
    ada("stock add ore 1")
    ada("project new Cell --dd 1 --duration 10d --leader Bo")
    ada("project new Truck --dd 1 --duration 10d --leader Bo --after Cell")
    ada(command)
    found = ada("project forecast Truck")
    assert found["likely"] == "021-1105"
    assert [said in each for each in found["assumes"]] == [True]


def test_what_waits_for_an_abandoned_project_has_no_date(ada):
    ada("project new Mine --dd 1 --duration 10d --leader Bo")
    ada("project new Post --dd 1 --duration 10d --leader Bo --after Mine")
    ada("project abandon Mine")
    found = ada("project forecast Post")
    assert [found[key] for key in ("likely", "ninety_percent", "mean_days")] == [None] * 3
    assert found["assumes"] == ["No date: it waits for Mine, which is abandoned."]


def test_a_long_forecast_prints_only_its_telling_rolls(ada):
    ada("project new Moon --dd 666 --duration '1 week' --leader Ada")
    assert len(ada("project forecast Moon")["by_roll"]) > 200
    assert ada.text("project forecast Moon").count("Roll ") == 12


def test_each_link_of_a_long_chain_is_played_once(ada, monkeypatch):
    for link in range(30):
        after = f"--after L{link - 1}" * (link > 0)
        ada(f"project new L{link} --dd 1 --duration 1d --leader Bo {after}")
    played, play = [], runs.runs
    monkeypatch.setattr(
        "acme_tui.campaign.future.trials.same_dice.runs",
        lambda *terms: played.append(1) or play(*terms),
    )
    futures.forget()
    assert ada("who")[1]["free_from"] == "031-1105"
    assert len(played) == 30


def test_it_is_worked_out_again_only_if_it_could_differ(ada):
    ada("project new Cell --dd 120 --duration 10d --leader Ada")
    before = future_of(ada.state)
    for command in ("note Quiet", "stock add ore 5", "roll Bo 8+ --dice 3,4"):
        ada(command)
        assert future_of(ada.state) is before
    ada("roster edit Ada --competency 11")
    assert future_of(ada.state) is not before
