from pathlib import Path

from tests.support import ROOT
from tests.ui.playing import playing, says

INPUTS = ROOT / "tests" / "exchange" / "inputs"


def test_edit_wound_award_level_ledger_and_retire(crew):
    with playing(crew.folder) as press:
        assert "played by Lee" in press("↓e{player}Lee\r")
        assert "Int 5 of 8" in press("wInt-3\r")
        assert "ready for Level 4" in press("x\r2500{reason}the rescue\r")
        assert "Marek reaches Level 4" in press("L\r")
        assert "+2,500       5,001" in press("l")
        assert "Marek retires" in press("\rD")
        assert "Undid: Marek retires" in press("u")
    with playing(crew.folder) as press:
        assert "Redid: Marek retires" in press("U")


def test_a_refused_form_keeps_what_was_typed(acme):
    with playing(acme.folder) as press:
        shown = press("aBob [wounded] [/]{upp}777\r")
        assert "six digits" in shown
        assert "Bob [wounded] [/]" in shown
        assert "Bob [wounded] [/] joins the roster" in press("777\r")
        for keys in ("e", "\x1b5", "3a{dd}50{team} ", "\x1b\x1b2/[/]", "\x1bV"):
            assert "[wo" in press(keys)


def test_an_edit_from_a_stale_form_is_refused(crew):
    with playing(crew.folder) as press:
        press("eIsolde")
        crew("roster edit Ysolde --name Yseult")
        assert "Another terminal" in press("\r")
    assert crew("roster list")[0]["name"] == "Yseult"


def test_a_paste_is_previewed_and_can_be_filled_in(acme):
    acme("roster add 'Dagny Holt'")
    with playing(acme.folder) as press:
        shown = press.paste((INPUTS / "one-line.txt").read_text())
        assert "update" in shown
        assert "Unrolled Recruit" in shown
        assert len(acme("roster list")) == 1
        assert "Imported 2 personas" in press("↓e{level}4{competency}15\r↓ \r")
        assert [
            (each["level"], each["competency"], each["exps"]) for each in acme("roster list")
        ] == [
            (1, 0, 0),
            (4, 15, 8_001),
        ]
        press("u")
        assert acme("roster list")[0]["upp"] is None


def test_import_from_a_file_or_typed_text_and_export(acme):
    with playing(acme.folder) as press:
        assert says("cannot be read", press("inowhere.csv\r"))
        press(f"\x1b\x1bi{INPUTS / 'party.csv'}\r\r")
        press("i{text}Jo Vane 777777\rPilot-1^s\r")
        assert [each["name"] for each in acme("roster list")] == [
            "Ysolde Marr",
            "Marek Dunn",
            "Pell",
            "Jo Vane",
        ]
        assert "Wrote" in press("E{file}party.txt\r")
    assert "Jo Vane    777777\nSkills: Pilot-1" in Path("party.txt").read_text()


def test_the_preview_marks_some_or_all_as_the_referees(acme):
    with playing(acme.folder) as press:
        press.paste("Ada Voss 777777\nBo Lind 888888\nCy Marr 999999")
        press("N↓n\r")
    assert [each["npc"] for each in acme("roster list")] == [True, False, True]
    assert "Ada" not in acme.text("log --players")


def test_a_traveller_table_meets_toys_only_with_its_first_project(acme):
    acme("set game traveller")
    acme("roster add Oska")
    with playing(acme.folder) as press:
        assert "Toys" not in press("e")
        assert "Manager" not in press.text
    acme("project new Lens --dd 100 --duration 8w --leader Oska")
    with playing(acme.folder) as press:
        assert "Toys" in press("e")
        assert "Manager" in press.text


def test_a_wide_sheet_lists_recent_rolls_whole(crew):
    task = "To land the cutter in a storm: 8+; Pilot"
    crew("roll Ysolde", task)
    with playing(crew.folder, (140, 40)) as press:
        assert task in press("1")


def test_an_update_previews_what_it_saves_and_warns_of_lost_skills(acme):
    acme("roster add 'Ines Okoro' --skills 'Pilot-2, Streetwise-1, Admin-1' --notes 'Owes Oru'")
    with playing(acme.folder, (140, 40)) as press:
        shown = press.paste("Ines Okoro 976684 Age 30 Pilot-1, Admin-2")
        preview = shown.partition("Import 1 character")[2]
        assert "takes Pilot-2, Streetwise-1 from Ines" in preview
        assert "Owes Oru" in preview
        assert "Age 30" in preview
        skipped = press(" ").partition("Import 1 character")[2]
        assert "takes Pilot-2" not in skipped
        assert "warning" not in skipped
        assert "will be updated" not in skipped
        assert "Import 1 character · 1 warning" in press(" ")
        press("\r")
    assert acme("roster list")[0]["notes"] == "Owes Oru\nAge 30"
