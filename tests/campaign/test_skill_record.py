"""A persona's record by skill. 2D makes 6 or more 26 times in 36, and 8 or more 15 times."""

import pytest

from acme_tui.ui.player.app import PlayerApp
from tests.ui.playing import driving, playing


@pytest.fixture
def rolled(crew):
    for line in (
        "roster edit Ysolde --player Kim",
        "session start",
        "roll Ysolde 'To land: 8+; Pilot' --dice 3,3",
        "roll Ysolde 'To jump: 8+' --dice 3,3",
        "session end",
        "session start",
        "roll Ysolde 'To dock: 8+; pilot' --dice 2,3",
        "contest Marek 'To race: 8+; Gravitics' Ysolde '8+; Gravitics or Pilot'"
        " --dice 3,3 --their-dice 4,4",
        "roll Ysolde 'To dive: 8+; Pilot; uncertain' --dice 4,4",
        "roll Ysolde 'To hide: 8+; Pilot' --dice 6,6 --secret",
        "roll Ysolde 'To slip: 8+; Pilot' --dice 1,2",
        "undo",
    ):
        crew(line)
    return crew


def record(rolled, flags=""):
    skills = rolled(f"stats Ysolde {flags}")["skills"]
    return {
        each["skill"]: (each["rolls"], each["successes"], round(each["expected"] * 36))
        for each in skills
    }


def test_rolls_wins_and_expected_wins_for_the_campaign_or_a_session(rolled):
    assert record(rolled) == {"Pilot": (5, 4, 5 * 26), None: (1, 0, 15)}
    assert record(rolled, "--session 1") == {"Pilot": (1, 1, 26), None: (1, 0, 15)}
    assert rolled("stats Ysolde --session 2")["tasks"]["rolls"] == 4
    assert "no session 3" in rolled.refuses("stats Ysolde --session 3")


def test_players_count_only_the_rolls_whose_result_they_know(rolled):
    assert record(rolled, "--players")["Pilot"] == (3, 2, 3 * 26)


def tasks_listed(press):
    return [row.text.split(": ")[1] for row in press.app.screen.rows.items]


def test_each_skill_leads_to_just_its_rows(rolled):
    with playing(rolled.folder) as press:
        assert "the whole campaign" in press("S")
        assert "rolled with Pilot" in press("\r")
        assert tasks_listed(press) == ["To hide", "To dive", "To race", "To dock", "To land"]
        assert "session 1" in press("5↓\r←←")
        press("↓\r")
        assert tasks_listed(press) == ["To jump"]
    with driving(PlayerApp(rolled.folder, "Kim")) as press:
        press("1S\r")
        assert tasks_listed(press) == ["To race", "To dock", "To land"]
