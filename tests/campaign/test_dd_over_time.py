"""The steps of a project's chart, for the referee and for players."""

import pytest

from acme_tui import Campaign
from acme_tui.campaign.past.project_stories import story_by_date
from acme_tui.campaign.reports.summaries import dd_over_time
from acme_tui.rules.clock import DAY


@pytest.fixture
def lens(acme):
    """It has failed on day 14, from DD 200 to 197."""
    acme("roster add Ada --competency 10 --manager")
    acme("roster add Spy --npc")
    acme("project new Lens --dd 200 --duration 8w --leader Ada")
    acme("advance")
    acme("project roll Lens --dice 15 --reduction 3")
    return acme


def steps(acme, player=None):
    """Days from the start, and DDs."""
    view = Campaign.open(acme.folder, player).view()
    project = view.state.project("Lens")
    found = dd_over_time(view.state, project, story_by_date(view.history, project.id))
    return [((at - project.started_at) // DAY, dd) for at, dd in found]


@pytest.mark.parametrize("player", [None, "Kim"])
def test_an_edit_is_a_step_on_its_day(lens, player):
    lens("advance 2d")
    lens("project edit Lens --dd 150")
    lens("advance 3d")
    assert steps(lens, player) == [(0, 200), (14, 197), (16, 150)]


@pytest.mark.parametrize("player", [None, "Kim"])
def test_a_roll_with_a_referee_persona_is_a_step(lens, player):
    lens("project edit Lens --add-member Spy")
    lens("advance")
    lens("project roll Lens --dice 1,1 --reduction 2,4")
    lens("advance 1d")
    assert steps(lens, player) == [(0, 200), (14, 197), (28, 191)]


def test_a_hidden_roll_shows_only_as_todays_dd_or_the_next_rolls(lens):
    lens("hide", str(lens("log --kind attempt")[-1]["id"]))
    lens("advance 5d")
    assert steps(lens, "Kim") == [(0, 200), (19, 197)]
    lens("advance")
    lens("project roll Lens --dice 1 --reduction 4")
    assert steps(lens, "Kim") == [(0, 200), (28, 197), (28, 193)]
    assert steps(lens) == [(0, 200), (14, 197), (28, 193)]


@pytest.mark.parametrize("player", [None, "Kim"])
def test_a_corrected_dd_is_the_start(lens, player):
    lens("correct", str(lens("log --kind project")[0]["id"]), "--dd", "210")
    assert steps(lens, player) == [(0, 210), (14, 207)]
