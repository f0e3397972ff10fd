"""The log as a table, putting it right, and prep."""

import re

from acme_tui import Campaign
from acme_tui.campaign.recap.story import _nothing_happened
from acme_tui.store import layout
from acme_tui.ui import campaign_app
from tests.ui.playing import playing, says

LONG = "To crack the Baron's safe before the guards come round again"


def row_with(words, shown):
    return next(line for line in shown.splitlines() if words in line)


def test_the_cut_never_falls_on_the_dice_or_the_outcome(acme):
    acme("roster add 'Captain Bartholomew Featherstonehaugh' --skills Pilot-2 --competency 12")
    acme("session start")
    acme(f'roll Bart "{LONG}: 9+; Pilot; uncertain" --dice 4,2')
    acme(f'roll Bart "{LONG}: DD 120" --dice 99+40')
    acme("advance '1w jump to Efate'")
    acme("session end")
    acme("session start")
    with playing(acme.folder) as press:
        shown = press("2")
        assert re.search(r"Bartholom…  crack.*… +4\+2 \+2 =  8 vs  9\+ fails by 1 +\?", shown)
        assert "99+40 +12 = 151 vs 120 succeeds by 31" in shown
        assert "7 days: jump to Efate" in shown
        assert re.findall(r"Session (\d) · real date \d+ \w+ ─", shown) == ["2", "1"]


def test_void_correct_hide_and_star_by_key(crew):
    crew("roll Pell 'To land: 8+; Pilot' --dice 4,3")
    crew("note later")
    with playing(crew.folder) as press:
        assert "Corrected #7: Ysolde: To land: success by 1" in press("2↓Fys")
        shown = press("\r*")
        assert re.search(r"★ Ysolde  land .* succeeds by 1 c", shown)
        assert "it read: Pell: To land" in shown
        assert "Voided #7" in press("D")
        assert not crew("log --kind task")[0]["void"]
        assert "void" in row_with("Ysolde  land", press("\r"))
        assert "later" in press("↑X")
        assert "later" not in crew.text("log --players")


def test_the_preview_of_a_project_correction_lists_what_follows(drives):
    drives.fail()
    with playing(drives.folder) as press:
        shown = press("2F{reduction}11111")
        assert "Better Drives: DD 187 → 195" in shown
        assert "Pell: EXPS 24,110 → 24,043" in shown


def test_a_number_goes_to_its_entry(demo):
    with playing(demo.folder) as press:
        assert "─ #60 ·" in press("2#60\r")
        assert "─ #12 ·" in press("/#12\r")
        assert "esc show all" not in press.text


def test_old_news_leaves_the_status_line(crew, monkeypatch):
    with playing(crew.folder) as press:
        assert "Marek: FAILURE" in press("rMarek\r8+{dice}3,3\r↓")
        monkeypatch.setattr(campaign_app, "NEWS_SECONDS", 0)
        assert "Marek: FAILURE" not in press("↓")


def test_a_note_can_run_to_several_lines(acme):
    with playing(acme.folder) as press:
        press("mOne^n\rTwo^s")
        press("m")
        press.paste("Three\nFour")
        press("^s")
    assert [entry["text"] for entry in acme("log --kind note")] == ["One\nTwo", "Three\nFour"]


def test_pages_and_tasks_share_a_screen(crew):
    crew("task add 'To land: 8+; Pilot' --tag Efate")
    crew("task add 'To dock: 6+'")
    with playing(crew.folder) as press:
        assert "secret" in row_with("The Duke", press("6nThe Duke{tags}Ef{text}He pays\rin gold^s"))
        assert "shown" in row_with("The Duke", press("v*"))
        shown = press("fefate\r")
        assert "To land" in shown
        assert "The Duke" in shown
        assert "To dock" not in shown
        assert "To land" not in press("\x1bfgold\r").partition("╰")[0]
        assert "in gold" in press("z")
        assert "To land" not in press.text
    with playing(crew.folder) as press:
        assert "Open threads: The Duke" in press.text


def test_a_page_is_not_lost_to_one_escape(acme):
    with playing(acme.folder) as press:
        assert "esc discard" in press("6nPlot{text}An hour of writing\x1b")
        press("←^s")
    assert acme("page show Plot")["text"] == "An hour of writing"


def test_choosing_the_recaps_session_leaves_older_history_unread(acme, monkeypatch):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 3)
    acme("session start")
    for number in range(30):
        acme("note", f"Clue {number}")
    acme("session end")
    acme("session start")
    history = Campaign.open(acme.folder).view().history
    assert _nothing_happened(history, 2)
    assert not history.complete


def test_a_wrong_dd_and_a_wrong_team_are_put_right_by_keys(acme):
    acme("roster add Ada --competency 10 --manager")
    acme("roster add Bo --competency 8")
    acme("roster add Cy")
    acme("project new Lens --dd 510 --duration 8w --leader Ada")
    acme("advance")
    acme("project roll Lens --dice 95 --reduction 3")
    with playing(acme.folder) as press:
        assert "Lens: DD 507 → 147" in press("2↓↓F150")
        assert "Overriding is ^y" in press("\r↑↑F{members}b c ")
        assert "Overriding is ^y" not in press("^y")
        assert "Bo: EXPS 0 → 84" in press("^y {dice}95,40{reduction}3,1")
        press("\r")
    assert (acme("project show Lens")["dd"], acme.exps()["Ada"]) == (146, 84)


def test_a_long_list_of_consequences_scrolls_and_leaves_the_status_line_short(acme):
    acme("roster add Ada --competency 1 --manager")
    made = acme.logs("project new Lens --dd 900 --duration 40d --leader Ada")
    acme("set critical_team_limit 0")
    acme("advance 200d --through")
    last = acme("log --kind attempt")[-1]["id"]
    with playing(acme.folder) as press:
        shown = press(f"2#{made}\rF^u300")
        assert "more ↓" in shown
        assert f"Corrected #{last}:" not in shown
        assert f"Corrected #{last}:" in press("⇟" * 9)
        assert press("\r").count("Stays") <= 2


def test_a_need_is_edited_or_voided_from_the_board(acme):
    acme("roster add Ada --competency 10 --manager")
    acme("stock add steel 9")
    acme("project new Lens --dd 150 --duration 8w --leader Ada")
    acme("project need Lens steel --amount 50")
    acme("advance 7d")
    with playing(acme.folder) as press:
        assert "gets back 7 days" in press("3we{amount}5")
        assert "015-1105" in press("\r\x1b")
        assert acme.stock() == {"steel": 4}
        assert "gets back 7 days" in press("uwD")
        press("\r")
    assert acme.stock() == {"steel": 9}
    assert "to 015-1105" in acme.text("advance")


def test_the_list_of_needs_stays_until_it_is_closed(acme):
    acme("roster add Ada")
    acme("project new Lens --dd 150 --duration 8w --leader Ada")
    acme("project need Lens wire")
    acme("project need Lens glas")
    with playing(acme.folder) as press:
        assert "Needs of Lens" in press("3wD\r")
        assert "open  glass" in press("e^uglass\r")
        assert "It has no needs" in press("D\r" + "D\r")
    assert acme("project show Lens")["state"] == "active"


def test_n_adds_a_need_whether_or_not_there_is_one(drives):
    with playing(drives.folder) as press:
        assert "It already needs wire. On the board, w lists them." in press("3nwire\rn")
        press("glass\r" + "wnsand\r")
    assert [need.text for need in drives.state.project("Drives").needs] == ["wire", "glass", "sand"]


def test_the_keys_that_void_a_need_do_not_abandon_its_project(drives):
    drives("project need Drives wire")
    with playing(drives.folder) as press:
        assert "Abandon all of Better Drives?" in press("3D\rD\r")
        assert "? help" in press("\x1b")
    assert drives("project show Drives")["state"] == "stalled"


def test_a_warning_that_the_preview_did_not_give_is_never_folded_away(acme):
    for name in ("Ada --manager", "Bo", "Cy"):
        acme(f"roster add {name} --competency 80 --level 1")
    team = "--leader Ada --member Bo --member Cy --override"
    acme(f"project new Lens --dd 250 --duration 8w {team}")
    acme("advance")
    roll = acme.logs("project roll Lens --dice 5,5,5")
    with playing(acme.folder) as press:
        press(f"2#{roll}\rF^u95,5,5")
        shown = press("\r")
    assert says("Ada, Bo and Cy are ready for Level", shown)
