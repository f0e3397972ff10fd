"""Whatever was built on a corrected entry and stays is named, and nothing else is."""

import re

import pytest


def staying(acme, line):
    """The texts of the entries that the preview names, having checked that the deed agrees."""
    said = acme(f"{line} --dry-run")["consequences"]
    named = [each for each in said if each.startswith("Stays")]
    assert set(named) <= set(acme(line).get("warnings", ()))
    numbers = [
        int(each) for text in named for each in re.findall(r"#(\d+)", text.partition(":")[2])
    ]
    return [acme.entry(number)["text"].partition(",")[0] for number in numbers]


@pytest.fixture
def ada(acme):
    acme("roster add Ada --upp 777777 --competency 10")
    acme("roster add Bo --upp 777777")
    return acme


def won(acme, project, die=95):
    acme("advance")
    return acme.logs(f"project roll {project} --dice {die}")


def test_a_whole_chain_of_projects(ada):
    terms = "--duration 10d --leader Ada"
    ada(f"project new Cell --dd 100 {terms} --gives-lab 'garage +15' --gives-stock 'cells +2'")
    ada(f"project new Truck --dd 120 {terms} --after Cell --lab garage --gives-skill Pilot")
    ada(f"project new Road --dd 150 {terms} --after Truck")
    ada("project need Truck cells --amount 2")
    cell = won(ada, "Cell")
    won(ada, "Truck")
    ada("roll Ada 'To fly: 8+; Pilot' --dice 4,3")
    ada("roll Bo 'To walk: 8+; Pilot' --dice 4,3")
    won(ada, "Road", 5)
    said = ada.text(f"correct {cell} --dice 5 --dry-run")
    assert "lab +15" not in said
    assert "cells: 0 → -2" in said
    assert sorted(staying(ada, f"correct {cell} --dice 5")) == [
        "Ada gains Pilot-1",
        "Ada: To fly: success",
        "Road: run 1 failed",
        "Road: started. DD 150",
        "Truck: need met: 2 cells",
        "Truck: run 1 succeeded",
        "Truck: started. DD 120",
    ]


@pytest.mark.parametrize(("amount", "named"), [(3, ["Smelt: need met: 5 ore"]), (7, [])])
def test_a_need_that_took_more_than_there_now_is(ada, amount, named):
    mined = ada.logs("stock add ore 50")
    ada("project new Smelt --dd 150 --duration 10d --leader Ada")
    ada("project need Smelt ore --amount 5")
    assert staying(ada, f"correct {mined} --amount {amount}") == named
    assert ada.stock() == {"ore": amount - 5}


def test_a_need_that_would_have_been_met_sooner(ada):
    mined = ada.logs("stock add ore 3")
    ada("project new Smelt --dd 150 --duration 10d --leader Ada")
    ada("project need Smelt ore --amount 5")
    ada("advance 4d")
    assert "enough ore on 001-1105" in ada.text(f"correct {mined} --amount 30")


def test_spending_that_now_overdraws(ada):
    paid = ada.logs("stock add credits 100")
    ada("stock spend credits 30 --reason fuel")
    ada("stock spend credits 30 --reason food")
    assert staying(ada, f"correct {paid} --amount 50") == ["credits -30: food"]


def test_a_toy_that_has_changed_hands_and_what_it_then_won(ada):
    ada("project new Cell --dd 100 --duration 10d --leader Ada --gives-toy 'scanner +10 (Scans)'")
    cell = won(ada, "Cell")
    ada("roster edit Ada --toys ''")
    ada("roster edit Bo --toys 'scanner +10 (Scans)'")
    ada("roll Ada 'To scan: DD 50; Scans' --dice 45")
    ada("roll Bo 'To scan: DD 50; Scans' --dice 45 --grant")
    ada("roster level-up Bo")
    assert staying(ada, f"void {cell}") == [
        "Bo: toys none → scanner +10 (Scans)",
        "Bo: To scan: success by 5 (55 vs DD 50)",
        "2",  # 2,100 EXPS to Bo
        "Bo reaches Level 2",
    ]


def test_rolls_made_before_a_gift_that_now_came_earlier(ada):
    ada("project new Cell --dd 100 --duration 10d --leader Ada --gives-skill Pilot")
    first = won(ada, "Cell", 5)
    ada("roll Ada 'To fly: 8+; Pilot' --dice 6,6")
    won(ada, "Cell")
    ada("roll Ada 'To land: 8+; Pilot' --dice 6,6")
    assert staying(ada, f"correct {first} --dice 95") == ["Ada: To fly: failure by 1 (7 vs 8+)"]


def test_checks_made_while_a_wound_was_outstanding(ada):
    wound = ada.logs("roster hit Ada 'Str 4'")
    for task in ("To lift: 8+; Str", "To think: 8+; Int"):
        ada("roll Ada --check 2,3 --dice 4,3", task)
    ada("roster heal Ada")
    ada("roll Ada 'To heave: 8+; Str' --check 2,3 --dice 4,3")
    assert staying(ada, f"void {wound}") == ["Ada: To lift: failure by 1 (7 vs 8+)"]


def test_rolls_that_a_need_put_off_keep_their_dates(ada):
    ada("project new Lens --dd 300 --duration 100d --leader Ada")
    need = ada.logs("project need Lens parts")
    ada("advance 3d")
    ada("project need Lens parts --met")
    for _ in range(4):
        won(ada, "Lens", 5)
    assert "3 later entries" in ada.text(f"void {need} --dry-run")
    assert staying(ada, f"void {need}") == [f"Lens: run {run} failed" for run in (1, 2, 3, 4)]


def test_the_time_that_a_voided_task_took(ada):
    rolled = ada.logs("roll Ada 'To dig: 8+; 2 hours' --pass")
    assert staying(ada, f"void {rolled}") == ["Time passes: 2 hours"]
    rolled = ada.logs("roll Ada 'To dig: 8+; 2 hours'")
    ada("advance 1d")
    assert staying(ada, f"void {rolled}") == []


def test_a_follower_given_up_while_it_waited(ada):
    ada("project new Cell --dd 100 --duration 10d --leader Ada")
    ada("project new Truck --dd 120 --duration 10d --leader Bo --after Cell")
    cell = won(ada, "Cell", 5)
    ada("project abandon Truck")
    assert staying(ada, f"correct {cell} --dice 95") == ["Truck: abandoned at DD 120"]


def test_a_reminder_that_was_set_from_the_wrong_day(ada):
    passage = ada.logs("advance 10d")
    ada("remind Rent 30d")
    (named,) = staying(ada, f"correct {passage} --duration 1d")
    assert "Rent" in named


@pytest.fixture
def truck(ada):
    """Cell's lab and cells are used by Truck, whose credits are then spent."""
    terms = "--duration 10d --leader Ada"
    ada(f"project new Cell --dd 100 {terms} --gives-lab 'garage +15' --gives-stock 'cells +2'")
    ada(f"project new Truck --dd 120 {terms} --after Cell --lab garage --gives-stock 'cash +9'")
    ada("project need Truck cells --amount 2")
    return ada


def test_nothing_stays_of_a_success_that_is_taken_back_and_given_again(truck):
    cell = won(truck, "Cell")
    won(truck, "Truck")
    truck(f"correct {cell} --dice 5")
    assert "rolled without" not in truck.text(f"correct {cell} --dice 95")


def test_what_would_only_have_come_sooner_is_one_line(truck):
    need = truck.logs("project need Cell wire")
    truck("advance 3d")
    truck("project need Cell wire --met")
    cell = won(truck, "Cell")
    built = won(truck, "Truck")
    spent = truck.logs("stock spend cash 9")
    first, rest = truck(f"void {need}")["warnings"]
    assert first.startswith(f"Stays (it would have fallen on another day): #{cell} ")
    assert rest.startswith("Stays (built on that date)")
    assert f"#{built}," in rest
    assert rest.endswith(f"#{spent}")


def test_an_entry_that_the_correction_makes_is_not_said_to_stay(truck):
    cell = won(truck, "Cell", 5)
    truck("advance 2d")
    last = truck("log")[-1]["id"]
    said = [each for each in truck(f"correct {cell} --dice 95")["warnings"] if "Stays" in each]
    assert "Stays (Cell succeeded on 011-1105): Truck waited until today" in said
    assert all(int(each) <= last for each in re.findall(r"#(\d+)", " ".join(said)))


def test_a_need_moved_to_another_stock_leaves_nothing_behind(ada):
    ada("stock add ore 9")
    ada("stock add tin 9")
    ada("project new Smelt --dd 150 --duration 10d --leader Ada")
    need = ada.logs("project need Smelt ore --amount 5")
    assert staying(ada, f"correct {need} --text tin") == []
    assert ada.stock() == {"ore": 9, "tin": 4}
