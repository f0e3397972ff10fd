"""No form gives away a referee persona by default, and a command says when it does."""

import pytest

from tests.ui.playing import playing


@pytest.fixture
def vex(crew):
    crew("roster add 'Baron Vex' --npc")
    return crew


@pytest.mark.parametrize(
    "keys",
    [
        "rVex\r8+\r",
        "cVex\r8+\rMarek\r",
        "cMarek\r8+\rVex\r",
    ],
)
def test_every_roll_form_starts_secret(vex, keys):
    with playing(vex.folder) as press:
        press(keys)
    assert "Vex" in "".join(entry["text"] for entry in vex("log")[7:])
    assert "Vex" not in vex.text("log --players")


def test_the_referee_can_still_roll_a_contest_openly(vex):
    with playing(vex.folder) as press:
        press("cMarek\r8+\rVex")
        assert "Players will now learn of Baron Vex" in press("^x\r")
    assert "Vex" in vex.text("log --players")


def test_a_project_that_a_referee_persona_leads_starts_secret(vex):
    with playing(vex.folder) as press:
        assert "Doom       S" in press("3aDoom\r90{team}Vex \r")
        assert "Vex" not in vex.text("log --players")
        assert "learn of Baron Vex" in press("e^x\r")
        press("y")
    assert "led by Baron Vex" in vex.text("log --players")


def test_an_open_project_asks_before_it_names_a_stranger(vex):
    with playing(vex.folder) as press:
        assert "learn of Baron Vex" in press("3aDoom\r90{team}Mar Vex \r")
        press("\r")
        assert vex("project list") == []
        press("y")
        press("aGloom\r90{team}Mar Vex \r")
    assert [project["name"] for project in vex("--as Kim project list")] == ["Doom", "Gloom"]


@pytest.mark.parametrize(
    "line",
    [
        "roll Vex 8+",
        "contest Marek 8+ Vex",
        "party 8+ --who Vex",
        "project new Doom --dd 90 --leader Vex",
        "project edit Lens --add-member Vex",
    ],
)
def test_a_command_stays_public_and_warns_the_first_time(vex, line):
    vex("project new Lens --dd 90 --leader Marek")
    assert "learn of" not in vex.text("roll Vex 8+ --secret")
    assert "Players will now learn of Baron Vex" in vex.text(line)
    assert "Vex" in vex.text("log --players")
    assert "learn of" not in vex.text("roll Vex 8+")


def test_a_need_is_not_completed_to_a_secret_stock(drives):
    drives("stock add 'ore samples' 5 --secret")
    with playing(drives.folder) as press:
        press("3nore\r")
        assert "That stock is secret" in press("nore samples")
    assert "samples" not in drives.text("log --players")
    assert "Players will read ore samples" in drives.text("project need Drives 'ore samples'")
