"""A player cannot take a roll back, so nothing that reads may make one."""

import pytest

from acme_tui.ui.player.app import PlayerApp
from tests.ui.playing import driving

TASK = "To mend it: 8+"


@pytest.fixture
def table(crew):
    crew("roster edit Marek --player Lee")
    crew("page add Map --text 'Here be pirates' --public")
    return crew


@pytest.fixture
def press(table):
    with driving(PlayerApp(table.folder, "Lee")) as press:
        yield press


def call(table, press, task=TASK):
    table("call task Marek", task)
    press.wait_for("Marek, roll")


def is_waiting(table):
    return len(table("call list")) == 1


def test_enter_on_a_page_only_reads_and_space_rolls(table, press):
    press("6")
    call(table, press)
    assert "space roll" in press.text
    assert "enter read" in press.text
    assert "enter roll" not in press.text
    assert "┏━ Map" in press("\r")
    press("\r\r\r")
    assert is_waiting(table)
    press(" ")
    assert not is_waiting(table)


@pytest.mark.parametrize("key", ["\r", " "])
@pytest.mark.parametrize("screen", "123457")
def test_one_key_answers_on_every_other_screen(table, press, screen, key):
    call(table, press)
    assert "enter roll" in press(screen)
    press(key)
    assert not is_waiting(table)


@pytest.mark.parametrize("opened", ["?", "/Marek", "mA note"])
def test_one_enter_too_many_does_not_answer_a_call_that_came_meanwhile(table, press, opened):
    press(opened)
    table("call task Marek", TASK)
    press.app.campaign.poll()
    shown = press("\r")
    assert "space roll" in shown
    assert "enter roll" not in shown
    assert "enter roll" in press("\r")
    assert is_waiting(table)


def test_the_foot_offers_no_keys_while_a_search_has_them(table, press):
    call(table, press)
    assert "real dice" not in press("/")
    assert "enter roll  r real dice" in press("\x1b")


def test_a_double_click_on_a_row_does_not_answer(table, press):
    call(table, press)
    press.click("Tamsin", times=2)
    assert is_waiting(table)


def test_a_blind_call_neither_offers_nor_asks_for_real_dice(table, press):
    call(table, press, "8+; secret")
    assert "enter roll  a ask" in press.text
    shown = press("r")
    assert "This roll is blind" in shown
    assert "Answer the call" not in shown


def test_no_form_opens_that_could_only_be_refused(table, press):
    table("set players_type_dice no")
    call(table, press, "To defuse it: DD 42")
    assert "real dice" not in press.text
    assert "a ask" not in press.text
    assert "the tracker throws" in press("r")
    assert "no skill, characteristic or haste" in press("a")
    assert press.app.screen is press.app.frame


def test_a_reason_reaches_the_referee_and_stays_in_the_log(table, press):
    call(table, press, "To mend it: 9+; Pilot")
    assert "You asked for Gravitics" in press("aGrav\tIt is an air/raft\r")
    (asking,) = table("call list")
    assert asking["reason"] == "It is an air/raft"
    table(f"call agree {asking['id']}")
    assert len(table("log --search air/raft")) == 1
    assert table("call list")[0]["reason"] == ""


def test_a_player_sees_how_many_calls_wait_and_the_die_that_they_threw(table, press):
    call(table, press, "To listen: 8+; Gravitics; uncertain")
    table("call task Marek", TASK)
    press.wait_for("1 more call after this one")
    shown = press("r4\r")
    assert "Marek throws 4 +1, and needs 8 with the referee's die" in shown
    assert "more call" not in shown
    assert "4+?  uncertain" in press("2")


def test_the_last_of_a_team_sees_their_own_d100_beside_the_result(table, press):
    table("project new Lens --dd 90 --duration 1d --leader Marek")
    table("advance")
    table("call project Lens")
    press.wait_for("real dice")
    assert "Marek throws 30 +21 = 51 against 90" in press("r30\r")
