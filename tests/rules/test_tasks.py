from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from acme_tui.parsing.profiles import read_profile
from acme_tui.rules import odds, tasks
from acme_tui.rules.dice import Die
from acme_tui.rules.house import HouseRules
from acme_tui.rules.profile import DM, Profile

HOUSE = HouseRules()
TWO_D = 2 @ icepool.d6
# Down: the TN less all DMs, from 3+ to 12+. Across: the player's die.
UNCERTAIN_TABLE = "?SSSSS ??SSSS ???SSS ????SS ?????S F????? FF???? FFF??? FFFF?? FFFFF?".split()
TOLD = {"S": "certain success", "F": "certain failure", "?": "uncertain"}


def setup(text, skills=None, house=HOUSE, competency=0, **characteristics):
    return tasks.prepare(
        read_profile(text).profile, tasks.Sheet(skills or {}, characteristics, competency), house
    )


def roll(prepared, dice, check=()):
    return tasks.resolve(
        prepared, Random(0), [Die(face) for face in check], [Die(face) for face in dice]
    )


def check_die(value):
    return TWO_D.map(lambda total: (total <= value) + (total <= value - 10))


@pytest.mark.parametrize("need", range(3, 13))
@pytest.mark.parametrize("die", range(1, 7))
def test_every_cell_of_the_uncertain_table(need, die):
    prepared = setup(f"{need + 1}+; uncertain, +1")
    assert {roll(prepared, (die, hidden)).told for hidden in range(1, 7)} == {
        TOLD[UNCERTAIN_TABLE[need - 3][die - 1]]
    }


def test_uncertain_extends_past_the_table_and_to_more_dice():
    assert roll(setup("2+; uncertain"), (1, 1)).told == "certain success"
    assert roll(setup("13+; uncertain"), (6, 6)).told == "certain failure"
    assert roll(setup("12+; 3D, uncertain"), (6, 5, 1)).told == "certain success"


def test_the_probability_table():
    shown = [odds.percent(setup(f"{tn}+").chance) for tn in range(3, 13)]
    assert shown == [f"{each}%" for each in (97, 92, 83, 72, 58, 42, 28, 17, 8, 3)]


@pytest.mark.parametrize(
    ("qualifier", "skills", "intelligence", "chance"),
    [
        ("", {"Gravitics": 1}, 8, "29/54"),
        ("", {"Gravitics": 1}, 12, "761/1296"),
        ("", {"Gravitics": 1}, 15, "403/648"),
        ("", {"Gravitics": 0}, 8, "245/648"),
        ("hasty", {"Gravitics": 1}, 8, "20/81"),
        ("", {}, 8, "0"),
    ],
)
def test_worked_odds(qualifier, skills, intelligence, chance):
    assert setup(f"9+; Gravitics, Int; {qualifier}", skills, Int=intelligence).chance == Fraction(
        chance
    )


@pytest.mark.parametrize(
    ("rolled", "value", "dm"),
    [(8, 8, 1), (9, 8, 0), (12, 12, 1), (2, 12, 2), (5, 15, 2), (6, 15, 1)],
)
def test_characteristic_check(rolled, value, dm):
    assert tasks.check_dm(rolled, value) == dm


@given(
    st.integers(0, 24),
    st.integers(1, 5),
    st.none() | st.integers(0, 5),
    st.integers(0, 22),
    st.integers(0, 22),
    st.integers(-4, 4),
)
def test_odds_agree_with_icepool(tn, dice, level, dexterity, education, dm):
    profile = Profile("", tn, assets=(("Pilot",), ("Dex",), ("Edu",)), dice=dice, dms=(DM(dm),))
    sheet = tasks.Sheet(
        {} if level is None else {"Pilot": level}, {"Dex": dexterity, "Edu": education}, 0
    )
    total = (
        dice @ icepool.d6
        + check_die(dexterity)
        + check_die(education)
        + dm
        + (-5 if level is None else level)
    )
    assert tasks.prepare(profile, sheet, HOUSE).chance == total.probability(">=", tn)


@given(st.integers(1, 230), st.integers(0, 30), st.sampled_from([95, 99]))
def test_exp_task_odds_agree_with_icepool(dd, competency, critical_from):
    die = icepool.d100.map(lambda face: face + icepool.d100 if face >= critical_from else face)
    prepared = setup(
        f"DD {dd}", house=HouseRules(critical_from=critical_from), competency=competency
    )
    assert prepared.chance == (die + competency).probability(">=", dd)


def test_contest_odds_agree_with_icepool():
    lead = (TWO_D + check_die(9) + 2 - 8) - (3 @ icepool.d6 - 10)
    expected = tuple(lead.probability(sign, 0) for sign in (">", "==", "<"))
    assert (
        tasks.contest_odds(setup("8+; Pilot, Dex", {"Pilot": 2}, Dex=9), setup("10+; 3D"))
        == expected
    )


@pytest.mark.parametrize(
    ("text", "skills", "dm"),
    [
        ("8+; Pilot or Ship's Boat", {"Pilot": 1, "Ship's Boat": 3}, 3),
        ("8+; Pilot or Ship's Boat", {"Ship's Boat": 0}, 0),
        ("8+; Pilot or Ship's Boat", {}, -5),
        ("8+; Pilot, Navigation", {"Pilot": 1, "Navigation": 2}, 3),
        ("8+; Pilot, Navigation", {"Navigation": 2}, 2),
        ("8+; Pilot, Navigation", {}, -5),
        ("8+; Pilot; unskilled OK", {}, 0),
        ("8+; Pilot", {"JoT": 2}, -5),
        ("8+; Mech; hasty, +1 tools", {"Mechanics": 2}, 1),
    ],
)
def test_skill_dms(text, skills, dm):
    assert roll(setup(text, skills), (3, 3)).dm == dm


def test_the_better_of_a_skill_and_a_characteristic_is_used():
    assert setup("8+; Pilot or Dex", Dex=9).checks == (("Dex", 9),)
    assert setup("8+; Pilot or Dex", {"Pilot": 2}, Dex=9).checks == ()
    assert setup("8+; Int or Edu", Int=5, Edu=10).checks == (("Edu", 10),)


def test_jack_of_all_trades_is_pointed_out_or_cancels_the_penalty():
    assert "Jack-o-T" in " ".join(setup("8+; Pilot", {"Jack-o-T": 1}).warnings)
    assert (
        roll(setup("8+; Pilot", {"Jack-o-T": 1}, HouseRules(jack_of_all_trades=True)), (3, 3)).dm
        == 0
    )


@pytest.mark.parametrize(
    ("qualifier", "dice", "success", "exceptional", "mishap"),
    [
        ("", (4, 4), True, False, False),
        ("", (6, 6), True, True, False),
        ("", (2, 3), False, False, False),
        ("", (2, 2), False, True, True),
        ("hazardous", (3, 4), False, False, True),
        ("safe", (1, 1), False, True, False),
        ("+6", (1, 1), True, False, False),
        ("-5", (6, 6), False, False, False),
    ],
)
def test_degrees_and_mishaps(qualifier, dice, success, exceptional, mishap):
    result = roll(setup(f"8+; {qualifier}"), dice)
    assert (result.success, result.exceptional, result.mishap) == (success, exceptional, mishap)


def test_a_critical_adds_one_die_and_a_won_dd_task_offers_exps():
    result = roll(setup("DD 42", competency=10), (99, 100))
    assert (len(result.dice), result.total, result.exps_offered) == (2, 209, 42 * 42)
    assert roll(setup("DD 42", competency=10), (31,)).exps_offered == 0
