"""A field is left, and saved, as it shows: with its completion."""

import pytest

from tests.ui.playing import playing


@pytest.fixture
def stocked(drives):
    drives("stock add lanthanum 1")
    return drives


@pytest.fixture
def kept(crew):
    crew("task add 'To engage the jump drive: 10+; Pilot'")
    return crew


def needs(acme):
    return [(need.text, need.amount) for need in acme.state.project("Drives").needs]


def test_tab_takes_the_completion_and_moves_on(stocked):
    with playing(stocked.folder) as press:
        press("3nlanth\t5\r")
    assert needs(stocked) == [("lanthanum", 5)]


def test_enter_saves_the_completion(crew):
    crew("task add 'To land: 8+' --tag Efate")
    with playing(crew.folder) as press:
        press("6aTo dock: 6+\tEf\r")
    assert crew.state.tasks
    assert {each.tags for each in crew.state.tasks.values()} == {("Efate",)}


def test_delete_declines_the_completion_and_an_untouched_field_has_none(crew):
    crew("task add 'To land: 8+' --tag Efate")
    with playing(crew.folder) as press:
        assert "del as typed" in press("6aTo dock: 6+\tEf")
        assert "Efate" not in press("⌦").partition("Keep a task")[2]
        press("\re\t\t\r")
    assert {each.tags for each in crew.state.tasks.values()} == {("Efate",), ("Ef",)}


def test_the_right_arrow_completes_and_stays(crew):
    with playing(crew.folder) as press:
        press("e{skills}Stew→-1\r")
    assert crew("roster list")[0]["skills"] == {"Pilot": 2, "Steward": 1}


def test_a_click_on_another_field_takes_the_completion(stocked):
    with playing(stocked.folder) as press:
        press("3nlanth")
        assert "It needs  lanthanum" in press.click("a date")


def test_real_dice_follow_a_kept_tasks_completion(kept):
    with playing(kept.folder) as press:
        assert "enter roll  tab to Dice" in press("rYsolde\rengage")
        press("\t3,4\r")
    result = kept("log")[-1]["results"][0]
    assert (result["tn"], result["total"]) == (10, 3 + 4 + 2)


def test_a_call_is_for_the_kept_task_that_is_showing(kept):
    with playing(kept.folder) as press:
        press("rYso\rengage^r")
    assert kept("call list")[0]["task"] == "To engage the jump drive: 10+; Pilot"


def test_the_label_of_a_dm_is_not_taken_for_a_skill(crew):
    with playing(crew.folder) as press:
        press("rYsolde\rTo land: 8+; -1 ste\r")
    assert "Steward" not in crew.text("log --full")


@pytest.mark.parametrize("there_and_back", ["↑↓", "↓↑"])
def test_a_look_at_earlier_tasks_keeps_what_was_typed(kept, there_and_back):
    with playing(kept.folder) as press:
        press(f"rMarek\rpatch the hull{there_and_back}\r")
    assert kept("log")[-1]["text"].startswith("Marek: patch the hull")
