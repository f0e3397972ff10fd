"""A game shows only its own things, in its own words."""

import re

import pytest

from acme_tui.rules.game_words import in_game_words
from acme_tui.rules.house import HouseRules
from acme_tui.ui.player.app import PlayerApp
from tests.ui.playing import driving, playing

EXPS_WORDS = re.compile(r"(?i:\b(?:personas?|d100|labs?|projects?|stocks?|exps|toys?)\b)|\bLevel\b")
TALL = (80, 90)  # so that every list shows whole
SCREENS_AND_FORMS = {
    "screens": ["1", "2", "4", "5", "6", "7"],
    "sheets": ["1a", "1e", "1w", "1i", "1S", "1j", "1$", "$a", "$g", "E"],
    "rolls": ["r", "r^u\t^u", "p", "c", "d", "2F", "2D", "2f", "m", "C"],
    "time": ["t", "4a", "7a", "7A", "7P", ",", "@", "I"],
    "guides": [":", "1?", "1?2", "1?3", "1?4", "7?2", "V", "rNobody\r8+\r"],
}


@pytest.fixture
def travellers(acme):
    acme("set game traveller")
    acme("roster add Ines --upp 777777 --skills Pilot-1 --player Kim")
    acme("roster add Broker --upp 555555 --npc")
    acme("stock add credits 500")
    acme("session start")
    acme("roll Ines 'To land: 8+; Pilot'")
    return acme


def strange_words(press, all_keys):
    found = {}
    for keys in all_keys:
        if words := [row.strip() for row in press(keys).splitlines() if EXPS_WORDS.search(row)]:
            found[keys] = words
        press.close_dialogs()
    return found


@pytest.mark.parametrize("part", SCREENS_AND_FORMS)
def test_a_traveller_referee_meets_no_word_of_exp(travellers, part):
    with playing(travellers.folder, TALL) as press:
        assert strange_words(press, SCREENS_AND_FORMS[part]) == {}


def test_nor_does_a_traveller_player(travellers):
    with driving(PlayerApp(travellers.folder, "Kim"), TALL) as press:
        assert strange_words(press, ["1", "4", "5", "7", "1?", "p", "1e", "$", "d", "m"]) == {}


def test_a_traveller_table_meets_characters_and_money_and_gear(travellers):
    with playing(travellers.folder) as press:
        assert "Add a character" in press("a")
        assert "Money and gear" in press("\x1b$")


def test_a_traveller_table_can_still_have_a_project(travellers):
    with playing(travellers.folder) as press:
        assert "3 Projects" not in press.text
        assert "Add a project" in press("3a")


def test_what_was_typed_is_quoted_as_typed():
    said = 'No persona matches "persona". Name two personas.'
    assert in_game_words(HouseRules(game="traveller"), said) == (
        'No character matches "persona". Name two characters.'
    )
    assert in_game_words(HouseRules(game="exp"), said) == said


def test_an_exp_referee_meets_no_word_of_traveller(acme):
    acme("set game exp")
    acme("roster add Lea --vocation mechanic")
    with playing(acme.folder, TALL) as press:
        for keys in ["1", "e", "r", "r\r^u", "c", "p", "7a", "?4", ",", ":"]:
            assert not re.search(r"UPP|Check  |[Pp]ilot|\bTN\b|[Ww]ound", press(keys)), keys
            press.close_dialogs()
