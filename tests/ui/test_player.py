"""The player's app beside the referee's."""

import pytest

from acme_tui.ui.player import handlers
from acme_tui.ui.player.app import PlayerApp
from tests.support import AIR_RAFT
from tests.ui.playing import driving, playing


@pytest.mark.parametrize("size", [(80, 24), (40, 20)])
def test_every_key_works_and_enter_answers_a_call(demo, size):
    with driving(PlayerApp(demo.folder, "Lee"), size) as press:
        assert "Marek Dunn · played by Lee" in press("")
        before = demo.files()
        for command in [each for each in handlers.HANDLERS if each.key != "q"]:
            press.run(handlers.GO_TO[command.screen or "roster"])
            press.run(command)
            press.close_dialogs()
        press("uUzEOtTxs:e\r")
        assert demo.files() == before
        demo("call task Marek", AIR_RAFT)
        assert "chance 54%" in " ".join(press.wait_for("real dice").split())
        assert "real dice" not in press("\r")
        assert "I hide the gem" in press("mI hide the gem\tt\r")
    assert [(each["by"], each["secret"]) for each in demo("log")[-2:]] == [
        ("Lee", False),
        ("Lee", True),
    ]


def test_the_referee_calls_agrees_and_is_asked_before_undoing(demo):
    with playing(demo.folder) as press:
        assert "waiting for Lee" in press("rMarek\rTo mend it: 9+; Pilot^r")
        number = demo("call list")[0]["id"]
        press("mHalf a")
        demo(f"--as Lee call ask {number} Mechanical --reason 'It is a hinge'")
        assert "Half a note" in press(" note\r")
        press.wait_for('Lee asks for Mechanical: "It is a hinge"')
        press("K")
        demo(f"--as Lee call answer {number} --dice 6,6")
        press.wait_for("+1 Mechanical = 13")
        assert "The last action was Lee's" in press("u")
        press("u\r")
        assert demo("call list") == []
        assert "waiting for Lee" in press("uy")
        assert "Withdrew" in press("@D\x1b")


def test_the_referee_watches_the_teams_dice_come_in(demo):
    demo("remind Ship --remove")
    with playing(demo.folder) as press:
        assert "their d100" in press("T^r")
        for call in demo("call list")[:4]:
            demo(f"--as {call['player']} call answer {call['id']} --dice 10")
        press.wait_for("10 +47 = 57")
        assert "best 97 against DD 187" in press("\r50\r")


def test_a_player_is_shown_their_own_d100_and_told_of_a_blind_roll(drives):
    drives("roster edit Marek --player Lee")
    drives("advance 84d")
    drives("call project Drives")
    with driving(PlayerApp(drives.folder, "Lee")) as press:
        assert "Marek throws 30 +47 = 77 against 200" in press("r30\r")
        drives("call task Marek '8+; secret'")
        press.wait_for("enter roll")
        assert "Only the referee sees how it went" in press("\r")


def test_the_recap_opens_on_last_session_until_the_player_can_see_something_of_this_one(acme):
    acme("roster add Ysolde --player Kim")
    acme("session start")
    acme("note 'They fled Efate'")
    acme("session end")
    acme("session start")
    acme("note --secret 'They are followed'")
    with driving(PlayerApp(acme.folder, "Kim")) as press:
        press("C")
        assert "They fled Efate" in press.wait_for("Session 1: ").partition("Recap")[2]
        press.close_dialogs()
        press("mWe land\rC")
        assert "They fled Efate" not in press.wait_for("Session 2: ").partition("Recap")[2]
