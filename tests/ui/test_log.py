import json
from pathlib import Path

import pytest

from tests.benchmarks.generate import generate
from tests.support import Shell, run
from tests.ui.playing import playing, says


def test_search_filter_and_go_to_a_date(demo):
    with playing(demo.folder) as press:
        assert "Where were we?" in press.text
        shown = press("/AIRLOCK marek")
        assert "outer door blew" in shown
        assert "Time passes" not in shown
        assert "340-1104" in press("\x1b")
        assert "persona Pell · outcome success" in press("fpell{outcome}s\r")
        assert "· 314-1104 05:00 ·" in press("\x1bg320-1104\r")
        assert "undone" not in press("H").replace("undone hidden", "")


def test_the_log_keeps_its_width_while_it_is_searched(demo):
    with playing(demo.folder) as press:
        tops = [line.rstrip() for line in press("/airlock").splitlines() if line.startswith("╭")]
        assert [len(top) for top in tops] == [80, 80]


def test_the_cursor_stays_on_an_older_entry_when_a_new_one_is_made(crew):
    for text in ("first", "second", "third"):
        crew("note", text)
    with playing(crew.folder) as press:
        press("2↓")
        press("mfourth\r")
        assert press.app.screen.rows.selected.text == "second"


def test_old_history_is_searched_once_it_has_loaded(tmp_path):
    folder = generate(tmp_path / "long", 1_500).folder
    with playing(folder) as press:
        assert "1 of 1," in press("2")
        assert press.app.view.history.complete
        assert "#1 ·" in press("/campaign begins")


def test_annotate_reveal_copy_recap_and_export(demo):
    with playing(demo.folder) as press:
        press("2y")
        assert "uncertain" in press.app.clipboard
        assert "failure" not in press.app.clipboard
        press("vy")
        assert "failure by 1" in press.app.clipboard
        assert ": It will fail later" in press("eIt will fail later\r")
        assert "Session 4:" in press("s")
        press("←y")
        assert press.app.clipboard.startswith("## Session 3")
        assert "broker" not in press.app.clipboard
        press("q/airlock\rE{file}out.md\r")
    assert "airlock" in Path("out.md").read_text()
    assert "jump" not in Path("out.md").read_text()


def test_another_terminals_changes_appear(crew):
    with playing(crew.folder) as press:
        crew("roster add Newcomer")
        assert "Newcomer joins" in press.wait_for("Newcomer")


def test_the_palette_theme_and_keys_are_remembered(crew):
    with playing(crew.folder) as press:
        press(":theme\r↓\r")
        assert "already means: Undo" in press("^pkey bind\rfree dice\ru\r")
        press("\x1b\x1b\x1b:key bind\rmake a note\rM\r\x1b")
    with playing(crew.folder) as press:
        assert press.app.theme == "light"
        assert "Make a note" in press("M")


def test_backup_check_and_restore_from_the_app(crew, saves):
    with playing(crew.folder) as press:
        assert "Sound" in press(":check\r")
        assert "Wrote" in press(":back up\raway.zip\r")
        assert "Restored 6 entries" in press(":restore\raway.zip\r")
        assert "Test 2" in press("O")
        assert "Better Drives" in press("d3")
    assert Shell(saves / "Test 2")("check")["ok"]


@pytest.mark.parametrize("typed", ["backup", "back up"])
def test_the_palette_backs_up_under_either_spelling(crew, typed):
    with playing(crew.folder) as press:
        assert "Wrote" in press(f":{typed}\raway.zip\r")


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_blank_file_name_is_asked_for(crew, command):
    with playing(crew.folder) as press:
        assert "The file name is empty" in press(f":{command}\r \r")


def test_a_damaged_campaign_is_offered_its_backup(crew):
    head = crew.folder / "campaign.json"
    head.write_bytes(b"")
    with playing(crew.folder) as press:
        assert says("campaign.json", press.text)
        assert "newest good backup has 6 entries" in press.text
        assert head.read_bytes() == b""
        assert "Ysolde" in press("^r")
        head.write_bytes(b"{")
        press.wait_for("This campaign is damaged")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("settings", "House rules"),
        ("stats", "Go to Dice"),
        ("timeline", "Go to Time"),
        ("keys", "key bindings"),
    ],
)
def test_the_palette_knows_other_words_for_things(acme, typed, found):
    with playing(acme.folder) as press:
        assert found in press(f":{typed}")


@pytest.mark.parametrize("odd", [[], {"screen": [], "log": "x", "roster": {}}, "\0", 1.5, None])
def test_preferences_of_the_wrong_shape_are_ignored(crew, saves, odd):
    keys = ("theme", "ascii", "keys", "last", f"view {crew.folder}")
    for saved in (odd, dict.fromkeys(keys, odd)):
        (saves / ".preferences").write_text(json.dumps(saved))
        assert run("status")[0] == 0
        with playing(crew.folder) as press:
            assert "Ysolde" in press.text
            assert "─ Log" in press("2")


def test_a_long_copy_offers_a_file(acme):
    acme("note", "word " * 1_000)
    with playing(acme.folder) as press:
        assert "Copied" not in press("2y")
        assert "Wrote" in press("long.md\r")
    assert Path("long.md").read_text().count("word") == 1_000


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("mortgage", "Add a reminder"),
        ("damage", "Wound or heal"),
        ("jump", "Pass time"),
        ("new character", "Add a persona"),
        ("opposed", "Roll a contest"),
        ("mistake", "Correct this entry"),
    ],
)
def test_the_palette_knows_what_people_call_things(crew, typed, found):
    with playing(crew.folder) as press:
        assert found in next(row for row in press(f"5:{typed}").splitlines() if "┃ ▸" in row)


def test_the_palette_never_acts_on_a_selection_that_is_out_of_sight(crew):
    before = crew.files()
    with playing(crew.folder) as press:
        assert "select it, then press D" in press("5:retire this\r")
        assert press.app.frame.kind == "roster"
    assert crew.files() == before


def test_the_filter_counts_what_the_log_will_list(crew):
    crew("star", crew("note", "a clue")["id"])
    crew("note", "another clue")
    with playing(crew.folder) as press:
        press("2")
        listed = len(press.app.screen.rows.items)
        assert f" {listed} entries match." in press("f")
