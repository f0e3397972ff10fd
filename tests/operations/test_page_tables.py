"""Rolling on a table in a page. Each chance is counted by hand from the dice."""

import pytest

from acme_tui import Campaign, Refusal
from acme_tui.operations.journal.tables import RollOnTable
from acme_tui.parsing.page_tables import tables_in
from acme_tui.service.live import LiveCampaign

ENCOUNTERS = """\
## Encounters

| 2D | Ship | Crew |
|---|---|---|
| 2–4 | **Pirates** | 12 |
| 5-10 | Trader | |
| 11+ | Patrol | 40 |
"""
RUMOURS = "Rumours:\n1. The duke lies\n2. The well is dry\n3. War is\n   coming\n"


def table_of(heading, numbers):
    rows = [f"| {number} | row {number} |" for number in numbers.split(",")]
    return "\n".join([f"| {heading} | What |", "|---|---|", *rows])


@pytest.fixture
def prep(acme):
    acme("page add Spinward --text", ENCOUNTERS)
    return acme


@pytest.mark.parametrize(
    ("heading", "numbers", "dice"),
    [
        ("Roll", "1-3,4-6", "1D"),
        ("Roll", "1-4,5+", "1D"),
        ("", "2,3-11,12", "2D"),
        ("Roll", "4 or less,5-9,10 or more", "2D"),
        ("Roll", "3-10,11-18", "3D"),
        ("Roll", "11-36,41-66", "D66"),
        ("Roll", "1-19,20", "d20"),
        ("Roll", "01-05,06-99,00", "d100"),
        ("Roll (2d6)", "0-6,7-14", "2D"),
        ("2D + DM", "1-6,7-14", "2D"),
        ("2D+1", "3-6,7-13", "2D+1"),
        ("1d20", "1-6,7+", "d20"),
        ("D%", "1-50,51-00", "d100"),
        ("d66", "11-16,21+", "D66"),
        ("2d10", "2-9,10-20", "2d10"),
        ("D", "1,2,3", "d3"),
    ],
)
def test_the_dice_come_from_the_heading_or_else_the_range(heading, numbers, dice):
    assert [table.dice for table in tables_in(table_of(heading, numbers))] == [dice]


@pytest.mark.parametrize(
    "text",
    [
        table_of("Year", "1105,1106"),
        table_of("2D", "2-6,Total"),
        table_of("2D", "2-6,12-7"),
        "1. Only one",
        "```\n1. In\n2. code\n```",
        "[" * 50_000,
    ],
    ids=lambda text: text[:20],
)
def test_what_is_no_table_is_left_alone(text):
    assert tables_in(text) == []


def test_a_table_has_the_title_above_it_and_rows_without_markup():
    first, second = tables_in(f"{ENCOUNTERS}\nSome prose.\n{RUMOURS}")
    assert (first.title, second.title, second.dice) == ("Encounters", "Rumours", "d3")
    assert [row.text for row in first.rows] == ["Pirates; Crew: 12", "Trader", "Patrol; Crew: 40"]
    assert second.rows[-1].text == "War is coming"


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Ships\n2. a\n7. b\n12. c", ["2", "7", "12"]),
        ("1. a\n1. b\n1. c", ["1", "2", "3"]),
        ("1) a\n   1. under\n   2. it\n2) b", ["1", "2"]),
        ("|1D|Is|1D|Is|\n|-|-|-|-|\n|1|a|4-6|d|\n|2-3|b|||", ["1", "2-3", "4-6"]),
    ],
)
def test_each_row_has_its_own_numbers(text, numbers):
    (table,) = tables_in(text)
    assert [row.numbers for row in table.rows] == numbers


@pytest.mark.parametrize(("dm", "ways"), [(0, [6, 27, 3]), (-2, [15, 21, 0]), (20, [0, 0, 36])])
def test_the_preview_gives_each_rows_chance(prep, dm, ways):
    odds = Campaign.open(prep.folder).preview(RollOnTable(page="spin", dm=dm))
    assert (odds.title, odds.dice, odds.secret) == ("Encounters", "2D", True)
    assert [row.chance * 36 for row in odds.rows] == pytest.approx(ways)


def test_a_roll_is_logged_as_free_dice_with_its_row(prep):
    rolled = prep("page roll spin --dice 5,5 --dm +1")
    assert rolled == {"total": 11, "dice": [5, 5], "row": "11+", "text": "Patrol; Crew: 40"}
    entry = prep.entry(prep.last_id)
    assert entry["kind"] == "dice"
    assert entry["text"] == "2d6+1 for Encounters: 11 (5, 5): Patrol; Crew: 40"
    assert prep("page roll spin --dice 1,1 --dm -5")["row"] == "2–4"
    assert prep("check")["ok"]


def test_one_of_several_tables_is_named_by_number_or_title(acme):
    acme("page add Prep --text", f"{ENCOUNTERS}\n{RUMOURS}")
    assert "1 Encounters, 2 Rumours" in acme.refuses("page roll Prep")
    assert "No table matches" in acme.refuses("page roll Prep --table 3")
    for table in ("2", "rum"):
        assert acme(f"page roll Prep --table {table} --dice 2")["text"] == "The well is dry"


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("No table", "", "no table to roll on"),
        (table_of("2D", "2-6,8-12"), "--dice 1,1", "no row for 7"),
        (table_of("2D", "2-7,7-12"), "--dice 1,1", "two rows for 7: 2-7 and 7-12"),
        (table_of("D66", "11-36,41-66"), "--dm 1", "in tens"),
        (ENCOUNTERS, "--dice 7,1", "cannot show 7"),
        (ENCOUNTERS, "--dm lots", "whole number"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_refused_with_its_cause(acme, text, flags, cause):
    acme("page add Prep --text", text)
    assert cause in acme.refuses(f"page roll Prep {flags}")


def test_a_correction_takes_its_row_from_the_table_as_it_was(prep):
    rolled = prep.logs("page roll spin --dice 1,2")
    prep("page edit spin --text", table_of("2D", "2-6,7-12"))
    prep(f"correct {rolled} --dice 6,?")
    assert prep.entry(rolled)["text"] == "2d6 for Encounters: 8 (6, 2): Trader"
    prep("page remove spin")
    prep(f"correct {rolled} --task 2D+3")
    assert prep.entry(rolled)["text"] == "2d6+3 for Encounters: 11 (6, 2): Patrol; Crew: 40"
    prep("undo")
    assert prep.entry(rolled)["text"].endswith("Trader")
    prep(f"void {rolled}")
    assert prep.entry(rolled)["void"]


def all_that_players_get(acme):
    lines = ["log --full", "stats", "status", "export --format json", "export --format html"]
    return [acme.text(f"--as Kim {line}") for line in lines]


@pytest.mark.parametrize("sharing", ["--pin", "--to Lee"])
def test_players_learn_nothing_of_a_secret_page(prep, sharing):
    prep("roster add Ann --player Kim")
    prep("roster add Bo --player Lee")
    prep(f"page edit spin {sharing}")
    before = all_that_players_get(prep)
    rolled = prep.logs("page roll spin --dice 1,2")
    prep(f"correct {rolled} --dice 6,6")
    assert all_that_players_get(prep) == before


def test_an_open_roll_shows_its_row_and_no_more_of_the_page(acme):
    acme("roster add Ann --player Kim")
    acme("page add Treason --text", "1. Rain\n2. Poison")
    acme("page roll Treason --dice 1 --no-secret")
    seen = " ".join(all_that_players_get(acme))
    assert "1d2 for a table: 1: Rain" in seen
    assert "Poison" not in seen
    assert "Treason" not in seen


def test_a_roll_on_a_shown_page_is_open_but_only_the_referee_makes_it(prep):
    prep("page edit spin --public")
    prep("page roll spin --dice 3,4")
    prep("page roll spin --dice 1,1 --secret")
    assert prep("log --players")[-1]["text"].endswith("Trader")
    assert "Only the referee" in prep.refuses("--as Kim page roll spin")
    with pytest.raises(Refusal, match="Unmask first"):
        LiveCampaign(prep.folder, masked=True).perform(RollOnTable(page="spin"))


@pytest.mark.parametrize(
    ("title", "numbers", "dice"),
    [
        ("## Encounters (2D)", "1-5,6-9,10-14", "2D"),
        ("Roll 2D:", "3-10,11-18", "2D"),
        ("## Where the 2D marines are", "1-3,4-6", "1D"),
    ],
)
def test_dice_that_a_title_asks_for_beat_the_range(title, numbers, dice):
    (table,) = tables_in(f"{title}\n\n{table_of('Roll', numbers)}")
    assert table.dice == dice


def test_a_row_may_list_its_numbers():
    (table,) = tables_in("| 1D | What |\n|-|-|\n| 1, 2, 3 | a |\n| 4,5,6 | b |")
    assert [(row.low, row.high) for row in table.rows] == [(1, 3), (4, 6)]


def test_an_open_roll_does_not_give_away_a_secret_pages_heading(acme):
    acme("page add Cult --text", "# The duke is the traitor\n\n1. Rain\n2. Fog")
    acme("page roll Cult --no-secret --dice 2")
    seen = acme.text("log --players --full")
    assert "Fog" in seen
    assert "traitor" not in seen
