"""Calls, and what a player may do and learn."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from acme_tui import Campaign, Refusal
from acme_tui.operations import MakeNote, RollDice
from acme_tui.operations.rolls.answers import AnswerCall
from tests.support import AIR_RAFT

PLAYERS = {"Ysolde": "Kim", "Marek": "Lee", "Tamsin": "Ade"}


@pytest.fixture
def table(drives):
    for persona, player in PLAYERS.items():
        drives(f"roster edit {persona} --player {player}")
    return drives


def test_a_call_is_answered_once_by_its_own_player(table):
    (call,) = table("call task Marek", AIR_RAFT)
    assert (call["who"], call["player"]) == ("Marek", "Lee")
    assert table("--as Kim call list") == []
    assert table("--as lee call list") == [call]
    assert "not waiting for you" in table.refuses(f"--as Kim call answer {call['id']}")
    roll = table(f"--as Lee call answer {call['id']} --check 3,4 --dice 4,2")
    assert (roll["total"], roll["success"]) == (8, False)
    assert "not waiting" in table.refuses(f"--as Lee call answer {call['id']}")
    assert {"Dice: 4+2 (typed)", "By Lee"} <= set(table("log")[-1]["details"])
    assert "Lee's action" in table("undo")["text"]
    assert table("call list") == [call]


def test_a_race_has_one_winner(table):
    (call,) = table("call task Marek 8+")

    def answer(player):
        try:
            return bool(Campaign.open(table.folder, player).do(AnswerCall(call=call["id"])))
        except Refusal:
            return False

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(answer, ["Lee", None] * 3)) == 1
    assert len(table("log --kind task")) == 1


def test_an_uncertain_task_tells_only_what_the_players_die_proves(table):
    (call,) = table("call task Marek '8+; uncertain'")
    assert "You throw 1 die" in table.refuses(f"--as Lee call answer {call['id']} --dice 4,6")
    roll = table(f"--as Lee call answer {call['id']} --dice 4")
    assert (roll["player_sees"], roll["dice"]) == ("uncertain", [4])
    assert [roll[key] for key in ("total", "margin", "success")] == [None] * 3
    assert table("--as Lee log")[-1]["results"] == []


def test_private_calls_and_notes_reach_one_player_and_blind_rolls_none(table):
    others = table.text("--as Kim log --full --limit 0")
    (private,) = table("call task Marek 'To pocket it: 6+' --private")
    (blind,) = table("call task Marek 'To sense it: 6+; secret'")
    assert table(f"--as Lee call answer {private['id']} --dice 6,6")["total"] == 12
    assert "blind" in table.refuses(f"--as Lee call answer {blind['id']} --dice 6,6")
    assert table(f"--as Lee call answer {blind['id']}")["dice"] == []
    assert table("--as Lee note 'I keep the gem' --secret")["id"] == 0
    own = table.text("--as Lee log")
    assert "pocket" in own
    assert "gem" in own
    assert "sense" not in own
    assert table.text("--as Kim log --full --limit 0") == others
    assert "pocket" not in table.text("log --players")


def test_a_player_asks_and_the_referee_decides(table):
    (call,) = table("call task Tamsin 'To mend it: 9+; Mechanical, Str'")
    assert "not on the sheet" in table.refuses(f"--as Ade call ask {call['id']} Pilot")
    table(f"--as Ade call ask {call['id']} 'grav, int, hasty'")
    assert "Only the referee" in table.refuses(f"--as Ade call agree {call['id']}")
    assert table(f"call refuse {call['id']}")["task"] == call["task"]
    table(f"--as Ade call ask {call['id']} 'grav, int, hasty'")
    assert table(f"call agree {call['id']}")["task"] == "To mend it: 9+; Gravitics, Int; hasty"
    table("set players_type_dice no")
    assert "tracker throws" in table.refuses(f"--as Ade call answer {call['id']} --dice 6,6")
    assert table(f"call withdraw {call['id']}")
    assert table("call list") == []


@pytest.mark.parametrize("finish", ["answers", "roll"])
def test_each_player_throws_their_own_d100(table, finish):
    assert "not due" in table.refuses("call project Drives")
    table("advance")
    calls = {each["who"]: each["id"] for each in table("call project Drives")}
    assert table(f"--as Lee call answer {calls['Marek']} --dice 99+3")["total"] == 149
    table(f"--as Kim call answer {calls['Ysolde']} --dice 10")
    assert [each["who"] for each in table("call list")] == ["Tamsin", "Brandt", "Pell"]
    if finish == "roll":
        table("project roll Drives --dice ?,?,20,30,40")
    else:
        table(f"call answer {calls['Brandt']} --dice 30")
        table(f"call answer {calls['Pell']} --dice 40")
        table(f"--as Ade call answer {calls['Tamsin']} --dice 20")
    (attempt,) = table("log --kind attempt")
    assert "best 149 of 200" in attempt["text"]
    assert table("call list") == []
    assert "Ysolde: 10 (typed) +57 (toys +10) = 67, by Kim" in attempt["details"]
    assert table("check")["ok"]


def test_a_call_lapses_with_its_roll_and_one_for_an_activity_counts(table):
    table("activity add Course --takes 84d --who Marek --task 8+ --gives-skill Pilot")
    table("advance")
    table("call project Drives")
    table("project pause Drives")
    assert table("call list") == []
    (call,) = table("call activity Course")
    table(f"--as Lee call answer {call['id']} --dice 6,6")
    assert table("activity list")[0]["state"] == "succeeded"


@pytest.mark.parametrize(
    "line",
    [
        "roll Marek 8+",
        "undo",
        "set",
        "backup",
        "check",
        "invite Kim",
        "task list",
        "remind Rent 1d",
        "roster ledger Marek",
        "export -o out.md",
        "new Other",
    ],
)
def test_other_commands_are_refused_to_a_player(table, line):
    assert "referee" in table.refuses(f"--as Kim {line}") or "-o" in line


def test_a_players_notes_and_rolls_are_limited(table):
    kim = Campaign.open(table.folder, "Kim")
    with pytest.raises(Refusal, match="limit is 1,000"):
        kim.do(MakeNote(text="x" * 1_001))
    with pytest.raises(Refusal, match="from 1 to 20"):
        kim.do(RollDice(roll="21d6"))
    for _ in range(20):
        kim.do(RollDice(roll="20d6"))
    with pytest.raises(Refusal, match="in a minute"):
        kim.do(MakeNote(text="again"))
    assert Campaign.open(table.folder, "Lee").do(RollDice(roll="1d6", dice="4")).total == 4


def test_a_search_for_a_players_name_finds_what_they_wrote_and_did(crew):
    crew("roster edit Pell --player Søren")
    crew("--as Søren note Hello")
    crew("--as Søren dice 2d6 loot --dice 1,2")
    crew("--as Søren note Hush --secret")
    crew("--as Kim note Other")

    def found(actor):
        return [each["text"] for each in crew(f"{actor} log --search søren")][1:]

    assert found("") == ["Hello", "2d6 for loot: 3 (1, 2)", "Hush"]
    assert found("--as Kim") == ["Hello", "2d6 for loot: 3 (1, 2)"]
