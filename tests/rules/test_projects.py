import pytest

from acme_tui.rules import clock, experience, projects, teams
from acme_tui.rules.clock import DAY, Duration
from acme_tui.rules.house import HouseRules

FAILURE_TABLE = """01-05 Accidental activation|06-10 Chemical deterioration|11-15 Employee accident
16-20 Electromagnetic interference|21-25 Inadequate shielding|26-30 Managerial misallocation
31-35 Measurement errors|36-40 Overheating issue|41-45 Power failure
46-50 Prototype misalignment|51-55 Quality Assurance Error|56-60 Sabotage
61-65 Sensor malfunction|66-70 Sleeve involution|71-75 Structural instability
76-80 Supply chain failure|81-85 Uncalibrated instruments|86-90 Unapproved design change
91-95 Vendor shipping error|96-99 Wrong materials|100-100 Ref's Own Table"""
LEVELS = {
    "biologist mechanic nomad veterinarian": (
        "1251 2501 5001 10001 20001 42501 70001 110001 220001 450001 680001"
    ),
    "knite nothing": "3001 6001 12001 24001 48001 100001 200001 400001 600001 850001 1100001",
    "spie": "2751 5501 12001 24001 45001 95001 175001 350001 700001 1000001 1300001",
    "mercenary alien robot juggler": (
        "2001 4001 8001 18001 35001 70001 125001 250001 500001 800001 1100001"
    ),
}


def team(*competencies, level=9):
    return [
        teams.Researcher(at, str(at), level, competency)
        for at, competency in enumerate(competencies)
    ]


@pytest.mark.parametrize(
    ("name", "dd", "unit", "lowest", "highest"),
    [
        ("Trivial", 12, "second", 1, 20),
        ("Easy", 24, "minute", 21, 41),
        ("Normal", 42, "hour", 42, 83),
        ("Hard", 84, "day", 84, 103),
        ("Tough", 126, "week", 104, 123),
        ("Impossible", 168, "fortnight", 124, 199),
        ("Bizarre", 210, "month", 200, 665),
        ("Plot Protected", 666, None, 666, 9999),
    ],
)
def test_both_difficulty_tables(name, dd, unit, lowest, highest):
    assert projects.dd_of(name) == dd
    assert {projects.duration_unit(each) for each in (name, lowest, highest)} == {unit}


@pytest.mark.parametrize("row", FAILURE_TABLE.replace("\n", "|").split("|"))
def test_the_failure_table(row):
    faces, reason = row.split(" ", 1)
    low, high = map(int, faces.split("-"))
    assert {projects.failure_reason(face) for face in range(low, high + 1)} == {reason}


@pytest.mark.parametrize(("vocations", "starts"), LEVELS.items())
def test_the_level_table(vocations, starts):
    for vocation in vocations.split():
        for level, start in enumerate(map(int, starts.split()), 2):
            assert experience.threshold(vocation, level) == start
            assert [experience.level_for(vocation, exps) for exps in (start - 1, start)] == [
                level - 1,
                level,
            ]


def test_worked_levels_and_shares():
    assert experience.level_for("spie", 6_243) == 3
    assert experience.level_for("Veterinarian", 18_402) == 5
    assert experience.equal_shares(546, 5) == [110, 109, 109, 109, 109]


def test_team_bonus_is_the_top_two():
    assert teams.bonuses(team(14, 12, 16, 4), 0) == [30] * 4
    assert teams.bonuses(team(14), 5) == [19]


def test_team_limits():
    assert teams.team_faults(team(1, 1, 1, level=2), HouseRules()) == []
    assert (
        "can lead 2 members, not 3" in teams.team_faults(team(1, 1, 1, 1, level=2), HouseRules())[0]
    )
    assert "outranks" in teams.team_faults(team(1, level=2) + team(1, level=3), HouseRules())[0]


def test_worked_chances():
    assert teams.roll_chance(100, [37] * 4 + [47], 99) == pytest.approx(0.923163, abs=5e-7)
    assert teams.roll_chance(200, [47] * 4 + [57], 99) == pytest.approx(0.048531, abs=5e-7)
    assert teams.roll_chance(200, [47] * 4 + [57], None) == 0


@pytest.mark.parametrize(
    ("duration", "unit_seconds", "points"),
    [
        (Duration(11, "month"), 28 * DAY, (3, 6, 9, 11)),
        (Duration(8, "month"), 28 * DAY, (2, 4, 6, 8)),
        (Duration(3, "month"), DAY, (21, 42, 63, 84)),
        (Duration(1, "fortnight"), DAY, (4, 7, 11, 14)),
        (Duration(1, "week"), DAY, (2, 4, 6, 7)),
        (Duration(2, "day"), 3600, (12, 24, 36, 48)),
        (Duration(1, "hour"), 60, (15, 30, 45, 60)),
        (Duration(1, "minute"), 1, (15, 30, 45, 60)),
        (Duration(3, "second"), 1, (3,)),
    ],
)
def test_quartiles(duration, unit_seconds, points):
    assert projects.roll_points(duration, 28, quartiles=True) == tuple(
        point * unit_seconds for point in points
    )
    assert projects.roll_points(duration, 28, quartiles=False) == (points[-1] * unit_seconds,)


@pytest.mark.parametrize(
    ("last", "dd_now", "proposed"),
    [
        (Duration(11, "month"), 150, Duration(8, "month")),
        (Duration(11, "month"), 200, Duration(10, "month")),
        (Duration(1, "month"), 150, Duration(21, "day")),
        (Duration(1, "day"), 1, Duration(7, "minute")),
        (Duration(2, "second"), 1, Duration(1, "second")),
        (Duration(1, "second"), 150, Duration(1, "second")),
    ],
)
def test_the_next_run_is_shorter(last, dd_now, proposed):
    assert projects.next_duration(last, 28, 200, dd_now) == proposed


def test_the_dd_drops_by_at_most_20_and_never_below_1():
    assert [projects.dd_after_failure(*case) for case in ((200, 13), (200, 32), (5, 9))] == [
        187,
        180,
        1,
    ]


def test_calendars():
    assert clock.show_date(clock.imperial(365, 1105) + DAY, "imperial") == "001-1106"
    assert [clock.weekday(clock.imperial(day, 1105), "imperial") for day in (1, 2, 8, 9, 365)] == [
        "Holiday",
        "Wonday",
        "Senday",
        "Wonday",
        "Senday",
    ]
    assert clock.show_date(DAY + 5 * 3600 + 7, "days") == "Day 2 05:00:07"
    assert clock.show_date(3_652_059 * DAY, "gregorian") == "10000-01-01"
