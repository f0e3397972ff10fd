import random

import pytest
from rich.text import Text

from acme_tui.ui.render.wrapping import wrap


def wrapped(text, width, indent=0):
    return [part.plain for part in wrap(Text(text), width, indent)]


@pytest.mark.parametrize("date", ["056-1106", "2301-06-14", "Day 1,200", "Day 77"])
def test_a_date_stays_with_what_it_is_the_date_of(date):
    first, second = f"Even odds by about {date},", f"nine in ten by about {date}."
    for width in range(len(second), 70):
        found = wrapped(f"{first} {second}", width)
        assert found in ([f"{first} {second}"], [first, second])


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Marek: To repair the air/raft, an uncertain task (chance 54%)", "(chance 54%)"),
        ("Sensor malfunction, and the team has earned 546 EXPS by it", "546 EXPS"),
        ("Str 7 Dex 9 End 7 Int 10 Edu 8 Soc 5", "Soc 5"),
        ("It is planned with a difficulty of DD 200 at first", "DD 200"),
    ],
)
def test_a_number_stays_with_its_label(text, kept):
    for width in range(22, 60):
        assert any(kept in part for part in wrapped(text, width))


def test_nothing_is_lost_and_no_line_is_too_wide():
    chance = random.Random(1)
    words = ["a", "by", "085-1105,", "+12", "漢字漢字", "x" * 30, "end.", " ", "54%"]
    for _ in range(300):
        text, width = " ".join(chance.choices(words, k=20)), chance.randint(9, 60)
        found = wrap(Text(text), width, 2)
        assert "".join("".join(part.plain.split()) for part in found) == "".join(text.split())
        assert max(part.cell_len for part in found) <= width
