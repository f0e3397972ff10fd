"""An entry that follows by itself from another names it."""

from tests.ui.playing import playing


def causes(acme, flags=""):
    """Each caused entry's text, with its cause's."""
    log = {each["id"]: each for each in acme(f"log --limit 0 {flags}")}
    return {
        each["text"]: log[each["caused_by"]]["text"] for each in log.values() if each["caused_by"]
    }


def test_whatever_follows_by_itself_names_its_cause(acme):
    acme("roster add Ada --upp 777777 --competency 10")
    acme("roll Ada 'To defuse: DD 10' --dice 50 --grant")
    acme("project new Cell --dd 20 --duration 2d --leader Ada --gives-stock 'cells +2'")
    acme("project new Truck --dd 120 --duration 40d --leader Ada --after Cell")
    acme("project need Truck cells --amount 2")
    acme("project need Truck Cell")
    acme("roster hit Ada 'Str 2' --recovery 2d")
    acme("remind Rent 2d --stock 'credits -5'")
    acme("advance")
    acme("project roll Cell --dice 50")
    won, passage = (
        "Cell: run 1 succeeded, best 60 of 20. 840 EXPS",
        "Time passes: 2 days, to 003-1105",
    )
    assert causes(acme) == {
        "420 EXPS to Ada: To defuse": "Ada: To defuse: success by 50 (60 vs DD 10)",
        "Recovery of Ada: started. 2 days, for Ada": "Ada is wounded: Str 7 → 5",
        "Reminder: Rent": passage,
        "credits -5: Rent": "Reminder: Rent",
        "Recovery of Ada: succeeded": passage,
        "Ada gains full health": "Recovery of Ada: succeeded",
        "cells +2: Cell": won,
        "cells -2: for Truck": "Truck: needs 2 cells",
        "Truck: need met: 2 cells": "Truck: needs 2 cells",
        "Truck: need met: Cell": won,
        "Truck: started. DD 120, 40 days": won,
    }
    assert acme("check")["ok"]


def test_players_get_a_cause_by_their_own_numbers_and_never_a_secret_one(acme):
    acme("roster add Ada")
    for _ in range(3):
        acme("note hidden --secret")
    rolled = acme("roll Ada 'DD 10' --dice 50 --grant")["id"]
    assert [each["caused_by"] for each in acme("--as Kim log")] == [None, None, None, 3]
    acme(f"hide {rolled}")
    assert [each["caused_by"] for each in acme("--as Kim log")] == [None, None, None]


def test_a_grant_made_afterwards_names_its_roll(acme):
    acme("roster add Ada")
    rolled = acme("roll Ada 'DD 10' --dice 50")["id"]
    with playing(acme.folder) as press:
        press("x\r")
    acme(f"award Ada 5 --for {rolled}")
    acme("award Ada 420")
    assert [each["caused_by"] for each in acme("log --kind award")] == [rolled, rolled, None]
    assert "not a won DD task" in acme.refuses("award Ada 5 --for 2")


def test_a_grant_is_taken_back_whatever_its_amount_has_become(acme):
    acme("roster add Ada")
    rolled = acme.logs("roll Ada 'DD 42' --dice 50 --grant")
    acme(f"correct {rolled + 1} --amount 1000 --text 'less'")
    acme(f"correct {rolled} --dice 60")
    assert acme.exps() == {"Ada": 1_000}
    acme(f"void {rolled}")
    assert acme.exps() == {"Ada": 0}


def test_an_award_that_only_looks_like_a_grant_stays(acme):
    acme("roster add Ada")
    rolled = acme.logs("roll Ada 'To defuse: DD 10' --dice 50")
    acme("award Ada 420 --reason 'To defuse'")
    acme(f"void {rolled}")
    assert acme.exps() == {"Ada": 420}


def test_gifts_move_with_a_success_to_an_earlier_roll(acme):
    acme("roster add Ada --competency 10 --manager")
    gifts = "--gives-stock 'cells +2' --gives-skill Pilot"
    acme(f"project new Cell --dd 100 --duration 8w --leader Ada {gifts}")
    acme("advance")
    first = acme.logs("project roll Cell --dice 15")
    acme("advance")
    acme("project roll Cell --dice 95")
    acme(f"correct {first} --dice 95")
    gifts = [(each["date"], each["caused_by"], each["void"]) for each in acme("log --kind gift")]
    assert gifts == [("015-1105", first, False)] * 2
    assert [line["date"] for line in acme("stock ledger cells")] == ["015-1105"]
    acme(f"correct {first} --dice 15")
    assert (acme.stock(), acme("roster list")[0]["skills"]) == ({"cells": 0}, {})
    acme(f"correct {first} --dice 95")
    assert [each["date"] for each in acme("log --players --kind gift")] == ["015-1105"] * 2


def test_an_activitys_end_and_gifts_move_with_its_success(crew):
    crew("activity add Course --takes 1w --who Pell --task 8+ --gives-skill Pilot")
    crew("advance")
    first = crew.logs("activity roll Course --dice 1,1")
    crew("advance")
    crew("activity roll Course --dice 6,6")
    crew(f"correct {first} --dice 6,6")
    assert [(each["date"], each["text"]) for each in crew("log --players")[-3:-1]] == [
        ("015-1105", "Time passes: 7 days"),
        ("008-1105", "Course: succeeded"),
    ]
    assert crew("log --players")[-1]["date"] == "008-1105"


def test_voiding_time_leaves_a_notice_that_had_rung_before(acme):
    acme("remind Rent --every 1w --stock 'credits -5'")
    acme("advance")
    before = acme.state.copy()
    acme(f"void {acme.logs('advance 1w')}")
    assert acme("status")["reminders"] == ["Rent"]
    assert acme.state.copy() == before


def test_hiding_a_roll_warns_that_its_grant_still_shows(acme):
    acme("roster add Cora")
    acme("roll Cora 'To defuse it: DD 42' --dice 50 --grant")
    roll, grant = (each["id"] for each in acme("log")[-2:])
    assert f"Players still see what followed from it: #{grant}" in acme.text(f"hide {roll}")
    acme("undo")
    acme(f"hide {grant}")
    assert "still see" not in acme.text(f"hide {roll}")
