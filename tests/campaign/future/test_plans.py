from itertools import combinations, permutations, product
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.future.answers import Wanted
from acme_tui.campaign.future.forecasts import future_of
from acme_tui.campaign.future.plans import plan_for, plans_made
from acme_tui.campaign.future.trials.same_dice import SameDice
from acme_tui.campaign.saved.records import Member
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.time import PassTime
from acme_tui.service.campaign import Campaign
from acme_tui.store.save import Save
from tests.campaign.future.boards import add_personas, random_board, run_throughs


@pytest.fixture
def six(acme):
    acme("set month_days 30")
    acme("roster add Lea --level 3 --competency 20")
    acme("roster add Tia --level 2 --competency 18")
    acme("roster add Max --competency 15")
    acme("roster add Oz --competency 9 --manager")
    acme("roster add Pam --competency 4 --manager")
    acme("roster add Ned --competency 2")
    acme("project new Cell --dd 150 --duration '12 months' --leader Ned --planned")
    acme("project new Truck --dd 140 --duration '40 weeks' --leader Ned --planned")
    return acme


@pytest.fixture
def alone(acme):
    """A plan can only put these in a row. Each succeeds at its first roll."""
    acme("roster add Ada --competency 99")
    for name in ("Cell", "Truck", "Yard"):
        acme(f"project new {name} --dd 50 --duration 10d --leader Ada --planned")
    return acme


def teams(plan):
    return {each["name"]: {each["leader"], *each["members"]} for each in plan["projects"]}


def stages(acme):
    return sorted(each.stage for each in acme.state.projects.values())


def test_the_worked_plan(six):
    plan = six("plan")
    assert set(plan) == {"projects", "likely", "ninety_percent", "mean_days"}
    assert set(plan["projects"][0]) == {"name", "leader", "members", "starts", "likely"}
    assert plan["mean_days"] == pytest.approx(458, rel=0.03)
    assert teams(plan)["Cell"].isdisjoint(teams(plan)["Truck"])
    assert stages(six) == ["planned", "planned"]


def brute_force(state):
    """The least mean of every legal team for each project, in every order."""
    projects, dice = list(state.projects.values()), SameDice(state, 1000)
    legal = [
        tuple(Member(each.id) for each in sorted(team, key=lambda each: -each.level))
        for size in range(1, 5)
        for team in combinations(state.roster, size)
        if max(each.level for each in team) >= size - 1
    ]
    lengths = {
        (project.id, team): dice.project(state, replace(project, team=team)).ends(dice.today, [])
        for project in projects
        for team in legal
    }
    best = np.inf
    for order in permutations(projects):
        if any(
            set(each.after) - {other.id for other in order[:at]} for at, each in enumerate(order)
        ):
            continue
        for picked in product(legal, repeat=len(order)):
            ends, free = {}, {}
            for project, team in zip(order, picked, strict=True):
                start = dice.today
                for wait in [*map(ends.get, project.after), *map(free.get, team)]:
                    start = start if wait is None else np.maximum(start, wait)
                ends[project.id] = start + lengths[project.id, team]
                free |= dict.fromkeys(team, ends[project.id])
            best = min(best, np.maximum.reduce(list(ends.values())).mean())
    return best


def small_board(acme, seed, personas, projects):
    rng = Random(seed)
    add_personas(acme, rng, personas)
    for place in range(projects):
        after = "--after P0" * (place == 2 and rng.random() < 0.5)
        acme(f"project new P{place} --dd {rng.randint(60, 170)} --leader Ada --planned {after} "
             f"--duration '{rng.randint(5, 60)} weeks'")  # fmt: skip
    return acme.state


@pytest.mark.parametrize("seed", range(8))
def test_it_is_within_three_in_a_hundred_of_brute_force(acme, seed):
    state = small_board(acme, seed, *[(4, 3), (6, 2)][seed % 2])
    assert plan_for(state, Wanted(tuple(state.projects))).dates.mean <= brute_force(state) * 1.03


def test_it_builds_the_lab_first(acme):
    acme("roster add Ada --competency 10 --manager")
    acme("project new Cell --dd 150 --duration '40 weeks' --leader Ada --planned")
    acme("project new Forge --dd 5 --duration 7d --leader Ada --gives-lab 'forge +50' --planned")
    acme("project edit Cell --lab forge")
    assert [each["name"] for each in acme("plan")["projects"]] == ["Forge", "Cell"]


@pytest.mark.parametrize("seed", range(3))
def test_once_applied_its_dates_are_the_boards_and_come_true(acme, seed):
    random_board(acme, seed)
    state = acme.state
    plan = plan_for(state, Wanted(tuple(state.projects)))
    acme("plan --apply")
    assert not any(Progress(acme.state, each).faults for each in acme.state.projects.values())
    for step in plan.steps:
        assert future_of(acme.state).dates[step.project.id] == step.dates
    lasts = np.max(list(run_throughs(acme, 100).values()), axis=0)
    assert (lasts < plan.dates.likely.wait).mean() <= 0.65
    assert (lasts <= plan.dates.likely.wait).mean() >= 0.35
    assert (lasts <= plan.dates.nine_in_ten.wait).mean() >= 0.8


@pytest.mark.parametrize("at_once", [1, 2])
def test_nobody_is_ever_on_more_than_was_allowed(acme, at_once):
    random_board(acme, 4)(f"plan P1 P2 P3 P4 --at-once {at_once} --apply")
    draft = Draft(Save(acme.folder).snapshot, Random(1))
    while going := [each for each in draft.state.projects.values() if each.stage == "started"]:
        seated = [seat.persona for each in going for seat in each.team]
        assert max(map(seated.count, seated)) <= at_once
        PassTime(time="1 week", through=True).run(draft)
    assert {each.stage for each in draft.state.projects.values()} == {"succeeded"}


def test_applying_is_one_action_and_the_projects_take_their_turns(alone):
    before = alone.state.projects
    assert alone("plan --apply")["mean_days"] == 30
    assert stages(alone) == ["planned", "planned", "started"]
    assert not any(each.after for each in alone.state.projects.values())
    alone("undo")
    assert alone.state.projects == before
    alone("redo")
    alone("advance 10d --through")
    assert stages(alone) == ["planned", "started", "succeeded"]
    assert alone("plan --at-once 2 --apply")["mean_days"] == 10
    assert stages(alone) == ["started", "started", "succeeded"]


def test_work_under_way_waits_its_turn_and_keeps_what_is_done(alone):
    alone("project start Cell")
    alone("project start Truck")
    alone("advance 4d")
    assert alone("plan Cell Truck --apply")["mean_days"] == 12
    assert stages(alone) == ["paused", "planned", "started"]
    alone("advance 12d --through")
    assert stages(alone) == ["planned", "succeeded", "succeeded"]


@pytest.mark.parametrize("under_way", [False, True])
def test_a_voided_success_sends_the_next_back_to_wait(alone, under_way):
    for name in ("Cell", "Truck") * under_way:
        alone(f"project start {name}")
    alone("plan Cell Truck --apply")
    before = stages(alone)
    alone("advance 13d --through")
    roll = next(each for each in alone("log") if each["kind"] == "attempt")
    alone(f"void {roll['id']}")
    assert stages(alone) == before
    waiting = next(each for each in alone.state.projects.values() if each.waits_its_turn)
    assert Progress(alone.state, waiting).worked == 0


def test_an_abandoned_project_frees_its_people(alone):
    first, second, third = (each["name"] for each in alone("plan --apply")["projects"])
    assert "cannot finish" not in alone.text(f"project abandon {second}")
    assert alone.state.project(third).stage == "planned"
    alone(f"project abandon {first}")
    assert alone.state.project(third).stage == "started"


def test_the_referee_can_start_one_out_of_turn(alone):
    last = alone("plan --apply")["projects"][-1]["name"]
    assert "also on" in alone.text(f"project start {last}")
    alone(f"project pause {last}")
    alone("advance 30d --through")
    assert alone.state.project(last).stage == "paused"


def test_it_keeps_after_and_adds_what_would_never_start(alone):
    alone("project edit Cell --after Yard")
    plan = alone("plan Cell --at-once 3")
    assert ([each["name"] for each in plan["projects"]], plan["mean_days"]) == (
        ["Yard", "Cell"],
        20,
    )


def test_work_outside_the_plan_keeps_its_people(alone):
    alone("project start Yard")
    assert alone("plan Cell")["mean_days"] == 20
    assert "Yard is not in the plan" in alone.text("plan Cell")


def test_a_referee_persona_is_used_only_if_asked_for(six):
    six("roster add Vex --level 5 --competency 80 --npc")
    six("project new Doom --dd 200 --duration 90d --leader Vex --secret")
    six("project pause Doom")
    assert all("Vex" not in team for team in teams(six("plan")).values())
    assert "Doom" not in teams(six("plan"))
    assert any("Vex" in team for team in teams(six("plan --with Vex")).values())
    together = teams(six("plan Cell Doom"))
    assert (together["Doom"], "Vex" in together["Cell"]) == ({"Vex"}, False)


def test_a_pinned_team_is_kept(six):
    state = six.state
    cell, pinned = state.project("Cell").id, (state.persona("Tia").id, state.persona("Ned").id)
    plan = plan_for(state, Wanted(tuple(state.projects), pinned=((cell, pinned),)))
    step = next(each for each in plan.steps if each.project.id == cell)
    assert tuple(seat.persona for seat in step.project.team) == pinned


def test_players_can_read_a_plan_and_not_apply_it(six):
    six("roster edit Lea --player Ann")
    assert six("--as Ann plan") == six("plan")
    assert six.refuses("--as Ann plan --apply")
    assert stages(six) == ["planned", "planned"]


def test_what_cannot_be_planned_is_refused_with_the_reason(alone):
    alone("project edit Cell --after Yard")
    alone("project abandon Yard")
    assert "Yard, which is abandoned" in alone.refuses("plan Cell")
    assert list(teams(alone("plan"))) == ["Truck"]
    assert "from 1 to 30" in alone.refuses("plan --at-once 0")


def test_the_same_board_gets_the_same_plan(six):
    first = six("plan")
    plans_made.forget()
    assert six("plan") == first


def test_a_plans_entries_name_no_other_project(alone):
    alone("roster edit Ada --player Ann")
    first = alone("plan --apply")["projects"][0]["name"]
    alone(f"project edit {first} --secret")
    assert first not in alone.text("--as Ann log --full")


def test_it_says_what_it_leaves_out_and_who_has_gone(six):
    six("project new Yard --dd 50 --duration 9d --leader Max --after Truck")
    six("project abandon Truck")
    six("roster retire Ned")
    said = six.text("plan")
    assert "Leaves out Yard" in said
    assert "the retired Ned" in said
    assert next(each for each in six("who") if each["name"] == "Max")["doing"] == []


def test_players_do_not_learn_whose_turn_comes_first(alone):
    alone("roster edit Ada --player Ann")
    alone("project new Heist --dd 50 --duration 3d --leader Ada --secret")
    alone("plan --apply")
    heist = alone.state.project("Heist").id
    assert all(heist in alone.state.project(name).follows for name in ("Cell", "Truck", "Yard"))
    seen = Campaign.open(alone.folder, "Ann").view().state
    assert not any(heist in each.follows for each in seen.projects.values())
    for line in ("log --full", "project list", "plan", "who"):
        assert "Heist" not in alone.text(f"--as Ann {line}")


def test_it_never_waits_for_work_that_needs_what_it_will_give(alone):
    alone("project edit Cell --gives-stock 'ore +5'")
    alone("project start Yard")
    alone("project need Yard ore --amount 5")
    assert "Plan that work too" in alone.refuses("plan Cell")
    assert [each["name"] for each in alone("plan Cell Yard")["projects"]] == ["Cell", "Yard"]
