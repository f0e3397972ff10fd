"""Words that look as if they count, and do not, are named wherever a task or dice are typed."""

from pathlib import Path

import pytest

from acme_tui.parsing.profiles import read_profile
from tests.ui.playing import playing, says

BANE = "To land: Average (8+) Pilot check with a Bane"


@pytest.mark.parametrize(
    "command",
    [
        "roll Ysolde",
        "odds Ysolde",
        "party",
        "call task Ysolde",
        "task add",
        "contest Ysolde 8+ Marek",
        "correct {roll} --task",
        "activity add Course --takes 6w --who Pell --task",
    ],
)
def test_a_bane_is_named_by_every_command(crew, command):
    crew("roll Ysolde 8+")
    assert "Bane: no effect" in crew.text(command.format(roll=crew.last_id), BANE)
    crew("undo" if "activity" in command else "roll Ysolde 8+")
    named = crew.text(command.format(roll=crew.last_id), "To land with a Bane: 8+; Pilot")
    assert '"Bane" is another game' in named


def test_a_bane_is_named_on_import_and_whenever_the_kept_task_is_rolled(crew):
    Path("tasks.txt").write_text(f"{BANE}\nBribery, Soc, 1D rounds, Difficult (-2)")
    said = " ".join(crew("task import tasks.txt")["warnings"])
    assert all(words in said for words in ("1: with a Bane", "2: Read as Cepheus", "2: 1D rounds"))
    assert "Bane: no effect" in crew.text("roll Ysolde", "To land")


def test_the_roll_panel_names_it(crew):
    with playing(crew.folder) as press:
        assert says("Bane: no effect", press(f"rYsolde\r{BANE}"))


@pytest.mark.parametrize(
    "line",
    [
        "To pilot the ship: 8+; Dex",
        "To repair the Computer: 8+; Electronics",
        "To hold out for 3 days: 8+; End",
        "To reach the end: 8+; Athletics (strength)",
        "To go on a cautious walk: 8+; Social Engineering; +1 good Computer",
        "To fix bay C-3: 8+; Mechanical",
    ],
)
def test_plain_words_are_left_in_peace(line):
    assert read_profile(line).remarks == ()


@pytest.mark.parametrize(
    ("line", "part"),
    [
        ("8+; Pilot, Boon", "Boon"),
        ("8+; Pilot (boon)", "boon"),
        ("8+; Bribery (SOC)", "SOC"),
        ("8+; Mechanical; takes 10 minutes", "10 minutes"),
        ("Perception check", "Perception"),
        ("9+ pilot roll", "pilot roll"),
        ("Average (8+) Pilot check, opposed by Recon", "opposed by Recon"),
        ("Average (8+) Recon check, success gives DM+2 to the next check", "DM+2"),
        ("Average (8+) Pilot check, DM+2 if Navigation-3", "if Navigation-3"),
        ("Throw 8+, DM +2 per level of Pilot", "+2 per level"),
        ("Average (8+) Pilot check, DM-1 to DM-3", "-1 to"),
    ],
)
def test_what_does_not_count_is_named_once(line, part):
    reading = read_profile(line)
    assert [part in each for each in reading.lost + reading.profile.idle].count(True) == 1


@pytest.mark.parametrize(
    "typed",
    [
        "2d20 take the lower",
        "4d6 best 3",
        "2d6 DM+2",
        "2D minus 1",
        "2D twice",
        "2D6 x Cr1000",
        "2D-2 minimum 1",
        "1D and 1D",
    ],
)
def test_a_label_that_was_meant_to_change_the_throw(acme, typed):
    assert "only a label" in acme.text("dice", typed)
