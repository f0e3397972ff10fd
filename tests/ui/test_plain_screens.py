"""The screens say things in words, cut no date, and draw nothing that shows nothing."""

import re

import pytest

from acme_tui.campaign.reports.board import roll_in_words
from acme_tui.ui.player.app import PlayerApp
from tests.support import Shell
from tests.ui.playing import driving, playing

DATES = {"imperial": r"\d{3}-\d{4}", "gregorian": r"\d{4}-\d\d-\d\d", "days": r"Day \d+"}


def test_the_top_line_has_the_name_the_tabs_and_the_date_apart(demo):
    with playing(demo.folder) as press:
        for keys in "1234567":
            name, tabs, date = press(keys).splitlines()[0].split("│")
            assert (name.strip(), date.strip()) == ("Beowulf's Wake", "085-1105")
            assert " ".join(tabs.split()) == "1 Roster 2 Log 3 Projects 4 Time 5 Dice 6 Prep"


def test_time_is_one_tab_with_two_views_and_prep_is_there_from_the_start(acme):
    with playing(acme.folder) as press:
        assert "6 Prep" in press.text
        assert "7 by person" in press("4")
        assert "↓today" not in press.text  # an axis with nothing on it
        assert "Time, by person" in press("7")


@pytest.mark.parametrize("calendar", DATES)
def test_no_date_is_cut_or_parted_from_its_label(saves, calendar):
    acme = Shell.new(saves / "Long", "--calendar", calendar)
    acme.with_crew().with_drives()
    acme("project new Next --dd 120 --duration 4mo --leader Ysolde --after Drives")
    date = DATES[calendar]
    with playing(acme.folder) as press:
        board, who = press("3↓"), press("7")
    assert re.search(rf"Even odds by about {date},", board)
    assert re.search(rf"nine in ten by about {date}\.", board)
    assert re.search(rf"First Better Drives,.*\n.*even odds by about {date}\.", board)
    assert not re.search(r"~|\bQ[1-4]\b|! ", board)
    lanes = [row for row in who.splitlines() if "about" in row]
    assert len(lanes) == 6
    assert all(re.search(rf"about {date} *│$", row) for row in lanes)


@pytest.mark.parametrize(
    ("label", "words"),
    [("Q1 failed", "quartile 1 failed"), ("run 2 Q4", "quartile 4 of run 2"), ("run 3", "run 3")],
)
def test_a_rolls_label_is_spelt_out(label, words):
    assert roll_in_words(label) == words


def test_the_dd_is_charted_once_it_has_more_than_one_step(drives):
    drives.fail()
    with playing(drives.folder) as press:
        assert "┐" not in press("3l")
    drives.fail()
    with playing(drives.folder) as press:
        shown = press("3l")
    assert shown.count("┐") == shown.count("└") == 2
    # Ysolde's d100 has +37 from the team, +10 from the lab and +10 from her toy.
    assert re.search(r"157 ┄{60}", shown)


def test_the_board_shows_the_teams_arithmetic_only_while_it_is_at_work(drives):
    with playing(drives.folder) as press:
        assert "All add +37 = competencies 21 + 16" in press("3")
    drives("project declare Drives success")
    with playing(drives.folder, (140, 40)) as press:
        shown = press("3")
    assert "All add" not in shown
    assert "d100+" not in shown
    assert "How it went" not in shown


def test_only_dice_that_were_thrown_are_charted(crew):
    with playing(crew.folder) as press:
        assert "No rolls yet" in press("5")
    crew("roll Marek 8+ --dice 3,4")
    with playing(crew.folder) as press:
        assert re.findall(r"(?:2D|d100) \w+ \d+", press("5")) == ["2D typed 1"]


def test_the_roster_shows_expertise_and_no_column_of_zeros(acme):
    acme("roster add Lea --vocation mechanic --expertise 'Bombs 2'")
    with playing(acme.folder, (140, 40)) as press:
        assert "Bombs-2" in press.text.splitlines()[3]
        assert "competency" not in press.text.lower()


def test_a_team_list_says_that_there_are_more(crew):
    for name in "Ann Bob Cy".split():
        crew(f"roster add {name}")
    with playing(crew.folder) as press:
        assert "↓1 more" in press("3a")


def test_a_long_rank_is_not_repeated_or_cut(acme):
    acme("roster add 'Merchant Captain Alexander Jamison' --upp 777777")
    acme("roll Jamison 'To land: 8+'")
    with playing(acme.folder, (140, 40)) as press:
        assert "Alexander  To land" in press("2")
        assert "Merchant" not in press("1wStr 2\r").splitlines()[-2]
        assert "→ Alexander Jamison" in press("eAlexander Jamison\r").splitlines()[-2]


@pytest.mark.parametrize("screen", "123457")
def test_no_box_is_shut_on_a_phone_with_two_calls_open(demo, screen):
    demo("call task Marek 'To repair the air/raft: 9+; Gravitics, Int'")
    demo("call task Marek 7+")
    with driving(PlayerApp(demo.folder, "Lee"), (40, 20)) as press:
        shown = press(screen)
    assert "╮\n╰" not in shown
    assert "1 more call" in shown
    assert "enter roll" in shown
    assert "? help" in shown


def test_a_sheet_tells_of_one_recovery_once(crew):
    crew("roster hit Ysolde 'Str 2' --recovery 3d")
    crew("advance 4d")
    with playing(crew.folder, (140, 40)) as press:
        assert press("1").count("recovers") == 1


def test_gear_is_added_to_the_selected_persona_though_another_has_the_only_purse(crew):
    crew("stock add credits 500 --owner Pell")
    with playing(crew.folder) as press:
        press("↓$arifle\r1\r")
    assert [stock["name"] for stock in crew("stock list --owner Marek")] == ["rifle"]
