"""Wounds and healing put right. Each expected sheet is what playing it right at first gives."""

import pytest

from tests.ui.playing import playing


@pytest.fixture
def ada(acme):
    acme("roster add Ada --upp 777777")
    return acme


def wounds(acme):
    return acme("roster list")[0]["wounds"]


def play(acme, story):
    """Such as `hit Str 4; heal all`. It gives each step's entry."""
    steps = [step.split(maxsplit=1) for step in story.split("; ")]
    return [acme.logs(f"roster {verb} Ada", points) for verb, points in steps]


@pytest.mark.parametrize(
    ("story", "voided", "left"),
    [
        ("hit Str 4; hit End 2", 0, {"End": 2}),
        ("hit Str 4; heal Str 3", 0, {}),
        ("hit Str 4; heal all; hit Str 2", 0, {"Str": 2}),
        ("hit Str 5; hit Str 5", 0, {"Str": 5}),
        ("hit Str 4; heal Str 3", 1, {"Str": 4}),
        ("hit Str 4; heal Str 3; heal all", 1, {}),
        ("hit Str 4; heal Str 3; hit Str 5", 1, {"Str": 7}),
    ],
)
def test_a_void_moves_only_the_points_still_outstanding(ada, story, voided, left):
    entries = play(ada, story)
    before = ada.state.copy()
    ada(f"void {entries[voided]}")
    assert wounds(ada) == left
    assert ada("check")["ok"]
    ada("undo")
    assert ada.state.copy() == before


@pytest.mark.parametrize(
    ("corrected", "amount", "left"),
    [
        (0, "Str 2", {"Str": 1}),
        (0, "6", {"Str": 5}),
        (0, "End 3", {"End": 3}),
        (1, "Str 3", {"Str": 1}),
        (1, "all", {}),
    ],
)
def test_the_points_are_corrected(ada, corrected, amount, left):
    entries = play(ada, "hit Str 4; heal Str 1")
    ada(f"correct {entries[corrected]} --amount", amount)
    assert wounds(ada) == left


def test_later_wounds_and_the_recap_are_told_again(ada):
    ada("session start")
    first, _ = play(ada, "hit Str 4; hit Str 5")
    with playing(ada.folder) as press:
        assert "Ada's wounds are counted again: Str 0 → 1" in press("2↓FStr 1")
        press("\r")
    told = [(each["text"], each["details"]) for each in ada("log --players")[-2:]]
    assert told == [("Ada is wounded: Str 7 → 6", []), ("Ada is wounded: Str 6 → 1", [])]
    assert ada("recap --players")["sections"]["Wounds"] == ["Ada loses 1 Str", "Ada loses 5 Str"]
    assert "needs a characteristic" in ada.refuses(f"correct {first} --amount lots")


def test_a_voided_wound_takes_back_the_recovery_that_it_began(ada):
    first = ada.logs("roster hit Ada 'Str 1' --recovery 5d")
    second = ada.logs("roster hit Ada 'Str 4' --recovery 60d")
    ada(f"void {second}")
    assert [each["next"] for each in ada("activity list")] == ["006-1105"]
    ada(f"void {first}")
    assert (wounds(ada), ada("activity list")) == ({}, [])


@pytest.fixture
def nursed(ada):
    """A healing activity succeeds on the first day of a 10-day recovery."""
    ada("roster hit Ada 'Str 4' --recovery 10d")
    ada("activity add Nursing --takes 1d --who Ada --task 8+ --tries 1 --heals")
    ada("advance")
    ada.roll = ada.logs("activity roll Nursing --dice 6,6")
    return ada


def test_a_healing_taken_back_leaves_a_wound_to_the_recovery_that_has_since_ended(nursed):
    nursed("advance 021-1105 --through")
    nursed(f"correct {nursed.roll} --dice 1,2")
    assert wounds(nursed) == {}


def test_a_healing_taken_back_or_given_late_works_as_of_its_day(nursed):
    nursed(f"correct {nursed.roll} --dice 1,2")
    assert wounds(nursed) == {"Str": 4}
    nursed("roster hit Ada 'End 2'")
    nursed(f"correct {nursed.roll} --dice 6,6")
    assert wounds(nursed) == {"End": 2}


def test_a_gift_can_be_voided_alone(nursed):
    nursed(f"void {nursed.last_id}")
    assert wounds(nursed) == {"Str": 4}
    assert {each["name"]: each["state"] for each in nursed("activity list")}[
        "Nursing"
    ] == "succeeded"


def test_a_referee_personas_recount_tells_players_nothing(acme):
    acme("roster add Spy --npc --upp 777777")
    before = acme.text("export --players")
    acme("correct", acme.logs("roster hit Spy 'Str 4'"), "--amount", "2")
    assert (wounds(acme), acme.text("export --players")) == ({"Str": 2}, before)
