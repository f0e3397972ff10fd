"""Nothing that was typed is dropped without a question."""

import pytest

from acme_tui.ui.player.app import PlayerApp
from tests.ui.playing import driving, playing

ASKED = "esc discard"


def test_keys_typed_ahead_of_the_question_do_nothing(crew):
    before = crew.files()
    with playing(crew.folder) as press:
        shown = press("aVera\x1b" + "rYsolde\rTo fly\t34\r" + "2↓mA note\r")
        assert ASKED in shown
        assert "Name" in shown
        press.paste("Pasted")
        assert crew.files() == before
        assert "Vera joins" in press("←\r")


def test_a_form_that_is_put_back_as_it_was_closes_at_once(crew):
    with playing(crew.folder) as press:
        assert "? help" in press("aV\b\x1b")


def test_a_roll_that_opens_secret_is_not_changed(acme):
    acme("roster add Spy --npc")
    with playing(acme.folder) as press:
        assert "yes" in press("r")
        assert "? help" in press("\x1b")


def test_the_question_can_be_asked_and_answered_by_mouse(crew):
    with playing(crew.folder) as press:
        press("mHalf a thought")
        assert "Half a thought" in press.click("Ysolde")
        assert ASKED in press.click("esc cancel")
        assert "enter save" in press.click("← back")
        press(", whole\x1b")
        assert "Half a thought, whole" in press.text
        assert "? help" in press.click(ASKED)


def test_ctrl_q_asks_for_a_form_that_is_under_another(crew):
    with playing(crew.folder) as press:
        assert "^q quit" in press("3aLens^g^q")
        assert "What it gives" in press("\x1b")
        assert "^q quit" in press("\x1b\x1b^q")
        assert press.app.return_code is None
        press("^q")
        assert press.app.return_code == 0


def test_a_player_is_asked_too(demo):
    with driving(PlayerApp(demo.folder, "Lee"), (40, 20)) as press:
        assert "Not saved yet.  esc discard" in press("mI hide the gem^c")


@pytest.mark.parametrize(
    "keys",
    [
        "3e^g{gives_lab}yard +10\r",
        "3e{team}=7\r",
        "3e^y",
        "p^o \r",
        "pTo spot it^t",
        "mHalf a thought^n",
        "T1 1 1 1 1\r^g5\r",
        "i{text}Jo Vane 777777^s",
        "6i{text}To land: 8+^s",
    ],
)
def test_what_came_from_another_form_is_asked_about(drives, keys):
    with playing(drives.folder) as press:
        press(keys)
        assert ASKED in press("\x1b")


def test_an_import_is_asked_about_once_it_has_been_worked_on(acme):
    with playing(acme.folder) as press:
        press.paste("Ada Voss 777777\nBo Lind 888888")
        assert "? help" in press("\x1b")
        press.paste("Ada Voss 777777\nBo Lind 888888")
        assert ASKED in press("e{level}4\r\x1b")


def test_typed_text_for_an_import_outlasts_a_paste_and_a_path(acme):
    with playing(acme.folder) as press:
        press("i{text}Jo Vane 777777\r")
        press.paste("Ada Voss 777777\nBo Lind 888888")
        assert "both a file and a text" in press("{file}party.csv\r")
        assert "Imported 3 personas" in press("^u\r\r")


@pytest.mark.parametrize("form", ["p8+{dice}66 21", "rMarek\r8+{dice}66", "T66"])
def test_a_call_asks_before_it_drops_typed_dice(crew, form):
    crew("activity add Course --takes 6w --who Pell --task 8+")
    with playing(crew.folder) as press:
        assert "Dice would be lost" in press(f"{form}^r")
        assert crew("call list") == []
        assert "66" in press("←")
        press("^r^r")
    assert crew("call list") != []


def test_only_the_best_asks_about_the_dice_and_keeps_the_roll_secret(crew):
    with playing(crew.folder) as press:
        assert "Dice would be lost" in press("p8+; Pilot{dice}66 21^x^t")
        press("^t\r")
    (entry,) = crew("log --kind task")
    assert (entry["personas"], entry["secret"]) == (["Ysolde"], True)


def test_uneven_shares_outlast_a_second_look(crew):
    before = crew.exps()
    with playing(crew.folder) as press:
        press("xMarek, Pell\r100^g{share2}5\r^g\x1b\r")
    assert [crew.exps()[name] - before[name] for name in ("Marek", "Pell")] == [100, 5]


def test_a_time_that_cannot_pass_yet_is_not_dropped_in_silence(drives):
    drives("advance")
    with playing(drives.folder) as press:
        assert "A roll is due first" in press("t3 weeks\r")
        assert "Roll Better Drives" in press("\r")


def test_dice_that_the_players_got_ahead_of_are_not_dropped_in_silence(drives):
    with playing(drives.folder) as press:
        press("T^r10")
        for call in drives("call list"):
            drives(f"call answer {call['id']} --dice 5")
        press.wait_for("DD 200→")
        assert "were not used" in press("\r")
        assert "? help" in press("\r")


@pytest.mark.parametrize(
    ("keys", "verb"), [("3nfuel\r", "given a need"), ("3Stwo months\r", "shortened")]
)
def test_a_form_typed_ahead_at_a_finished_project_runs_no_commands(drives, keys, verb):
    drives("project abandon Drives")
    before = drives.files()
    with playing(drives.folder) as press:
        assert f"cannot be {verb}" in press(keys)
    assert drives.files() == before
