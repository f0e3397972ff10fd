"""Activities and wounds."""

from collections import Counter
from random import Random

import pytest

from acme_tui import Campaign
from acme_tui.operations.downtime.activities import AddActivity
from acme_tui.operations.downtime.wounds import Wound
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.time import PassTime

COURSE = "activity add Course --takes 6w --who Pell --task 8+ --successes 2 --tries 3"


def test_a_course_has_exact_odds_stops_the_clock_and_teaches(crew):
    assert "Did you mean Pilot" in crew.refuses(f"{COURSE} --gives-skill Pilto")
    assert crew(f"{COURSE} --gives-skill Pilot")["chance"] == pytest.approx(325 / 864)
    assert crew("who")[-1] == {"name": "Pell", "doing": ["Course"], "free_from": "085-1105"}
    assert crew("advance 1y")["due"] == crew("status")["due"] == ["Course"]
    assert "must be rolled" in crew.refuses("advance 1d")
    assert crew("activity roll Course --dice 6,6")["chance"] == pytest.approx(1 - (21 / 36) ** 2)
    crew("advance")
    assert crew("activity roll Course --dice =8")["state"] == "succeeded"
    assert crew("roster list")[-1]["skills"] == {"Pilot": 1}


def test_a_course_starts_again_from_nothing_and_can_be_stopped(crew):
    crew(COURSE)
    for _ in range(2):
        crew("advance")
        crew("activity roll Course --dice 6,6")
    again = crew("activity again Course")
    assert (again["next"], again["successes"], len(crew("activity list"))) == ("127-1105", 0, 1)
    assert crew("activity stop Course")["state"] == "stopped"


def test_its_rolls_can_be_corrected_and_the_gift_follows(crew):
    def state():
        return crew("activity list")[0]["state"], crew("roster list")[-1]["skills"]

    crew(f"{COURSE} --gives-skill Pilot")
    for dice in ("6,6", "1,1", "1,1"):
        crew("advance")
        crew("activity roll Course --dice", dice)
    first, second, third = (entry["id"] for entry in crew("log --kind task"))
    assert state() == ("failed", {})
    assert "latest roll" in crew.refuses(f"void {second}")
    crew(f"correct {second} --dice 5,5")
    assert state() == ("succeeded", {"Pilot": 1})
    assert [entry["id"] for entry in crew("log --kind task") if entry["void"]] == [third]
    crew(f"correct {first} --dice 1,2")
    assert state() == ("active", {})
    crew(f"void {second}")
    assert state() == ("due", {})
    assert crew("check")["ok"]


def test_players_see_neither_a_secret_activity_nor_how_uncertain_rolls_went(crew):
    crew("activity add Plot --takes 1d --who Marek --secret --gives-stock 'loot +5'")
    crew("activity add Dig --takes 1d --who Pell --task '8+; uncertain' --successes 2")
    crew("advance")
    crew("activity roll Dig --dice 4,6")
    assert [(a["name"], a["successes"]) for a in crew("activity list --players")] == [("Dig", 0)]
    shown = crew.text("log --players --full") + crew.text("stock list --players")
    assert "Plot" not in shown
    assert "loot" not in shown


def test_wounds_add_heal_and_recover(crew):
    assert crew("roster hit Marek 'Str 4'")["current_upp"] == "288894"
    assert crew("roster hit Marek 'str-1, End 2D' --dice 3,2")["current_upp"] == "183894"
    assert "2 points left over" in crew.text("roster hit Marek '3 Str'")
    assert "Str is at 0" in crew("odds Marek 8+")["warnings"]
    assert crew("roster heal Marek 'Str 2'")["current_upp"] == "283894"
    crew("roster hit Marek Dex1 --recovery 3d")
    assert crew("advance 9d")["date"] == "004-1105"
    assert crew("roster list")[1]["current_upp"] == "688894"
    assert "characteristic" in crew.refuses("roster hit Marek 'Leg 2'")
    assert "no UPP" in crew.refuses("roster hit Pell 'Str 2'")


def test_ten_years_of_running_through_misses_nothing(crew):
    """Against the days counted one at a time."""
    campaign, rng = Campaign.open(crew.folder), Random(5)
    periods = {f"Work {number}": rng.randint(20, 200) for number in range(20)}
    for name, days in periods.items():
        campaign.do(AddActivity(name=name, takes=f"{days}d", who=("Marek",), task="14+"))
    runs = {f"Plan {number}": rng.randint(150, 400) for number in range(10)}
    for name, days in runs.items():
        campaign.do(AddProject(name=name, dd="9999", duration=f"{days}d", leader="Marek"))
    start = crew.state.now
    campaign.do(PassTime(time="3650 days", through=True))
    history = campaign.db().table("history").all()
    made = Counter(
        (entry.get("attempt", {}).get("project") or entry["rolls"][0]["task"], entry["at"] - start)
        for entry in history
        if entry["kind"] in ("task", "attempt")
    )
    assert made == rolls_counted_by_day(periods, runs)
    assert len(made) > 700


def rolls_counted_by_day(periods, runs):
    rolls, left = Counter(), periods | runs
    for day in range(1, 3651):
        for name in left:
            left[name] -= 1
            if not left[name]:
                rolls[name, day * 86_400] += 1
                if name in runs:  # so high a DD shrinks each run by the least: one day
                    runs[name] -= 1
                left[name] = (periods | runs)[name]
    return rolls


def test_a_scratch_does_not_cut_a_long_recovery_short(crew):
    crew("roster hit Ysolde 'End 7' --recovery '6 weeks'")
    assert "until 043-1105" in crew.text("roster hit Ysolde 'Dex 1' --recovery '1 hour'")
    crew("advance 41d")
    assert crew("roster list")[0]["current_upp"] == "780A85"
    crew("advance 1d")
    assert crew("roster list")[0]["current_upp"] == "797A85"


def test_a_recovery_is_lengthened_by_a_wound_and_shortened_without_one(crew):
    crew("roster hit Ysolde 'Dex 1' --recovery '3 days'")
    crew("roster hit Ysolde 'End 7' --recovery '6 weeks'")
    assert [each["next"] for each in crew("activity list")] == ["043-1105"]
    Campaign.open(crew.folder).do(Wound(who="Ysolde", recovery="1 week"))
    assert [each["next"] for each in crew("activity list")] == ["008-1105"]


def test_a_renamed_persona_still_has_one_recovery(acme):
    acme("roster add Ada --upp 777777")
    acme("roster hit Ada 'Str 4' --recovery 60d")
    acme("roster edit Ada --name Eve")
    acme("roster add Ada --upp 777777")
    acme("roster hit Eve 'End 1' --recovery 1d")
    acme("roster hit Ada 'End 1' --recovery 2d")
    assert {each["name"]: (each["who"], each["next"]) for each in acme("activity list")} == {
        "Recovery of Eve": (["Eve"], "061-1105"),
        "Recovery of Ada": (["Ada"], "003-1105"),
    }


def after_tries(acme, *throws):
    for dice in throws:
        acme("advance")
        acme("activity roll Course --dice", dice)
    return acme("activity list")[0], acme("activity list --players")


def test_it_fails_once_it_cannot_get_enough_successes(crew):
    crew(COURSE)
    assert after_tries(crew, "1,1")[0]["state"] == "active"
    assert after_tries(crew, "1,2")[0]["state"] == "failed"
    assert crew("who")[-1]["doing"] == []
    crew(f"correct {crew('log --kind task')[0]['id']} --dice 6,6")
    assert crew("activity list")[0]["state"] == "active"


@pytest.mark.parametrize(
    ("throws", "state", "players_chance"),
    [
        # A 5 wins with 4 faces of the referee's die, and a 3 with 2. Of the ways in which they did
        # not both win, 20 of 28 have one success, and the last try then wins 15 times in 36.
        (("5,1", "3,1"), "active", 20 / 28 * 15 / 36),
        (("5,6", "3,1"), "active", 20 / 28 * 15 / 36),
        (("1,6", "1,6"), "failed", 0),  # players know that a 1 cannot reach 8
        (("5,1", "3,1", "6,6"), "failed", 0),
    ],
)
def test_uncertain_tries_tell_players_only_what_their_dice_do(crew, throws, state, players_chance):
    crew(COURSE.replace("8+", "'8+; uncertain'"))
    known, (seen,) = after_tries(crew, *throws)
    assert known["state"] == seen["state"] == state
    assert seen["chance"] == pytest.approx(players_chance)


def test_a_secret_activity_fails_at_once_even_if_uncertain(crew):
    crew(COURSE.replace("8+", "'8+; uncertain'") + " --secret")
    assert after_tries(crew, "5,1", "3,1")[0]["state"] == "failed"
