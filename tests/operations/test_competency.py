"""Competency from the sheet, and campaigns that play one game."""

import pytest

from tests.support import Shell


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("--level 2 --interests 'Art 1'", 2),
        ("--level 5 --interests 'Art 1'", 10),
        ("--level 11 --interests 'Art 1'", 33),
        ("--level 13 --interests 'Art 1'", 52),
        ("--level 3 --interests 'Repair 1' --expertise 'Bombs 2'", 10),
        ("--level 4 --interests 'Repair 3, Bombs 2'", 7),
        ("--level 6 --interests 'Repair 4' --expertise 'Bombs 1, Repair 1'", 28),
        ("--level 9 --interests 'Repair 6' --expertise 'bombs 2'", 51),
        ("--skills 'Engineering-3, Pilot-4'", 16),
        ("--level 4 --competency 19", 19),
    ],
)
def test_the_worked_values(acme, sheet, expected):
    acme(f"roster add Ada {sheet}")
    made = acme("project new Lens --dd 99 --leader Ada --field 'Repair, Bombs, Engineering'")
    assert made["bonuses"] == {"Ada": expected}


def test_a_level_helps_the_next_roll_and_a_typed_number_wins(acme):
    acme("roster add Ada --level 4 --interests 'Repair 3' --expertise 'Bombs 1' --competency 40")
    acme("project new Lens --dd 300 --duration 9d --leader Ada --field 'Repair, Bombs'")
    acme("award Ada 10000")
    assert "at most 1" in acme.refuses("roster level-up Ada --interest 'Repair, Art'")
    ada = acme("roster level-up Ada --interest repair --expertise Bombs")
    assert (ada["interests"], ada["expertise"]) == ({"Repair": 4}, {"Bombs": 2})
    acme("advance")
    assert "competency 24 = 10 Level + 4 Repair + 10 Bombs" in acme.text(
        "project roll Lens --dice 5"
    )
    assert acme("project edit Lens --competency Ada=7")["bonuses"] == {"Ada": 7}
    assert acme("project edit Lens --competency Ada= --field ''")["bonuses"] == {"Ada": 40}


def test_a_dd_task_counts_its_field_and_toys_for_that_field(acme):
    acme(
        "roster add Ada --level 3 --interests 'Repair 1' --expertise 'Bombs 2' --skills Repair-3 "
        "--competency 1 --toys 'book +7, probe +20 (Bombs, Locks), saw +30 (Wood)'"
    )
    assert acme("roll Ada 'To defuse: DD 42; Repair, Bombs' --dice 5")["dm"] == 30
    assert acme("roll Ada 'To defuse: DD 42' --dice 5")["dm"] == 1
    assert acme("project new Lens --dd 99 --leader Ada --field Locks")["bonuses"] == {"Ada": 30}


def test_the_best_team_has_the_engineer_and_levels_do_not_limit_travellers(saves):
    acme = Shell.new(saves / "T", "--game", "traveller")
    for sheet in ("Ann --skills Pilot-2", "Bo --skills Admin-1", "Cy --skills Engineering-3"):
        acme(f"roster add {sheet} --upp 777777")
    assert acme("project suggest --dd 100 --field Engineering")["leader"] == "Cy"
    crew = "--dd 100 --duration 1d --leader Ann --member Bo --member Cy --field Engineering"
    assert set(acme(f"project new Drive {crew}")["bonuses"].values()) == {17}
    acme("advance")
    said = acme.text("project roll Drive --dice 1,1,1") + acme.text("roster list")
    assert "EXPS" not in said
    assert "L1" not in said
    acme("set game both")
    assert "can lead 1 member" in acme.refuses(f"project new Again {crew}")
    acme(f"project new Again {crew} --override")
    assert "(overridden)" in acme("log")[-1]["text"]
    assert acme("advance 2d --through")["seconds_left"] > 0  # Drive was never allowed
    acme("project abandon Drive")
    assert acme("advance 2d --through")["seconds_left"] == 0


def test_one_command_hands_over_a_retired_leaders_project(drives):
    drives("roster add Vik --level 7 --competency 2")
    drives("roster retire Ysolde")
    assert "has retired" in drives.text("project show Drives")
    team = drives("project hand-over Drives")["bonuses"]
    assert list(team) == ["Vik", "Pell", "Marek", "Tamsin", "Brandt"]
    assert "Nobody" in drives.refuses("project hand-over Drives")


def test_rolling_early_and_declaring(drives):
    assert "not due" in drives.refuses("project roll Drives")
    assert drives("project roll Drives --early --dice 1,1,1,1,1 --reduction 1,1,1,1,1")["dd"] == 195
    assert drives("project show Drives")["roll_dates"] == ["169-1105", "253-1105", "309-1105"]
    assert drives("project declare Drives failure --reduction 2,2,2,2,2")["dd"] == 185
    won = drives("project declare Drives success")
    assert won["success"]
    assert sum(won["exps"].values()) == 42 * 185
    assert all("(overridden)" in entry["text"] for entry in drives("log --kind attempt"))
    assert drives("stats")["projects"]["rolls"] == 1
