"""Keeping some dice, and multiplying. Each total is worked out by hand."""

import pytest

from acme_tui.parsing.free_dice import free_dice


@pytest.mark.parametrize(
    ("spellings", "dice", "total"),
    [
        ("2d20kl1 | 2d20 kl1 | 2D20KL | 2d20 keep lowest | 2d20dh1", "17,4", 4),
        (
            "3d6kh2 | 3d6k2 | 3D keep 2 | 3Dkh2 | 3D drop lowest | 3D keep the best 2 | 3d6dl",
            "2,6,5",
            11,
        ),
        ("3d6kl2 | 3D, keep 2 lowest | 3D drop the highest", "2,6,5", 7),
        ("4d6kh3+1 | 4d6+1 drop lowest | 4d6 kh3 + 1", "3,3,3,6", 13),
        ("2d20kh1+1d4", "3,9,2", 11),
        ("2D x 10 | 2d6x10 | 2D×10 | 2D * 10 | 2DX10", "3,4", 70),
        ("2D x 10", "=7", 70),
        ("1D x 1,000 | 1D x 1000 credits", "4", 4_000),
        ("(2D+1) x 10 | ( 2D + 1 )*10", "3,4", 80),
        ("2D x 10 + 5", "3,4", 75),
        ("3d6kh2 x 10 | 3d6kh2x10", "1,2,3", 50),
    ],
)
def test_every_spelling_gives_the_total(acme, spellings, dice, total):
    for spelling in spellings.split(" | "):
        assert acme("dice --dice", dice, spelling)["total"] == total, spelling
        asked, _ = free_dice(spelling)
        assert free_dice(str(asked)) == (asked, "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("'2D+1 x 10'", "Write (2d6+1) x 10"),
        ("3d6kh4", "from 1 to 3"),
        ("3d6dl3", "from 1 to 2"),
        ("d20kh1", "no dice to choose among"),
        ("'2D x 0'", "multiplier"),
        ("'2D x 1.5'", "is not dice"),
        ("'2D x 10 x 2'", "is not dice"),
        ("'1d4+2d20 kh1'", "is not dice"),
        ("3d6kh2 --dice =9", "Type each die"),
    ],
)
def test_what_cannot_be_meant_is_refused(acme, line, cause):
    assert cause in acme.refuses(f"dice {line}")


@pytest.mark.parametrize("label", ["keep watch", "drop 3 crates", "xenon leak", "khan's mood"])
def test_words_that_only_start_alike_are_a_label(label):
    assert free_dice(f"2D {label}") == (free_dice("2D")[0], label)


def test_the_log_shows_what_was_dropped_and_a_correction_keeps_the_rule(acme):
    rolled = acme.logs("dice 3d6kh2 --dice 2,6,5")
    assert acme("log --players")[-1]["details"] == ["Dice: 2+6+5 (typed), less the 2 dropped"]
    acme(f"correct {rolled} --dice ?,1,?")
    assert acme.entry(rolled)["text"] == "3d6kh2: 7 (2, 1, 5)"


def test_a_rule_that_is_not_known_is_not_passed_over_in_silence(acme):
    assert "only a label" in acme("dice 2D with a Bane")["warnings"][0]
