"""Stock, labs, needs, gifts, and projects that come after others."""

from random import Random

import pytest

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.time import PassTime
from acme_tui.rules.clock import DAY
from acme_tui.store.save import Save

GIFTS = (
    "--gives-toy 'scanner +10' --gives-lab 'garage +10' --gives-skill Pilot --gives-skill Str "
    "--gives-stock 'credits +500' --heals"
)


@pytest.fixture
def chain(acme):
    acme("roster add Ada --upp 777777 --wounds End-2 --competency 10 --manager")
    acme(f"project new Cell --dd 100 --duration '8 weeks' --leader Ada {GIFTS}")
    acme("project new Truck --dd 120 --duration 40d --leader Ada --after Cell --lab garage")
    return acme


def holdings(acme):
    ada = acme("roster list")[0]
    stock = {each["name"]: each["amount"] for each in acme("stock list") if each["amount"]}
    return ada["upp"], ada["skills"], ada["toys"], ada["wounds"], acme("lab list"), stock


BEFORE = ("777777", {}, [], {"End": 2}, [], {})
AFTER = (
    "877777",
    {"Pilot": 1},
    [{"bonus": 10, "name": "scanner"}],
    {},
    [{"name": "garage", "bonus": 10}],
    {"credits": 500},
)


def test_a_success_gives_its_gifts_and_starts_what_waits_for_it(chain):
    assert "starts by itself" in chain.refuses("project start Truck")
    chain("advance")
    said = chain.text("project roll Cell --dice 95")
    assert "Lab gained: garage +10" in said
    assert "Truck: started" in said
    truck = chain("project show Truck")
    assert (truck["bonuses"], truck["roll_dates"][0]) == ({"Ada": 30}, "025-1105")
    assert holdings(chain) == AFTER
    assert chain("lab edit gar 15")
    assert chain("project show Truck")["bonuses"] == {"Ada": 35}
    chain("undo")
    chain("undo")
    assert holdings(chain) == BEFORE
    assert chain("project show Truck")["state"] == "planned"


def test_gifts_follow_corrections(chain):
    chain("advance")
    chain("project roll Cell --dice 15")
    roll = chain("log --kind attempt")[0]["id"]
    chain("advance 3d")
    assert "Truck: planned → active" in " ".join(chain(f"correct {roll} --dice 95")["consequences"])
    assert holdings(chain) == AFTER
    assert chain("project show Truck")["roll_dates"][0] == "028-1105"
    chain(f"correct {roll} --dice 15")
    assert holdings(chain) == BEFORE
    assert chain("project show Truck")["state"] == "planned"
    chain(f"correct {roll} --dice 95")
    chain(f"void {roll}")
    assert holdings(chain) == BEFORE
    assert chain("check")["ok"]


def test_a_circle_is_refused(chain):
    chain("project new Road --dd 50 --leader Ada --after Truck")
    assert "circle" in chain.refuses("project edit Truck --after Road")
    assert "circle" in chain.refuses("project edit Road --after Road")
    assert "circle" in chain.refuses("project need Cell road")


def test_abandoning_a_project_warns_of_those_that_wait_for_it(chain):
    assert "Truck waits for Cell, and so cannot finish" in chain.text("project abandon Cell")
    assert "cannot finish" not in chain.text("project abandon Truck")


def test_needs_meet_themselves(chain):
    chain("project new Mast --dd 300 --duration 40d --leader Ada --no-quartiles")
    chain("project need Mast lanthanum --amount 5")
    chain("project need Cell lanthanum --amount 3")
    assert chain("stock add lanthanum 6")["amount"] == 1
    assert [each["state"] for each in chain("project list")] == ["stalled", "planned", "active"]
    assert chain("project need Mast parts --on 011-1105")["roll_dates"] == ["051-1105"]
    assert chain("advance 100d")["date"] == "051-1105"
    chain("project need Mast cell")
    assert chain("stock add lanth 2 --reason bought")["amount"] == 0
    chain("project declare Cell success")
    assert chain("project show Mast")["state"] == "due"
    ledger = chain("stock ledger lanthanum")
    assert [(each["amount"], each["balance"]) for each in ledger] == [
        (6, 6),
        (-5, 1),
        (2, 3),
        (-3, 0),
    ]


def test_stock_goes_below_zero_corrects_and_keeps_secrets(acme):
    def seen():
        return {each["name"]: each["amount"] for each in acme("stock list --players")}

    assert "none yet" in acme.refuses("stock spend credits 5")
    acme("stock add credits 1,000")
    acme("stock spend credits 1500 --reason fuel")
    assert acme("correct 3 --amount 150")["consequences"][-1] == "credits: -500 → 850"
    acme("stock spend credits 50 --secret")
    acme("stock add bribes 9 --secret")
    acme("stock add bribes 1")
    assert seen() == {"credits": 850}
    assert "bribes" not in acme.text("log --players")
    acme("void 2")
    acme("reveal 5")
    acme("stock edit bribes --no-secret")
    assert seen() == {"credits": -200, "bribes": 10}


def waits_in_play(past, games):
    """For each project, how long it took to end in each game."""
    waits = {project.name: [] for project in past.state.projects.values()}
    for seed in range(games):
        draft = Draft(past, Random(seed))
        PassTime(time="20 years", through=True).run(draft)
        for project in draft.state.projects.values():
            waits[project.name].append(project.ended_at - past.state.now)
    return waits


def test_the_forecast_of_a_chain_agrees_with_playing_it(chain):
    chain("roster add Bo --competency 30")
    chain("project new Mast --dd 110 --duration 10d --leader Bo")
    chain("project new Road --dd 105 --duration 20d --leader Bo --after Truck --after Mast")
    past = Save(chain.folder).snapshot
    ends = waits_in_play(past, games=300)
    links = forecast_of(Progress(past.state, past.state.project("Road"))).chain
    assert [link.name for link in links if link.decides] == ["Cell"]
    for link in links:
        for wait, odds in ((link.dates.likely.wait, 0.5), (link.dates.nine_in_ten.wait, 0.9)):
            played = ends[link.name]
            assert sum(each < wait for each in played) / 300 <= odds + 0.07
            assert sum(each <= wait for each in played) / 300 >= odds - 0.07
    forecast = chain("project forecast Road")
    assert forecast["likely"] == past.state.date(past.state.now + links[-1].dates.likely.wait)
    assert links[-1].dates.likely.wait > 70 * DAY


@pytest.mark.parametrize("taken_back", ["void {}", "correct {} --dice 5"])
@pytest.mark.parametrize(("rolled", "state"), [(False, "planned"), (True, "active")])
def test_a_project_that_a_success_started_waits_again_unless_it_has_rolled(
    chain, taken_back, rolled, state
):
    chain("advance")
    chain("project roll Cell --dice 95")
    roll = chain("log --kind attempt")[0]["id"]
    chain("advance")
    if rolled:
        chain("project roll Truck --dice 5")
    said = chain.text(taken_back.format(roll))
    assert "lab +10 → +0" in said
    assert ("Truck goes on without Cell" in said) == rolled
    assert chain("project show Truck")["state"] == state


@pytest.mark.parametrize(
    "line",
    [
        "stock add {} 5",
        "remind Fuel 1w --stock '{} -500'",
        "project edit Truck --gives-stock '{} +5'",
        "project need Cell {} --amount 5000",
        "activity add Trade --takes 1w --gives-stock '{} +5'",
    ],
)
def test_a_slip_in_a_stocks_name_is_pointed_out(chain, line):
    chain("stock add credits 1000")
    assert "If you meant credits" in chain.text(line.format("creidts"))
    for name in ("credits", "lanthanum"):
        chain("undo")
        assert "If you meant" not in chain.text(line.format(name))


@pytest.mark.parametrize("dd", range(110, 200, 10))
def test_a_first_link_has_the_same_dates_in_the_chain_as_alone(chain, dd):
    chain(f"project edit Cell --dd {dd} --duration 20w")
    alone, first = chain("project forecast Cell"), chain("project forecast Truck")["chain"][0]
    for date in ("likely", "ninety_percent"):
        assert first[date] == alone[date]


def test_a_waiting_project_shows_its_chance_with_the_lab_to_come(chain):
    chain("project edit Truck --dd 60")  # d100 + 10 needs 50, or 30 with the lab and the toy
    shown = chain.text("project show Truck")
    assert "Next roll: 51%" in shown
    assert "will have by then: 71%" in shown


def test_warnings_of_one_kind_are_one_line(drives):
    started = drives("project new Lens --dd 50 --duration 84d --leader Marek --member Tamsin")
    assert started["warnings"] == ["Marek and Tamsin are also on Better Drives."]
    assert "Better Drives and Lens are due." in drives("advance")["warnings"]
    said = drives.text("award 'Marek, Tamsin' 2500")
    assert "Marek and Tamsin are ready for Level 4." in said
