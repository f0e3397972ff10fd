"""A secret project is hidden whole, and comes with its past when it is shown."""

import pytest

from acme_tui import Campaign, Refusal
from acme_tui.operations import PassTime
from acme_tui.service.live import LiveCampaign
from tests.support import Shell

HEIST = [
    "project new Heist --dd 100 --duration 8d --leader Marek --member Vex {flag}"
    " --gives-lab 'lair +5' --gives-stock 'gems +3'",
    "project need Heist credits --amount 40",
    "advance",
    "project roll Heist --dice 1,1 --reduction 2,2 --reason 7",
    "note 'By night' --project Heist",
    "advance",
    "project roll Heist --dice 98,98",
]


def campaign(folder, flag):
    acme = Shell.new(folder).with_crew()
    for line in ["roster add Vex --npc", "stock add credits 100", *HEIST]:
        acme(line.format(flag=flag))
    return acme


def known(acme):
    lines = ["project list", "roster list", "stock list", "lab list", "log --limit 0", "stats"]
    view = Campaign.open(acme.folder, "Kim").view()
    return [acme(f"--as Kim {line}") for line in lines], view.entries


@pytest.fixture
def heist(saves):
    return campaign(saves / "secret" / "game", "--secret")


def test_players_get_nothing_of_it_not_even_its_exps(heist):
    (projects, roster, stock, labs, log, _), _ = known(heist)
    assert (projects, labs) == ([], [])
    assert [(each["name"], each["amount"]) for each in stock] == [("credits", 100)]
    assert roster[1]["exps"] == 2_501  # a Level 3 mechanic's first
    assert heist.exps()["Marek"] == 2_501 + 42 * 100 // 2
    assert [entry["kind"] for entry in log[-2:]] == ["stock", "time"]
    assert all(entry["secret"] for entry in heist("log --project Heist"))


def test_shown_later_it_is_as_if_it_had_always_been_open(heist, saves):
    kim = LiveCampaign(heist.folder, player="Kim")
    hidden = known(heist)
    assert "Players now see Vex" in heist.text("project edit Heist --no-secret")
    assert known(heist) == known(campaign(saves / "open" / "game", ""))
    assert kim.poll()
    assert kim.view().entries == known(heist)[1]
    heist("project edit Heist --secret")
    assert known(heist) == hidden
    assert kim.poll()
    assert kim.view().entries == hidden[1]


def test_one_of_its_rolls_can_be_revealed_alone(heist):
    heist(f"reveal {heist('log --kind attempt')[0]['id']}")
    assert "DD 100→96" in heist.text("--as Kim log")
    assert heist("--as Kim project list") == []
    assert heist("--as Kim roster list")[1]["exps"] == 2_501 + 42 * 4 // 2


def test_an_open_project_that_waits_for_it_does_not_name_it(crew):
    crew("project new Doom --dd 100 --duration 8d --leader Pell --secret")
    crew("project new Flight --dd 100 --duration 8d --leader Marek --after Doom")
    crew("project new Wall --dd 100 --duration 8d --leader Ysolde")
    crew("project need Wall Doom")
    for done in ("roster list", "project declare Doom success"):
        crew(done)
        for line in ("log --full", "project list --json", "project show Wall", "export"):
            assert "Doom" not in crew.text(f"--as Kim {line}")


def test_its_roll_is_masked_and_its_team_is_never_called(crew):
    crew("project new Doom --dd 100 --duration 8d --leader Marek --secret")
    masked = LiveCampaign(crew.folder, masked=True)
    assert "something masked" in masked.perform(PassTime(time="9d")).warnings[0]
    with pytest.raises(Refusal) as refused:
        masked.perform(PassTime(time="1d"))
    assert "Doom" not in str(refused.value)
    assert "is secret" in crew.refuses("call project Doom")
