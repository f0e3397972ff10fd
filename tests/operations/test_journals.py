"""A persona's journal, which its player writes."""

import pytest


@pytest.fixture
def table(crew):
    crew("roster edit Ysolde --player Kim --notes 'A clone'")
    crew("roster edit Marek --player Lee")
    return crew


def test_only_its_player_and_the_referee_read_it(table):
    written = table("--as Kim roster edit Ysolde --journal", "I owe the Duke.\nTell nobody.")
    assert (written["journal"], written["notes"]) == ("I owe the Duke.\nTell nobody.", "")
    assert table.state.persona("Ysolde").notes == "A clone"
    for reading in ("roster list --json", "log", "roster export", "export --format html"):
        assert "Duke" in table.text(reading)
        assert "Duke" in table.text(f"--as Kim {reading}")
        assert "Duke" not in table.text(f"--as Lee {reading}")
    assert "Duke" not in table.text("export --players") + table.text("roster export --players")


def test_the_log_has_only_what_is_new(table):
    table("--as Kim roster edit Ysolde --journal", "Day one.")
    table("--as Kim roster edit Ysolde --journal", "Day one.\nDay two.")
    assert table("log")[-1]["text"] == "Journal of Ysolde: Day two."


def test_a_player_writes_nothing_else(table):
    for line in ("Marek --journal Hello", "Ysolde --journal Hello --level 9", "Ysolde --notes Hi"):
        assert "the referee" in table.refuses(f"--as Kim roster edit {line}")
    assert "limit is 10,000" in table.refuses("--as Kim roster edit Ysolde --journal", "x" * 10_001)


@pytest.mark.parametrize("form", ["text", "csv"])
def test_it_is_exported_and_read_back_but_never_overwritten(table, tmp_path, form):
    table("roster edit Ysolde --journal", "Pilot-3 one day.\nMet 777777 Smith, deceased.")
    table(f"roster export --format {form} -o", tmp_path / "party")
    other = type(table).new(tmp_path / "other")
    other("roster import", tmp_path / "party")
    assert other.state.persona("Ysolde").journal == table.state.persona("Ysolde").journal
    table("roster edit Ysolde --journal Newer")
    table("roster import", tmp_path / "party")
    assert table.state.persona("Ysolde").journal == "Newer"
