from pathlib import Path

from tests.support import AIR_RAFT
from tests.ui.playing import playing


def last(acme):
    return acme("log")[-1]


def test_from_a_fresh_install_to_the_first_roll(saves):
    with playing(None) as press:
        assert "New campaign" in press.text
        assert "a add a persona" in press("nOur Game\r")
        assert "Gravitics-1" in press("aMarek{upp}688894{skills}Gravitics-1\r")
        assert "Chance 54%" in press(f"r\r{AIR_RAFT}")
        assert "Marek: FAILURE BY 1" in press("{dice}4,2{check}3,4\r")
    assert (saves / "Our Game" / "campaign.json").exists()


def test_an_uncertain_task_gives_the_line_to_read_aloud(crew):
    with playing(crew.folder) as press:
        assert "Tell Marek: UNCERTAIN (secret: 4+2 +1 Gravitics +1 Int = 8" in press(
            f"rmar\r{AIR_RAFT}; uncertain{{dice}}42{{check}}34\r"
        )
        assert "player 4 (typed), referee 2 (typed)" in press("2")


def test_repeating_takes_at_most_three_keys(crew):
    crew("roll Marek", AIR_RAFT)
    with playing(crew.folder) as press:
        for keys, who in (
            ("r\r\r", "Marek"),
            (".\r", "Marek"),
            (".↓\r", "Tamsin"),
            (".ys\r", "Ysolde"),
            ("2↓\r\r", "Tamsin"),
        ):
            press(keys)
            assert last(crew)["text"].startswith(f"{who}: To repair the air/raft")
    assert len(crew("log --kind task")) == 6


def test_a_near_miss_is_offered_and_a_missing_skill_is_plain(crew):
    with playing(crew.folder) as press:
        assert "Did you mean Gravitics?" in press("rMarek{task}8+; Gravatics")
        assert "Changed Gravatics to Gravitics" in press("\r")
        press("\r")
        assert "+1 Gravitics" in last(crew)["details"][-1]
        assert "Lacks Pilot: -5" in press("r\r8+ pil\t")


def test_bad_input_keeps_the_form_as_typed(crew):
    with playing(crew.folder) as press:
        shown = press("rMarek{task}To jump [/]{dice}7,1\r")
        assert "cannot show 7" in shown
        assert "To jump [/]" in shown
        assert last(crew)["kind"] == "persona"
        assert "To jump [/]" in press("\b6\r")


def test_best_placed_the_party_a_contest_and_free_dice(crew):
    with playing(crew.folder) as press:
        assert "best placed: Tamsin 73%" in press(f"rMarek\r{AIR_RAFT}")
        press("^t^s\r")
        assert last(crew)["personas"] == ["Tamsin"]
        assert "The party rolls" in press("p\r")
        assert len(crew("log --kind task")) == 6
        assert "wins 44% · tie 11% · Pell wins 44%" in press("\rcMarek\rTo race\rPell")
        assert "Marek wins" in press("{dice}6,6{their_dice}1,1\r")
        assert "D66 for loot: 35" in press("dD66 loot{dice}3,5\r")


def test_the_library(crew):
    Path("tasks.txt").write_text(f"{AIR_RAFT}\n")
    with playing(crew.folder) as press:
        assert AIR_RAFT in press("bitasks.txt\r\r")
        assert "To land: 6+; Pilot" in press("aTo land: 6+; Pilot\r")
        press("\r\r")
        assert last(crew)["text"].startswith("Ysolde: To land")
        assert "Chance 54%" in press("rMarek\rrepair the a\t")


def test_a_won_exp_task_offers_its_exps(crew):
    with playing(crew.folder) as press:
        assert "offers 1,764 EXPS" in press("rPell\rTo defuse: DD 42{dice}50\r")
        press("x\r")
    assert crew.exps()["Pell"] == 24_001 + 1_764


def test_by_mouse(demo):
    with playing(demo.folder) as press:
        assert "played by Lee" in press.click("Marek Dunn")
        assert "Roll a task" in press.click("Tamsin Rook", times=2)
        press.click("enter roll")
        assert last(demo)["personas"] == ["Tamsin Rook"]
        assert "When it will succeed" in press.click("Projects")
        assert "Help" in press.click("? help")


def test_the_news_says_what_must_not_be_read_aloud(crew):
    with playing(crew.folder) as press:
        assert "Secret: Marek: SUCCESS" in press("rMarek\r2+{dice}1,2{secret}y\r")
        shown = press("cMarek\rTo bluff: 8+; uncertain\rPell{dice}6,6{their_dice}1,1\r")
        assert "Tell the players: UNCERTAIN (secret: Marek against Pell" in shown
        assert "Undid the last action" in press("zu")


def test_a_total_typed_for_dice_is_pointed_out(crew):
    with playing(crew.folder) as press:
        assert "1 of 2 dice typed" in press("rMarek\rTo jump{dice}5")
        assert "their total as =9" in press("\b9\r")


def test_up_goes_back_through_earlier_tasks(crew):
    for task in ("To crawl", "To walk", "To run"):
        crew("roll Marek", task)
    with playing(crew.folder) as press:
        press("r\r↑\r")
    assert last(crew)["text"].startswith("Marek: To walk")


def test_the_app_asks_before_rolling_a_doubtful_line_as_a_plain_8(crew):
    with playing(crew.folder) as press:
        assert "plain 8+" in press("rMarek\rQuick Repair (24)\r")
        assert crew("log --kind task") == []
        assert "vs 8+" in press("\r")


def test_ctrl_u_clears_a_field_wherever_an_error_left_the_cursor(crew):
    with playing(crew.folder) as press:
        assert "cannot show 7" in press("rYsolde\r8+ pilot{dice}7,2\r")
        assert "3+4 +2" in press("^u34\r")
