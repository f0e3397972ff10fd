"""One panel for a group's roll, at a table where Kim and Lee are connected."""

from unittest.mock import patch

import pytest

from acme_tui import Campaign
from acme_tui.campaign.past.history import Filter
from acme_tui.service.seats import Seats
from tests.ui.playing import playing, says

AMBUSH = "To spot the ambush: 8+; Pilot; unskilled OK"


@pytest.fixture
def table(crew):
    for persona, player in (("Ysolde", "Kim"), ("Tamsin", "Lee"), ("Marek", "Ade")):
        crew(f"roster edit {persona} --player {player}")
    with patch.object(Seats, "connected", return_value=["Kim", "Lee"]):
        yield crew


def row(shown, name):
    """Of the panel, whose sides are heavy."""
    rows = (each.strip("┃▸ ") for each in shown.splitlines() if each.startswith("┃"))
    return " ".join(next(each for each in rows if each.startswith(name)).split())


def call_of(table, player):
    return table(f"--as {player} call list")[0]["id"]


def answer(table, player, dice):
    table(f"--as {player} call answer {call_of(table, player)} --dice {dice}")


def dice_logged(table):
    history = Campaign.open(table.folder).view().history
    rolls = [entry.rolls[0] for entry in history.standing(Filter(kind="task"))]
    return {roll.who: [die.face for die in roll.result.dice] for roll in rolls}


def test_a_local_players_roll_costs_their_dice_and_one_key(table):
    with playing(table.folder) as press:
        shown = press(f"p{AMBUSH}^r53\r32\r66\r")
        assert row(shown, "Marek") == "Marek 5+3 +0 = 8 succeeds"
        assert row(shown, "Brandt") == "Brandt 3+2 +0 = 5 fails by 3"
        assert row(shown, "Ysolde") == "Ysolde waiting for Kim"
        answer(table, "Kim", "4,3")
        assert row(press.wait_for("4+3 +2 = 9"), "Ysolde").endswith("succeeds by 1")
    assert dice_logged(table) == {
        "Marek": [5, 3],
        "Brandt": [3, 2],
        "Pell": [6, 6],
        "Ysolde": [4, 3],
    }


def test_enter_never_takes_a_connected_players_roll(table):
    with playing(table.folder) as press:
        assert "The rest are connected" in press("p8+^r" + "\r" * 6 + "↑↑↑↑\r")
        assert [each["who"] for each in table("call list")] == ["Ysolde", "Tamsin"]
        press("?\r")
        assert [each["who"] for each in table("call list")] == ["Tamsin"]
        assert "go on" in press("A")
        assert table("call list") == []
        assert "waiting for Lee" in press("u")


def test_it_says_what_to_tell_each_and_can_be_left_and_come_back_to(table):
    with playing(table.folder) as press:
        shown = press("p7+; uncertain^r66\r")
        assert row(shown, "Marek").endswith("tell: certain success")
        assert "their die," in row(shown, "Brandt")
        assert "G waiting for Kim, Lee, Brandt, Pell" in press("\x1b")
        answer(table, "Kim", "3")
        press.wait_for("G waiting for Lee")
        assert "told: " in row(press("G"), "Ysolde")
        assert "tell: certain success" in press("A\rG")


def test_a_request_and_its_reason_show_in_the_row_and_are_answered_there(table):
    with playing(table.folder) as press:
        press(f"p{AMBUSH}^r4")
        table(f"--as Lee call ask {call_of(table, 'Lee')} Gravitics --reason 'I hear a hum'")
        shown = press.wait_for("who asks")
        assert (
            row(shown, "Tamsin") == 'Tamsin waiting for Lee, who asks for Gravitics: "I hear a hum"'
        )
        long = "There is a hum in the deck plates that only a grav unit would make"
        table(f"--as Lee call ask {call_of(table, 'Lee')} Gravitics --reason '{long}'")
        assert says(long, press.wait_for("deck"))
        press("K4\r")
        answer(table, "Lee", "3,3")
        assert "3+3 +2 = 8" in row(press.wait_for("3+3"), "Tamsin")
    assert dice_logged(table)["Marek"] == [4, 4]


def test_typed_dice_are_never_lost_or_given_to_another(table):
    with playing(table.folder) as press:
        assert "1 of 2 dice typed" in press("p8+^r4")
        assert "Not saved yet" in press("\x1b")
        assert "First press Enter" in press("←A")
        assert "cannot show 7" in press(",7\r")
        assert "[4,7" in press.text
        answer(table, "Ade", "1,2")
        press.wait_for("1+2 +0 = 3")
        assert "were not used" in press("\r")
    assert dice_logged(table) == {"Marek": [1, 2]}


def test_a_contest_between_a_connected_player_and_the_referee(table):
    with playing(table.folder) as press:
        shown = press("cYsolde\rTo race: 8+\r@Guard^r44\r")
        assert row(shown, "Guard") == "Guard 4+4 +0 = 8 margin +0"
        answer(table, "Kim", "5,4")
        assert row(press.wait_for("Ysolde wins"), "Ysolde") == "Ysolde 5+4 +0 = 9 margin +1 wins"


def test_free_dice_are_called_for_from_their_form(table):
    with playing(table.folder) as press:
        assert row(press("d2D x 10 winnings^r\r34\r"), "Marek") == "Marek 70 (3, 4)"
    assert table("--as Kim call list")[0]["task"] == "2d6x10 for winnings"


def test_a_teams_roll_ends_in_its_result_which_can_be_overridden(table):
    table.with_drives()
    with playing(table.folder) as press:
        press("T^r")
        answer(table, "Kim", "10")
        answer(table, "Lee", "20")
        assert "is a critical" in press("00\r")
        assert says("quartile 1 failed", press("^u30\r5\r6\r"))
        press("{drop}7\r")
    assert table("project show Drives")["dd"] == 193
    assert table("check")["ok"]


def test_the_mask_keeps_the_referees_die_a_first_throw_and_a_private_group(table):
    table("call contest Ysolde 8+ Marek")
    answer(table, "Kim", "6,5")
    with playing(table.folder) as press:
        assert "6+5" in press("G")
        assert row(press("\x1bzG"), "Ysolde") == "Ysolde has thrown"
        shown = press("\x1bp8+; uncertain^r42")
        assert "[••" in shown
        assert row(press("\r"), "Marek") == "Marek 4+? uncertain"
        assert "4+2" not in press.text
        table("call task party 'To hear the whisper: 8+' --private")
        press("\x1b")
        table("note Later")
        press.wait_for("Later")
        assert "whisper" not in press("G")


def test_a_groups_longest_time_is_offered(table):
    with playing(table.folder) as press:
        assert "It took 3 hours" in press("p8+; 3 hours^rA\r")
        assert "Time passes: 3 hours" in press(">")


def test_the_mask_shows_nothing_of_a_referee_personas_side(table):
    table("roster add Spy --npc --skills Recon-3")
    table("call contest Spy 'To kill her: 8+; Recon' Ysolde 'To slip away: 8+' --dice 6,5")
    with playing(table.folder) as press:
        shown = press("zG")
        assert "To slip away" in shown
        assert "Spy" not in shown
        assert "kill her" not in shown
        shown = press("21\r")
        assert "Spy wins" in shown
        assert "6+5" not in shown
        assert "Recon" not in shown


def test_the_next_players_dice_never_join_some_that_were_refused(table):
    with playing(table.folder) as press:
        assert "could be a total" in press("p8+; End^r11\r66\r")
        assert dice_logged(table) == {}
        press("\b,1\r")
    assert dice_logged(table) == {"Marek": [1, 1]}


def test_the_mask_can_be_put_on_with_the_panel_open(table):
    with playing(table.folder) as press:
        assert "4+2" in press("p8+; uncertain^r42\r5")
        shown = press("z")
        assert "MASKED" in shown
        assert "4+2" not in shown
        assert row(press("3\r"), "Brandt") == "Brandt 5+? uncertain"
        assert "5+3" in press("z")


def test_a_dropped_players_row_is_the_referees_to_fill(table):
    with playing(table.folder) as press:
        press("p8+^r\r\r\r")
        with patch.object(Seats, "connected", return_value=["Kim"]):
            press.wait_for("▸ Tamsin  [")
            press("44\r")
    assert dice_logged(table)["Tamsin"] == [4, 4]


def test_the_referee_is_told_in_the_panel_that_a_contest_will_name_a_stranger(table):
    table("roster add Spy --npc")
    with playing(table.folder) as press:
        assert "The result will name Spy" in press("cYsolde\r8+\rSpy^r")


def test_a_long_sum_keeps_its_total(table):
    table.with_drives()
    with playing(table.folder) as press:
        assert row(press("T^r100+40\r"), "Marek") == "Marek 100+40 +47 = 187 fails"
