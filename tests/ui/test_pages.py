"""Pages are drawn as Markdown, and their tables can be rolled on."""

import pytest

from acme_tui.ui.player.app import PlayerApp
from acme_tui.ui.render.markdown import page_lines
from tests.ui.playing import driving, playing

RUMOURS = """\
# Rumours

Ask the barman.

| 1D | Rumour |
|---|---|
| 1-2 | The **broker** lies |
| 3-5 | A scout is missing |
| 6 | Pirates |
"""


def drawn(text, width=30):
    return [part.plain.rstrip() for part in page_lines(text, width)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## A **bold** `plan`", ["A bold plan"]),
        ("one\ntwo\n\nthree", ["one", "two", "", "three"]),
        ("2. two\n7. seven\n12. twelve", [" 2. two", " 7. seven", "12. twelve"]),
        ("- a\n  - b", ["· a", "  · b"]),
        ("> said", ["│ said"]),
        ("[map](http://x/y)", ["map (http://x/y)"]),
        ("<b>as typed</b> [red]too[/]", ["<b>as typed</b> [red]too[/]"]),
        ("    kept  apart", ["kept  apart"]),
    ],
)
def test_markdown_is_drawn_and_no_word_is_lost(text, expected):
    assert drawn(text) == expected


@pytest.mark.parametrize(
    "text",
    ["*a " * 900 + "last" + " b*" * 900, ">" * 500 + " last", "| a " * 11_000 + "last"],
    ids=["emphasis", "quotations", "signs"],
)
def test_a_page_with_too_much_markup_is_shown_as_it_was_typed(text):
    assert drawn(text) == [text]


def test_a_narrow_table_wraps_within_its_columns():
    assert drawn(RUMOURS, 17)[4:] == [
        "1D   Rumour",
        "1-2  The broker",
        "     lies",
        "3-5  A scout is",
        "     missing",
        "6    Pirates",
    ]


def test_a_table_is_rolled_on_by_keys_and_a_secret_page_keeps_its_roll_secret(crew):
    crew("page add Startown --text", RUMOURS)
    with playing(crew.folder) as press:
        assert "o roll on it" in press("6")
        assert "50%  A scout is missing" in press("o")
        assert "Pirates" in press("5\t+1\r").splitlines()[-2]
        assert "Rumours: Pirates" in press("2").splitlines()[3]
    assert "Pirates" in crew("log")[-1]["text"]
    assert "Pirates" not in str(crew("log --players"))


def test_a_page_with_no_table_says_how_to_write_one(crew):
    crew("page add Efate --text Rain")
    with playing(crew.folder) as press:
        assert "roll on it" not in press("6")
        assert "has no table to roll on" in press("o")


def test_a_player_has_pages_and_no_prep_and_cannot_roll_on_them(crew):
    crew("roster edit Marek --player Lee")
    crew("page add Startown --public --text", RUMOURS)
    with driving(PlayerApp(crew.folder, "Lee")) as press:
        shown = press("6o")
    assert "6 Pages" in shown
    assert "The broker lies" in shown
    assert "Prep" not in shown
    assert "Roll on" not in shown
