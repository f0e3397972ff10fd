import json
import shutil

from acme_tui.store import layout
from tests.ui.playing import playing


def test_the_mask_fails_closed(acme, monkeypatch):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 3)
    for number in range(70):
        acme(f"note 'The broker lies {number}' --secret")
    min((acme.folder / "history").iterdir()).write_bytes(b"{")
    with playing(acme.folder) as press:
        press.close_dialogs()
        press("2")
        assert "broker" not in press("z")
        press.close_dialogs()
        shown = press("2")
        assert "MASKED" in shown
        assert "broker" not in shown


def test_it_stays_on_until_it_is_taken_off(crew, saves):
    with playing(crew.folder) as other:
        with playing(crew.folder) as press:
            press("z")
        other("3")
    moved = shutil.move(crew.folder, saves / "Renamed")
    with playing(moved) as press:
        assert "MASKED" in press.text
        assert "MASKED" in press("Od")
        assert "MASKED" not in press("z")
    with playing(moved) as press:
        assert "MASKED" not in press.text


def test_preferences_saved_by_release_1_0_0_keep_working(crew, saves):
    old = {
        "theme": "light",
        "keys": {"journal.note": "N"},
        f"view {crew.folder}": {"screen": "log", "masked": True},
    }
    (saves / ".preferences").write_text(json.dumps(old))
    with playing(crew.folder) as press:
        assert "MASKED" in press.text
        assert "─ Log" in press.text
        assert press.app.theme == "light"
        assert "Make a note" in press("N")


def test_warnings_and_refusals_come_from_the_view(crew):
    crew("roster add Spy --npc --exps 2000")
    crew("project new Lens --dd 300 --duration 10d --leader Marek --member Spy")
    with playing(crew.folder) as press:
        assert "Spy is ready" not in press("zt10 days{through} \r") + press("q")
        crew("roster edit Spy --level 17")
        crew("advance")
        press.wait_for("020-1105 due")
        shown = press("t1 year{through} \r")
        assert "would show secrets" in shown
        assert "17" not in shown


def test_an_undone_entry_is_not_copied_for_players(crew):
    crew("note 'The Duke is dead'")
    crew("undo")
    with playing(crew.folder) as press:
        assert "Players see none" in press("2↓y")
        assert press.app.clipboard == ""


def test_a_roll_can_be_repeated_and_overruled_under_the_mask(drives):
    drives("roll Marek 'To sneak: 8+; uncertain'")
    with playing(drives.folder) as press:
        assert "Marek: To sneak" in press("z.\r")
        assert "not shorter" in press("T1 1 1 1 1\r{duration}12 months\r")
        assert "DD 200→190" in press("^u{drop}10")
        press("\r")
    assert drives("project show drives")["dd"] == 190
