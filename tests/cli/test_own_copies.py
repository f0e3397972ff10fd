"""An export for each player."""

from pathlib import Path

import pytest

from tests.ui.playing import playing, says


@pytest.fixture
def table(crew):
    crew("roster edit Marek --player Kim")
    crew("roster edit Ysolde --player Lee")
    crew("note 'You are followed' --to Kim")
    crew("note 'The broker lies' --secret")
    return crew


@pytest.mark.parametrize("form", ["html", "md"])
def test_each_is_what_that_players_own_command_prints(table, form):
    paths = table(f"export --format {form} --each-player -o out.{form}")["paths"]
    assert [Path(each).name for each in paths.values()] == [
        f"out-for-Lee.{form}",
        f"out-for-Kim.{form}",
    ]
    for player, path in paths.items():
        text = Path(path).read_bytes().decode()
        assert text == table.text(f"--as {player} export --format {form}")
        assert ("followed" in text, "broker" in text) == (player == "Kim", False)


def test_a_name_cannot_lead_to_another_folder_or_to_anothers_file(table):
    table("roster edit Marek --player ../A/B")
    table("roster edit Ysolde --player ..:a:b")
    paths = table("export --each-player -o out.md")["paths"]
    assert sorted(path.name for path in Path().glob("*.md")) == [
        "out-for--A-B-2.md",
        "out-for--a-b.md",
    ]
    assert len(paths) == 2


def test_it_needs_a_file_some_players_and_the_referee(crew):
    assert "Add -o FILE" in crew.refuses("export --each-player")
    assert "No sheet names its player" in crew.refuses("export --each-player -o out.md")
    crew("roster edit Marek --player Kim")
    assert "Only the referee" in crew.refuses("--as Kim export --each-player -o out.md")
    assert not list(Path().glob("*.md"))


@pytest.mark.parametrize("mask", ["", "z"])
def test_the_app_writes_one_for_each_player(table, mask):
    with playing(table.folder) as press:
        shown = press(f"2{mask}E→\t←")
        assert says("Each holds what only that player may know.", shown)
        press("\r")
        press.wait_for("Wrote")
    for player in ("Kim", "Lee"):
        written = Path(f"Test-log-for-{player}.html").read_bytes().decode()
        assert written == table.text(f"--as {player} export --format html")
