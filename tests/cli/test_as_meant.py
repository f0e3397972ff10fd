"""What is saved is what was meant."""

import pytest


@pytest.mark.parametrize(
    ("typed", "bonus"),
    [
        ("garage +10, ship computer +20", 30),
        ("garage +10 and ship computer +20", 30),
        ("+10 +20", 30),
        ("+10 garage; +20 bay", 30),
        ("drive room, aft +10", 10),
        ("bay 2 +10", 10),
    ],
)
def test_labs_add_up(crew, typed, bonus):
    assert crew("project new X --dd 50 --leader Pell --lab", typed)["bonuses"] == {
        "Pell": 3 + bonus
    }


def test_wounds_toys_and_dms_add_up(crew):
    assert crew("roster edit Marek --wounds 'Str-6, Str-2'")["wounds"] == {"Str": 8}
    assert crew("project new X --dd 50 --leader Pell --toy 'Pell=kit +20, map +5'")["bonuses"] == {
        "Pell": 28
    }
    for typed, dm in (
        ("+1 +2", 3),
        ("-1 fog, -2 dark", -3),
        ("fog -1, dark -2", -3),
        ("+1 calm, clear", 1),
    ):
        assert crew("roll Pell 8+ --dm", typed)["dm"] == dm


@pytest.mark.parametrize(
    ("typed", "dice", "total"),
    [
        ("2d6 + 1 + 2", "3,4", 10),
        ("2d6+1d4-1", "3,4,2", 8),
        ("d20 - d4 for luck", "15,4", 11),
        ("D66+1", "3,5", 36),
        ("2D +2 damage", "1,1", 4),
    ],
)
def test_free_dice_are_summed(acme, typed, dice, total):
    assert acme("dice --dice", dice, typed)["total"] == total


def test_each_die_of_a_sum_has_its_own_sides(acme):
    assert "A d4 cannot show 6" in acme.refuses("dice 1d6+1d4 --dice 6,6")
    assert "is not dice" in acme.refuses("dice '1d6 x 10'")


@pytest.mark.parametrize(
    ("typed", "tn", "dm"),
    [
        ("land in a storm", 10, 2),
        ("land in a storm, hasty", 10, 0),
        ("To land in a storm hasty", 10, 0),
        ("land in a storm -1 fog", 10, 1),
        ("land in a storm (hasty)", 10, 0),
        ("land in a storm, fog -1", 10, 1),
        ("land in a storm 12+", 12, 2),
        ("land in a storm; 6+, hasty", 6, 0),
        ("land in a storm cellar", 8, 0),
        ("To land in a storm: 5+", 5, 0),
    ],
)
def test_a_kept_task_takes_terms_however_they_are_appended(crew, typed, tn, dm):
    crew("task add 'To land in a storm: 10+; Pilot'")
    rolled = crew("roll Ysolde", typed)
    assert (rolled["tn"], rolled["dm"]) == (tn, dm)


def test_the_start_of_a_kept_tasks_name_is_pointed_out(crew):
    crew("task add 'To engage the jump drive: 10+'")
    assert "library's To engage the jump drive" in crew("roll Pell engage")["warnings"][0]
