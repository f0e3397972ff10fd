import pytest

from acme_tui.ui.player.app import PlayerApp
from tests.ui.playing import driving, playing, says


@pytest.fixture
def party(acme):
    acme("roster add Lea --level 2 --competency 20 --player Ann")
    acme("roster add Max --competency 15")
    acme("roster add Pam --competency 4 --manager")
    acme("project new Cell --dd 150 --duration '12 months' --leader Lea")
    acme("project new Truck --dd 100 --duration '40 weeks' --leader Max --planned")
    return acme


def team(acme, name):
    return {acme.state.personas[each].name for each in acme.state.project(name).personas}


def test_the_board_shows_the_best_advice_and_enter_takes_it(party):
    saved = round(party("project advise Cell")[0]["days_saved"])
    with playing(party.folder) as press:
        assert says("Quicker: Pam joins Cell", press("3"))
        assert says(f"{saved / 365:.1f} years sooner", press.text)
        assert says("Pam joins Cell as manager", press("W"))
        assert "With project management" in press("o")
        press("\x1b\r")
        assert team(party, "Cell") == {"Lea", "Pam"}
        press("u")
    assert team(party, "Cell") == {"Lea"}


def test_keys_typed_ahead_plan_and_apply(party):
    planned = party("plan")
    with playing(party.folder) as press:
        press("3P\r\r")
    for each in planned["projects"]:
        assert team(party, each["name"]) == {each["leader"], *each["members"]}
    assert party("project forecast " + planned["projects"][-1]["name"])["assumes"] == []


def test_a_pinned_team_stays_while_the_rest_is_planned(party):
    with playing(party.folder) as press:
        assert says("kept: Max", press("3P↓t\r"))
        assert says("kept: Max", press("\r"))
        press("\r")
    assert (team(party, "Truck"), "Pam" in team(party, "Cell")) == ({"Max"}, True)


def test_an_unticked_project_is_left_alone(party):
    before = party.state.project("Truck")
    with playing(party.folder) as press:
        assert says("Tick a project", press("3Pa\r"))
        press(" \r\r")
    assert party.state.project("Truck") == before
    assert team(party, "Cell") == {"Lea", "Max", "Pam"}


@pytest.mark.parametrize("keys", ["W\r", "P\r\r"])
def test_players_read_and_cannot_apply(party, keys):
    party("roster add Vex --npc --level 5 --competency 50")
    party("project new Doom --dd 200 --duration 900d --leader Vex --member Pam --secret")
    before = party.state.projects
    with driving(PlayerApp(party.folder, "Ann")) as press:
        shown = press("3" + keys)
    assert says("Only the referee", shown)
    assert "Pam" in shown
    assert not any(secret in shown for secret in ("Vex", "Doom"))
    assert party.state.projects == before


def test_every_screen_has_the_models_date_and_counts_the_lab_to_come(acme):
    acme("roster add Ada --competency 10 --manager")
    acme("roster add Bo --competency 99")
    acme("project new Forge --dd 5 --duration 7d --leader Bo --gives-lab 'forge +50'")
    acme("project new Cell --dd 150 --duration '40 weeks' --leader Ada --lab forge")
    likely = acme("project forecast Cell")["likely"]
    with playing(acme.folder, (140, 40)) as press:
        assert says("Counts forge (+50) from 008-1105", press("3↓"))
        for screen in "347":
            assert likely in press(screen)


def test_a_hopeless_project_does_not_squash_the_others_dates(party):
    party("project new Moon --dd 900 --duration '60 months' --leader Pam")
    party("plan Cell Truck --apply")
    far = party("project forecast Moon")["likely"]
    with playing(party.folder, (140, 40)) as press:
        for screen in "47":
            assert far not in "".join(press(screen).splitlines()[:3])


def test_it_asks_before_a_plan_brings_players_a_new_name(party):
    party("roster add Vex --npc --level 5 --competency 50")
    with playing(party.folder) as press:
        assert says("Players will learn of Vex", press("3P↓↓ \r\r"))
        assert "Vex" not in party.text("--as Ann log")
        press("y")
    assert "Vex" in team(party, "Cell")


def test_a_plan_that_is_out_of_date_is_worked_out_again_and_not_applied(party):
    with playing(party.folder) as press:
        press("3P\r")
        party("roster edit Max --competency 60")
        before = party.state.projects
        press.app.campaign.poll()
        assert says("here is the plan again", press("\r"))
        assert party.state.projects == before
        assert says("Plan applied", press("\r"))


def test_downtime_is_offered_until_the_party_is_free(acme):
    acme("roster add Ada --competency 99")
    acme("roster add Vex --npc --competency 99")
    acme("project new Cell --dd 5 --duration 12d --leader Ada")
    acme("project new Doom --dd 5 --duration 900d --leader Vex --secret")
    with playing(acme.folder) as press:
        press("7P\r")
    assert acme.state.date() == "013-1105"


def test_the_form_says_what_it_supposes(party):
    with playing(party.folder) as press:
        assert "Supposes" not in press("3a{dd}90{duration}9d^t")
        assert says("Supposes that Truck starts today", press("{after}Truck"))
