"""Time that stops for an overdraft and for a new Level."""

import pytest

from acme_tui.operations import PassTime
from acme_tui.service.live import LiveCampaign
from tests.ui.playing import playing


@pytest.fixture
def mortgage(acme):
    """The third payment, 84 days on, overdraws the ship."""
    acme("stock add credits 400")
    acme("remind Mortgage --every 28d --quiet --public --stock 'credits -150'")
    return acme


@pytest.fixture
def research(acme):
    """No roll can win. Each failure pays 100 EXPS or more, and Level 2 needs 2,001."""
    acme("set exps_per_dd 100")
    acme("roster add Ada --exps 1950")
    acme("project new Cure --dd 900 --duration 100d --leader Ada")
    return acme


@pytest.mark.parametrize("through", ["", "--through"])
def test_an_overdraft_stops_careful_time_once(mortgage, through):
    stopped = mortgage(f"advance 200d --careful {through}")
    assert (stopped["date"], stopped["seconds_left"]) == ("085-1105", 116 * 86_400)
    assert "credits went below zero, to -50, on 085-1105." in stopped["warnings"]
    assert mortgage(f"advance 116d --careful {through}")["date"] == "201-1105"


def test_without_care_an_overdraft_is_a_warning_even_if_it_is_made_good(mortgage):
    mortgage("remind Pay 90d --quiet --stock 'credits +9000'")
    passed = mortgage("advance 200d")
    assert passed["date"] == "201-1105"
    assert passed["warnings"] == ["credits went below zero, to -50, on 085-1105."]


@pytest.mark.parametrize(("care", "date"), [("--careful", "101-1105"), ("", "251-1105")])
def test_a_new_level_stops_careful_time_and_is_a_warning_either_way(research, care, date):
    passed = research(f"advance 250d --through {care}")
    assert passed["date"] == date
    assert "Ada is ready for Level 2." in passed["warnings"]


def test_a_level_from_the_roll_already_due_lets_no_time_pass(research):
    research("advance")
    assert research("advance 250d --through --careful")["date"] == "101-1105"
    assert research("project show Cure")["rolls_made"] == 1


def test_the_app_always_passes_time_carefully(mortgage):
    with playing(mortgage.folder) as press:
        shown = press("t200d\r")
    assert "085-1105" in shown.splitlines()[0]
    assert "credits went below zero" in shown


@pytest.mark.parametrize(("hidden", "told"), [(0, True), (-390, False)])
def test_the_mask_tells_only_of_an_overdraft_that_players_can_see(mortgage, hidden, told):
    mortgage(f"stock add credits {hidden} --secret")
    masked = LiveCampaign(mortgage.folder, masked=True)
    done = masked.perform(PassTime(time="200d", careful=True))
    assert any("below zero" in warning for warning in done.warnings) == told
