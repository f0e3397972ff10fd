"""What an activity costs is paid at the start of each period."""

import pytest

COURSE = "activity add Course --takes 1w --who Pell --task 8+ --successes 2 --costs 'credits 100'"


@pytest.fixture
def course(crew):
    crew("stock add credits 1000")
    crew(COURSE)
    return crew


def roll(acme, dice):
    acme("advance")
    return acme.logs(f"activity roll Course --dice {dice}")


def test_each_period_is_paid_for_as_it_starts(course):
    left = [course.stock()["credits"]]
    for dice in ("6,6", "1,1", "6,6"):
        roll(course, dice)
        left.append(course.stock()["credits"])
    assert left == [900, 800, 700, 700]
    course("activity again Course")
    assert course.stock() == {"credits": 600}


def test_a_persona_can_pay_and_only_their_player_sees_it(crew):
    crew("roster edit Pell --player Kim")
    crew("stock add credits 50 --owner Pell")
    started = crew("activity add Spa --takes 3d --who Pell --costs Cr80 --paid-by Pell")
    assert started["warnings"] == ["Pell's credits went below zero, to -30."]
    assert crew.stock() == {}
    assert crew("--as Kim activity list")[0]["costs"] == "Pell's credits 80"
    assert crew("--as Lee activity list")[0]["costs"] == ""


def test_a_voided_roll_takes_the_next_payment_with_it(course):
    course(f"void {roll(course, '1,1')}")
    assert course.stock() == {"credits": 900}


def test_a_corrected_roll_pays_for_just_the_periods_that_there_were(course):
    roll(course, "6,6")
    second = roll(course, "1,1")
    roll(course, "1,1")
    assert course.stock() == {"credits": 600}
    course(f"correct {second} --dice 6,6")
    assert course.stock() == {"credits": 800}
    course(f"correct {second} --dice 1,2")
    assert course.stock() == {"credits": 700}


def test_the_cost_follows_a_renamed_stock_and_holds_it(course):
    course("stock edit credits --name cash")
    roll(course, "1,1")
    assert course.stock() == {"cash": 800}
    assert "still used by Course" in course.refuses("stock remove cash")


def test_a_forecast_counts_what_a_course_will_cost(crew):
    """Four weeks are paid for, so 100 a week from day 3 reaches 300 on day 45, not on day 24."""
    crew("activity add Course --takes 1w --who Pell --task 2+ --successes 4 --costs Cr100")
    crew("stock add credits 0")
    crew("remind Pay 3d --every 1w --quiet --stock Cr100")
    crew("project new Mast --dd 1 --duration 1d --leader Ysolde")
    crew("project need Mast credits --amount 300")
    assert crew("project forecast Mast")["likely"] == "047-1105"
    crew("advance 46d --through")
    assert crew("project show Mast")["state"] == "succeeded"
