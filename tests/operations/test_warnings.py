"""Many warnings of one kind are one line, with short names; and a new lab may have no bonus."""

import pytest

from acme_tui import Campaign
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.rolls.calls import CallDice
from acme_tui.service.live import LiveCampaign


@pytest.fixture
def ranks(acme):
    for name in ("Captain Lea Voss", "Dr Max Orr", "Pam Ito", "Lieutenant Tia Ng"):
        acme("roster add --level 9 --upp 777777", name)
    acme("project new 'Fusion Cell' --dd 90 --duration 9d --leader Lea --member Max --member Pam")
    acme("project new 'Lift Fan' --dd 90 --duration 9d --leader Tia")
    return acme


ALSO_ON = "Lea, Max and Pam are also on Fusion Cell; Tia is on Lift Fan."


def preview_of(acme, **terms):
    truck = AddProject(name="Truck", dd="90", leader="Lea", **terms)
    return Campaign.open(acme.folder).preview(truck)


def test_a_busy_team_is_one_line(ranks):
    assert preview_of(ranks, members="Tia, Max, Pam").warnings == (ALSO_ON,)
    assert ranks("activity add Drill --takes 3d --who party")["warnings"] == [ALSO_ON]


def test_those_who_share_a_warning_are_named_together(ranks):
    assert "Lea, Max, Pam and Tia have no player, so" in ranks.text("call dice party 2D")
    assert "Lea, Max, Pam and Tia: Lacks Pilot: -5" in ranks.text("party '8+; Pilot'")
    assert ranks("contest Lea '8+; Pilot' Max")["warnings"] == ["Lea and Max: Lacks Pilot: -5"]


def test_the_projects_that_lose_a_lab_are_one_line(ranks):
    ranks("lab add garage 10")
    for project in ("Cell", "Fan"):
        ranks(f"project edit {project} --lab garage")
    said = "Fusion Cell and Lift Fan no longer get its +10."
    assert ranks("lab remove garage")["warnings"] == [said]


def test_a_refusal_uses_the_short_name_and_json_the_full_one(ranks):
    assert ranks.refuses("roster level-up Lea").startswith("Lea has ")
    assert ranks("roll Lea 8+")["who"] == "Captain Lea Voss"


def test_a_short_name_tells_nothing_of_a_referee_persona(ranks):
    """With another Lea on the roster, the referee's short name for her is `Lea Voss`."""
    ranks("roster add 'Lea Unseen' --npc")
    said = LiveCampaign(ranks.folder, masked=True).perform(CallDice(who=("Lea",), roll="2D"))
    assert "Lea has no player" in str(said)


def test_a_new_lab_with_no_bonus_is_plus_nothing_and_says_so(ranks):
    said = "office is a new lab, of +0. For a bonus, write office +10."
    assert said in preview_of(ranks, lab="office").warnings
    assert ranks("project edit Fan --gives-lab office")["warnings"] == [said]
    assert said in ranks("activity add Build --takes 1d --gives-lab office")["warnings"]
    assert ranks("lab add shed") == {"name": "shed", "bonus": 0}
    assert "warnings" not in ranks("project edit Cell --lab 'shed, yard +0'")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("project edit Fan --lab garrage", "Did you mean garage?"),
        ("project edit Fan --gives-lab 'shed +5, garge'", "Did you mean garage?"),
        ("project edit Fan --gives-lab garage", "Give a bonus"),
        ("lab add garge", "Did you mean garage?"),
        ("lab add garage", "Edit it"),
    ],
)
def test_a_slip_for_a_kept_lab_is_not_a_new_one(ranks, line, cause):
    ranks("lab add garage 10")
    assert cause in ranks.refuses(line)
