"""Notes and pages for chosen players, and what each side has yet to read."""

import pytest


@pytest.fixture
def table(crew):
    for persona, player in (("Ysolde", "Kim"), ("Marek", "Lee"), ("Pell", "Raj")):
        crew(f"roster edit {persona} --player {player}")
    return crew


def waiting(acme, actor=""):
    return [(each["player"], each["text"]) for each in acme(f"{actor} inbox")]


def test_a_note_goes_to_those_chosen_and_each_reads_it_for_themselves(table):
    table("note 'You are followed' --to kim --to Marek")
    assert waiting(table, "--as Kim") == [(None, "You are followed")]
    assert table("--as Kim inbox read") == []
    assert waiting(table, "--as Lee") == [(None, "You are followed")]
    assert table("--as Kim log")[-1]["details"] == ["To Kim"]
    assert waiting(table) == waiting(table, "--as Raj") == []
    assert "followed" not in table.text("--as Raj log") + table.text("export --players")
    assert "Choose from Kim, Lee, Raj" in table.refuses("note Hello --to Zed")


def test_a_players_note_waits_for_the_referee_who_can_answer_it(table):
    table("--as Raj note 'Does he know my face?' --secret")
    table("--as Kim note 'We should go'")
    assert waiting(table) == [("Raj", "Does he know my face?"), ("Kim", "We should go")]
    asked = table("inbox")[0]["id"]
    assert "not in your inbox" in table.refuses(f"--as Kim inbox reply {asked} Yes")
    table(f"inbox reply {asked} 'He does'")
    assert waiting(table) == [("Kim", "We should go")]
    table(f"--as Raj inbox reply {table('--as Raj inbox')[0]['id']} Drat")
    assert (waiting(table)[-1], waiting(table, "--as Raj")) == (("Raj", "Drat"), [])
    assert not any(word in table.text("--as Kim log") for word in ("face", "He does", "Drat"))


def test_players_can_write_to_each_other_and_the_referee_reads_it_in_the_log(table):
    table("--as Kim note 'Cover me' --to Lee")
    assert (waiting(table, "--as Lee"), waiting(table)) == ([("Kim", "Cover me")], [])
    assert table("log")[-1]["details"] == ["By Kim", "To Lee"]
    assert "Cover" not in table.text("--as Raj log")


@pytest.mark.parametrize("way", ["void {}", "hide {}", "undo"])
def test_a_note_that_is_taken_back_leaves_the_inbox(table, way):
    table(way.format(table.logs("note Oops --to Kim")))
    assert waiting(table, "--as Kim") == []
    assert "Oops" not in table.text("--as Kim log")


def test_a_corrected_note_is_corrected_in_the_inbox(table):
    table(f"correct {table.logs('note Wrong --to Kim')} --text Right")
    assert waiting(table, "--as Kim") == [(None, "Right")]
    assert table("--as Kim log")[-1]["text"] == "Right"


def test_a_page_goes_to_those_chosen_until_it_is_taken_from_them(table):
    table("page add Letter --text 'Come alone' --to Kim --to Lee")
    page = table("--as Kim page show Letter")
    assert (page["text"], page["public"], page["to"]) == ("Come alone", False, ["Kim"])
    assert waiting(table, "--as Kim") == [(None, "Page for Kim: Letter")]
    assert table("--as Raj page list") == table("page list --players") == []
    table("page edit Letter --to Lee")
    assert table("--as Kim page list") == waiting(table, "--as Kim") == []
    assert "Letter" not in table.text("--as Kim log")
    assert len(waiting(table, "--as Lee")) == 1
    table("page remove Letter")
    assert waiting(table, "--as Lee") == []


def test_a_player_cannot_fill_the_inbox_without_end(table, monkeypatch):
    monkeypatch.setattr("acme_tui.rules.limits.PLAYER_RATE", 1_000)
    for number in range(100):
        table(f"--as Kim note {number}")
    assert "100 of your notes are still unread" in table.refuses("--as Kim note More")
    table("--as Lee note Mine")
    table("inbox read")
    table("--as Kim note More")


def test_the_referee_can_be_named_and_the_log_says_who_wrote_to_whom(table):
    table("--as Kim note Psst --to referee")
    table("--as Kim note Both --to referee --to Lee")
    assert waiting(table) == [("Kim", "Psst"), ("Kim", "Both")]
    assert "Psst" not in table.text("--as Lee log")
    assert "Kim to Lee: Both" in table.text("--as Lee log")
