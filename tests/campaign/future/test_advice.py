import pytest

from acme_tui.campaign.future.advice import advise
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.projects.rearranging import ApplyChanges
from acme_tui.rules.refusal import Refusal
from acme_tui.service.campaign import Campaign
from tests.campaign.future.boards import random_board


@pytest.fixture
def cell(acme):
    acme("set month_days 30")
    acme("roster add Lea --level 2 --competency 20 --player Ann")
    acme("roster add Max --competency 15")
    acme("roster add Tia --competency 5")
    acme("roster add Pam --competency 4 --manager")
    acme("project new Cell --dd 150 --duration '12 months' --leader Lea --member Max --member Tia")
    return acme


def changes(acme, goal="Cell"):
    return [each["change"] for each in acme(f"project advise {goal}")]


def test_the_manager_saves_the_days_of_the_worked_case(cell):
    best = cell("project advise Cell")[0]
    assert set(best) == {"change", "project", "days_saved", "likely"}
    assert best["change"] == "Pam replaces Tia on Cell as manager."
    assert best["days_saved"] == pytest.approx(1444 - 428, rel=0.03)


def test_it_looks_along_the_whole_chain(cell):
    cell("project new Truck --dd 10 --duration 5d --leader Tia --after Cell")
    assert cell("project advise Truck")[0]["project"] == "Cell"


def test_it_says_what_other_work_loses(cell):
    cell("roster add Oz --competency 1")
    cell("project new Yard --dd 90 --duration 300d --leader Oz --member Pam")
    before = cell("project forecast Yard")["mean_days"]
    said = cell("project advise Cell --apply 1")[0]["change"]
    cost = round(cell("project forecast Yard")["mean_days"] - before)
    assert f"Yard loses Pam: {cost / 365:.1f} years later." in said


def test_work_that_has_nobody_else_waits_its_turn(cell):
    cell("project new Yard --dd 90 --duration 300d --leader Pam")
    assert "Yard waits for Pam" in cell("project advise Cell --apply 1")[0]["change"]
    assert cell.state.project("Yard").waits_its_turn
    cell("undo")
    assert cell.state.project("Yard").stage == "started"


def test_toys_labs_and_quartiles(cell):
    cell("project edit Cell --add-member Pam --remove-member Tia --no-quartiles")
    cell("roster edit Tia --toys 'probe +20'")
    cell("lab add forge 15")
    said = " ".join(changes(cell))
    for words in ("Cell rolls at each quartile", "Tia hands probe (+20) to", "uses forge (+15)"):
        assert words in said


def test_a_lab_is_waited_for_if_the_roll_would_just_miss_it(acme):
    acme("roster add Ada")
    acme("roster add Bo --competency 99")
    acme("project new Cell --dd 150 --duration 300d --leader Ada")
    acme("advance 299d")
    acme("project new Forge --dd 5 --duration 2d --leader Bo --gives-lab 'forge +150'")
    said = changes(acme)
    number = said.index("Cell waits for forge (+150).") + 1
    acme(f"project advise Cell --apply {number}")
    assert acme("project forecast Cell")["mean_days"] == 3


@pytest.mark.parametrize("seed", range(5))
def test_each_is_legal_and_saves_what_it_says(acme, seed):
    random_board(acme, seed)
    found, before = acme("project advise P4"), acme("project forecast P4")["mean_days"]
    saved = [each["days_saved"] for each in found]
    assert saved
    assert saved == sorted(saved, reverse=True)
    for number, advice in enumerate(found, 1):
        acme(f"project advise P4 --apply {number}")
        after = acme("project forecast P4")
        assert before - after["mean_days"] == pytest.approx(advice["days_saved"], abs=0.2)
        assert after["likely"] == advice["likely"]
        assert not any(Progress(acme.state, each).faults for each in acme.state.projects.values())
        acme("undo")


def test_players_read_it_and_cannot_apply_it(cell):
    cell("roster add Vex --level 9 --competency 90 --npc")
    assert cell("--as Ann project advise Cell") == cell("project advise Cell")
    assert cell.refuses("--as Ann project advise Cell --apply 1")
    advice = advise(cell.state, cell.state.project("Cell"))[0]
    with pytest.raises(Refusal):
        Campaign.open(cell.folder, "Ann").do(ApplyChanges(changes=advice.changes))


def test_advice_that_another_terminal_has_overtaken_is_refused(cell):
    advice = advise(cell.state, cell.state.project("Cell"))[0]
    cell("project edit Cell --remove-member Max")
    with pytest.raises(Refusal, match="nother terminal"):
        Campaign.open(cell.folder).do(ApplyChanges(changes=advice.changes))


def test_bad_requests_name_the_cause(cell):
    assert "from 1 to" in cell.refuses("project advise Cell --apply 9")
    cell("project abandon Cell")
    assert "abandoned" in cell.refuses("project advise Cell")


def test_a_project_that_takes_someone_from_running_work_is_started(acme):
    acme("roster add Lea --level 2 --competency 40")
    acme("roster add Max")
    acme("project new Cell --dd 100 --duration 100d --leader Lea --gives-stock 'ore +5'")
    acme("project new Fan --dd 120 --duration 100d --leader Max --planned")
    acme("project new Truck --dd 5 --duration 9d --leader Max --planned")
    acme("project need Truck ore --amount 5")
    before = acme("project forecast Truck")["mean_days"]
    said = acme("project advise Fan --apply 1")[0]["change"]
    assert said.startswith("Lea joins Fan as leader, and it starts today. Cell waits for Lea")
    delay = round(acme("project forecast Truck")["mean_days"] - before)
    assert f"Truck is then {delay:,} days later." in said
    acme("advance '30 years' --through")
    assert acme.state.project("Cell").stage == "succeeded"
