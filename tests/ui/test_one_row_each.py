"""The log shows one row for one thing, and loses nothing by it."""

import pytest

from acme_tui.ui.player.app import PlayerApp
from tests.ui.playing import driving, playing


@pytest.fixture
def table(crew):
    crew("roster edit Marek --player Lee")
    crew("roster edit Ysolde --player Kim")
    return crew


def listed(press):
    """The rows above the five that made the party, without the frame."""
    rows = press("2").splitlines()[3:]
    texts = [" ".join(row.strip("│┃▸ ").split()) for row in rows]
    return texts[: next(at for at, text in enumerate(texts) if "player none" in text)]


def jump(table, *, stops=2):
    for day in range(1, stops + 1):
        table(f"remind Watch{day} {day}d --public")
    table("advance '7d jump to Efate'")
    for day in range(1, stops + 1):
        table(f"advance {7 - day}d")
    return table.last_id


def test_a_call_its_request_and_its_answer_are_the_roll(table):
    number = table("call task Marek 'To mend it: 9+; Pilot'")[0]["id"]
    table(f"--as Lee call ask {number} Gravitics")
    table(f"call refuse {number}")
    with playing(table.folder) as press:
        assert len(listed(press)) == 1
        table(f"--as Lee call answer {number} --dice 6,6")
        shown = press.wait_for("vs  9+")
        assert listed(press) == ["001-1105 Marek mend it 6+6 -5 = 7 vs 9+ fails by 2"]
        assert "Called on Marek" in shown
        assert "Refused for Marek" in press("\t⇟")
        assert "mend it  " in press("/refused gravitics\r")
        assert len(press.app.frame.rows.items) == 1
    assert [each["kind"] for each in table("log --limit 4")] == ["call", "call", "call", "task"]


def test_an_undone_answer_brings_the_call_back_and_a_void_one_does_not(table):
    number = table("call task Marek 8+")[0]["id"]
    table(f"call answer {number}")
    with playing(table.folder) as press:
        press("2u")
        assert listed(press)[2].startswith("Called on Marek")
        press("U↓↓D\r")
        assert not any("Called on" in row for row in listed(press))


def test_a_teams_calls_and_throws_are_its_roll(table):
    table.with_drives()("advance 84d")
    for call in table("call project Drives"):
        table(f"call answer {call['id']} --dice 10")
    with playing(table.folder) as press:
        assert ["quartile 1" in row for row in listed(press)] == [True, False, False]


def test_a_passage_is_one_row_for_the_referee_and_for_a_player(table):
    jump(table)
    table("advance 1d")
    for app in (playing(table.folder), driving(PlayerApp(table.folder, "Kim"))):
        with app as press:
            rows = [row for row in listed(press) if "day" in row and "Reminder" not in row]
            assert rows == ["009-1105 1 day later", "008-1105 7 days: jump to Efate"]


def test_what_is_left_of_a_passage_is_a_new_one_if_it_heads_elsewhere(table):
    table("remind Watch 1d")
    table("advance 7d")
    table("advance 2d")
    with playing(table.folder) as press:
        assert [row.split()[-3] for row in listed(press) if "later" in row] == ["2", "1"]


@pytest.mark.parametrize("named", [0, -1])
def test_a_passage_is_voided_as_one(table, named):
    table("stock add credits 900")
    table("remind Rent --every 3d --quiet --stock 'credits -100'")
    before = table("remind")
    jump(table, stops=0)
    assert table.stock() == {"credits": 700}
    part = table("log --kind time")[named]["id"]
    assert "with 2 stops on the way: Time passes: 7 days" in table.text(f"void {part}")
    assert table("status")["date"] == "001-1105"
    assert table.stock() == {"credits": 900}
    assert table("remind") == before
    assert table("check")["ok"]
    with playing(table.folder) as press:
        rows = [row for row in listed(press) if "Efate" in row]
        assert rows == ["001-1105 7 days: jump to Efate void"]
    table("undo")
    assert table("status")["date"] == "008-1105"


def test_time_that_a_roll_depends_on_stays_and_is_named(table):
    table.with_drives()("advance 100d --through")
    first, last = (each["id"] for each in table("log --kind time"))
    assert "Too much depends" in table.refuses(f"void {first}")
    assert "the first 84 days" in table(f"void {last}")["warnings"][0]
    assert table("status")["date"] == "085-1105"


def test_a_passage_is_corrected_and_hidden_as_one(table):
    last = jump(table)
    with playing(table.folder) as press:
        assert "7 days" in press("2F").partition("Correct #")[2]
        press("4d\tjump to Alell\r")
        assert listed(press)[0] == "005-1105 4 days: jump to Alell c"
    assert "Efate" not in table.text("log --players")
    table(f"hide {last}")
    assert "Alell" not in table.text("log --players")
    table(f"reveal {last}")
    assert table.text("log --players").count("Alell") == 3


def test_a_recovery_is_one_row(table):
    table("roster hit Marek 'Str 3' --recovery 5d")
    table("advance 5d")
    with playing(table.folder) as press:
        recovery, _, wound = listed(press)
        assert recovery == "006-1105 Marek recovers, after 5 days"
        assert "is wounded" in wound
        assert "Recovery of Marek: started" in press("")


def test_a_proposal_and_its_answer_are_one_row(table):
    number = table("--as Lee --propose roster edit Marek --skills Gravitics-2")["id"]
    table(f"inbox decline {number}")
    for app in (playing(table.folder), driving(PlayerApp(table.folder, "Lee"))):
        with app as press:
            assert [row.split()[1] for row in listed(press)] == ["Declined"]


def test_a_recovery_that_ran_out_on_the_way_is_under_way_again(crew):
    crew("roster hit Marek 'Dex 3' --recovery 4d")
    crew("activity add Refit --takes 6d --gives-stock 'fuel +5'")
    before = crew.state
    crew("advance '10d refit at Efate' --through")
    assert crew.state.persona("Marek").wounds == {}
    assert crew.stock() == {"fuel": 5}
    crew(f"void {crew('log --kind time')[-1]['id']}")
    after = crew.state
    assert (after.now, after.activities) == (before.now, before.activities)
    assert after.persona("Marek").wounds == {"Dex": 3}
    assert crew.stock() == {"fuel": 0}
    crew("advance 10d --through")
    assert crew.state.persona("Marek").wounds == {}
    assert crew.stock() == {"fuel": 5}
    assert crew("check")["ok"]
