"""Projects played through the real actions."""

from bisect import bisect_right
from random import Random

import pytest

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.time import PassTime
from acme_tui.rules.clock import DAY
from acme_tui.store.save import Save


def test_better_drives_from_start_to_success(drives):
    before = drives.exps()
    shown = drives("project show drives")
    assert shown["bonuses"] == {"Ysolde": 57, "Marek": 47, "Tamsin": 47, "Brandt": 47, "Pell": 47}
    assert shown["roll_dates"] == ["085-1105", "169-1105", "253-1105", "309-1105"]
    assert "not due until 085-1105" in drives.refuses("project roll drives")

    stopped = drives("advance '11 months'")
    assert (stopped["date"], stopped["due"], stopped["seconds_left"]) == (
        "085-1105",
        ["Better Drives"],
        224 * DAY,
    )
    assert "must be rolled" in drives.refuses("advance '1 day'")
    rolled = drives("project roll drives --dice 12,99+40,7,50,98 --reduction 3,1,4,2,3 --reason 57")
    assert (rolled["success"], rolled["totals"], rolled["dd"], rolled["reason"]) == (
        False,
        [69, 186, 54, 97, 145],
        187,
        "Sabotage",
    )
    assert rolled["exps"] == {
        "Ysolde": 110,
        "Marek": 109,
        "Tamsin": 109,
        "Brandt": 109,
        "Pell": 109,
    }

    assert [drives.fail(d4s)["dd"] for d4s in ("3,3,3,2,2", "3,3,2,2,2", "3,3,2,2,2")] == [
        174,
        162,
        150,
    ]
    shown = drives("project show drives")
    assert (shown["duration"], shown["rolls_made"]) == ("8 months", 4)
    assert shown["roll_dates"] == ["365-1105", "056-1106", "112-1106", "168-1106"]

    drives("advance")
    assert drives("project roll drives --dice 93,1,1,1,1")["success"]  # a tie succeeds
    assert drives("project show drives")["state"] == "succeeded"
    assert sum(drives.exps().values()) - sum(before.values()) == 8_400


def test_undo_takes_back_dd_duration_exps_and_date_together(drives):
    for _ in range(3):
        drives.fail()
    before = drives.state.copy()
    drives("advance '3 years' --through")
    after = drives.state.copy()
    assert drives("project show drives")["rolls_made"] > 3
    drives("undo")
    assert drives.state.copy() == before
    drives("redo")
    assert drives.state.copy() == after


def test_a_new_run_must_be_shorter(drives):
    for _ in range(3):
        drives.fail()
    drives("advance")
    for duration in ("11 months", "308 days", "1 year"):
        assert "not shorter" in drives.refuses(
            "project roll drives --dice 1,1,1,1,1 --duration", duration
        )
    drives("project roll drives --dice 1,1,1,1,1 --duration '10 months'")
    assert drives("project show drives")["duration"] == "10 months"
    assert "overridden" in drives("log")[-1]["text"]


def test_shortening_keeps_only_the_quartiles_still_ahead(drives):
    assert "after a failed quartile" in drives.refuses("project shorten drives '8 months'")
    drives.fail()
    assert "elapsed" in drives.refuses("project shorten drives '3 months'")
    assert drives("project shorten drives '8 months'")["roll_dates"] == [
        "113-1105",
        "169-1105",
        "225-1105",
    ]


@pytest.mark.parametrize(
    ("stall", "go_on"),
    [
        ("pause drives", "resume drives"),
        ("need drives lanthanum", "need drives lanth --met"),
        ("abandon drives", "resume drives"),
    ],
)
def test_the_calendar_moves_while_the_work_stands_still(drives, stall, go_on):
    drives.fail()
    assert drives(f"project {stall}")["state"] in ("stalled", "abandoned")
    assert drives("advance '100 days'")["due"] == []
    shown = drives(f"project {go_on}")
    assert (shown["state"], shown["dd"], shown["roll_dates"][0]) == ("active", 187, "269-1105")


def test_a_roll_paused_when_due_is_due_again(drives):
    drives("advance")
    drives("project pause drives")
    drives("advance '1 week'")
    assert drives("project resume drives")["state"] == "due"


def test_quartiles_follow_the_manager(drives):
    assert drives("project edit drives --remove-member Pell")["roll_dates"] == ["309-1105"]
    drives("advance '4 months'")
    assert drives("project edit drives --add-member Pell")["roll_dates"] == [
        "169-1105",
        "253-1105",
        "309-1105",
    ]
    assert drives("project edit drives --no-quartiles")["roll_dates"] == ["309-1105"]


def test_a_setting_never_moves_a_roll(drives):
    drives("set month_days 30")
    assert drives("project show drives")["roll_dates"][-1] == "309-1105"


def test_a_team_that_became_illegal_needs_a_fix_or_an_override(drives):
    drives("award Marek 50000")
    assert "illegal" in drives("roster level-up Marek")["warnings"][0]
    assert drives("advance '1 year' --through")["due"] == ["Better Drives"]
    assert "outranks" in drives.refuses("project roll drives")
    drives("project roll drives --dice 1,1,1,1,1 --override")
    assert drives("project edit drives --leader Marek")["leader"] == "Marek"


def test_overrides_are_applied_and_marked(drives):
    rolled = drives.fail(
        "1,1,1,1,1", "--drop", "10", "--share", "Pell=0", "--reason", "A cat in the coils"
    )
    assert (rolled["dd"], rolled["exps"]["Pell"], rolled["exps"]["Marek"], rolled["reason"]) == (
        190,
        0,
        84,
        "A cat in the coils",
    )
    assert sum(line.startswith("Overridden") for line in drives("log")[-1]["details"]) == 3


def test_house_rules_for_failures_and_criticals(drives):
    drives("set own_failures Gremlins")
    assert drives.fail("1,1,1,1,1", "--reason", "00")["reason"] == "Gremlins"
    drives("set failure_reasons off")
    drives("set exps_per_dd 10")
    rolled = drives.fail("1,1,1,1,1")
    assert (rolled["reason"], sum(rolled["exps"].values())) == (None, 50)
    drives("set critical_team_limit 4")
    assert drives("project show drives")["chance"] == 0


def test_planned_projects_and_rolled_durations(crew):
    assert (
        crew("project new A --dd Tough --leader Pell --duration-die 57")["duration"] == "57 weeks"
    )
    assert (
        crew("project new B --dd 126 --leader Marek --duration-die 00")["duration"]
        == "100 fortnights"
    )
    assert "no duration is rolled" in crew.refuses("project new C --dd 666 --leader Pell")
    assert crew("project new C --dd 666 --leader Pell --planned")["state"] == "planned"
    crew("project edit C --duration 2y")
    assert crew("project start C")["warnings"] == ["Pell is also on A."]


def test_a_long_jump_misses_nothing_and_undoing_it_makes_things_due_again(drives):
    drives("project new Lens --dd 900 --duration '100 days' --leader Marek")
    drives("remind 'Ship payment' --every '1 month'")
    assert drives("advance '1 year'")["reminders"] == ["Ship payment"]
    drives("undo")
    drives("advance '1 year' --through")
    log = drives("log --limit 0")
    assert (
        sum(entry["text"] == "Reminder: Ship payment" for entry in log if not entry["undone"]) == 13
    )
    assert (
        next(entry["date"] for entry in log if entry["text"].startswith("Lens: run 1 failed"))
        == "101-1105"
    )
    assert drives("project show Lens")["rolls_made"] == 3
    drives("undo")
    assert drives("remind")[0]["date"] == "029-1105"
    assert drives("project show Lens")["roll_dates"] == ["101-1105"]


def test_the_forecast_agrees_with_playing_the_real_actions(drives):
    save, trials = Save(drives.folder), 600
    project = save.state.project("drives")
    forecast, rng = forecast_of(Progress(save.state, project)), Random(5)
    ends = []
    for _ in range(trials):
        draft = Draft(save.snapshot, rng)
        PassTime(time="5000 days", through=True).run(draft)
        ends.append(draft.current(project))
    rolls, waits = (
        sorted(end.rolls_made for end in ends),
        sorted(end.ended_at - save.state.now for end in ends),
    )
    slack = 4 * 0.5 / trials**0.5
    for made, chance in enumerate(forecast.by_roll, 1):
        assert bisect_right(rolls, made) / trials == pytest.approx(chance, abs=slack)
    for finish, odds in ((forecast.dates.likely, 0.5), (forecast.dates.nine_in_ten, 0.9)):
        assert finish.simulated
        assert (
            bisect_right(waits, finish.wait - 1) / trials - slack
            < odds
            < bisect_right(waits, finish.wait) / trials + slack
        )


def test_what_if_and_suggest(drives):
    cases = {case["case"]: case["chance"] for case in drives("project what-if drives")}
    # With a lab 10 better, 4 members need 143 and one 133: 87 + 28 and 107 + 28 of 10,000 ways.
    assert cases["Lab +10 more"] == pytest.approx(1 - (1 - 0.0115) ** 4 * (1 - 0.0135))
    assert cases["No lab"] < cases["As it is"] == cases["No project management"]
    assert drives("project suggest --dd 100")["leader"] == "Ysolde"
    assert "busy" in drives.refuses("project suggest --dd 100 --free")


def test_a_project_lists_only_so_many_needs(drives):
    for number in range(30):
        drives(f"project need drives part{number}")
        needs = drives(f"project need drives part{number} --met")["needs"]
    assert [need["text"] for need in needs] == [f"part{number}" for number in range(5, 30)]
    for number in range(25):
        drives(f"project need drives more{number}")
    assert "25 open needs" in drives.refuses("project need drives another")


def test_a_retired_leader_who_is_replaced_leaves_the_team(drives):
    drives("roster retire Ysolde")
    assert list(drives("project edit drives --leader Pell")["bonuses"]) == [
        "Pell",
        "Marek",
        "Tamsin",
        "Brandt",
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["project new Cure --dd 'plot protected' --duration 1w --leader Marek"],
        [
            "project new Cure --dd 90 --duration 1w --leader Marek",
            *["project edit Cure --dd 'Plot Protected'"] * 2,
        ],
    ],
)
def test_plot_protected_does_no_work_until_the_plot_turns(crew, lines):
    for line in lines:
        cure = crew(line)
    assert [need["text"] for need in cure["needs"]] == ["a turn of the plot"]
    crew("advance 1y --through")
    cure = crew("project show Cure")
    assert (cure["state"], cure["dd"], cure["rolls_made"]) == ("stalled", 666, 0)
    assert crew("project need Cure plot --met")["roll_dates"] == ["008-1106"]


def test_a_dd_of_666_typed_as_a_number_is_not_protected(crew):
    assert crew("project new Cure --dd 666 --duration 1w --leader Marek")["state"] == "active"
