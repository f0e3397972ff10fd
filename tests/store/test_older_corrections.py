"""Entries saved by release 1.1.0, which named no causes, can still be put right."""

import shutil
from pathlib import Path

import pytest

from tests.support import Shell

EXPS = {"Adele": 1_000 + 4_200 + 126, "Bo": 847}


@pytest.fixture
def old(tmp_path):
    sample = Path(__file__).with_name("samples") / "format-2-mistakes"
    campaign = Shell(shutil.copytree(sample, tmp_path / "old"))
    assert campaign.exps() == EXPS
    yield campaign
    assert campaign("check")["ok"]


def sheets(old, field):
    return {each["name"]: each[field] for each in old("roster list")}


def test_a_grant_goes_with_its_roll_even_after_its_amount_was_corrected(old):
    old("void 4")
    old("correct 9 --amount 800 --text picking")
    old("void 7")
    assert old.exps() == {"Adele": 4_326, "Bo": 7}


def test_reasons_and_labels_outlast_a_correction(old):
    for line in ("10 --amount 8", "11 --dice 6,6", "12 --amount 20"):
        old(f"correct {line}")
    assert [old.entry(number)["text"] for number in (10, 11, 12)] == [
        "8 EXPS to Bo: style: and grace",
        "2d6+1 for loot: the best: 13 (6, 6)",
        "steel +20: bought: cheap",
    ]


def test_a_success_takes_its_gifts_and_the_project_that_it_started(old):
    old("correct 13 --dd 106")
    assert (old("lab list"), old.stock()["cells"]) == ([], 0)
    assert old("project show Truck")["state"] == "planned"


def test_a_dd_and_a_team(old):
    old("correct 34 --member Adele --member Bo --dice 95,40 --reduction 3,1")
    old("correct 15 --dd 120")
    assert old("project show Lens")["dd"] == 116
    assert old.exps() == {"Adele": EXPS["Adele"] - 126 + 84, "Bo": 847 + 84}


def test_needs(old):
    assert "follows from #17" in old.refuses("void 18")
    old("void 17")
    old("correct 20 --text cable")
    assert (old.stock()["steel"], old.entry(28)["text"]) == (11, "Mast: need met: cable")
    assert old("project show Mast")["roll_dates"] == ["144-1105"]
    old("void 20")
    assert old("project show Mast")["roll_dates"] == ["141-1105"]


def test_wounds_and_a_recovery_under_an_old_name(old):
    old("correct 21 --amount 'Str 2'")
    old("roster hit Adele 'Dex 1' --recovery 1d")
    assert [each["state"] for each in old("activity list")].count("active") == 1
    old("void 35")
    assert sheets(old, "wounds") == {"Adele": {"Dex": 1}, "Bo": {"Str": 1}}
    assert [each["name"] for each in old("activity list")] == ["Course"]


def test_an_activitys_roll_and_a_passage_of_time(old):
    old("void 39")
    assert (old("status")["reminders"], old.stock()["steel"]) == ([], 2)
    old("correct 25 --dice 1,1")
    assert sheets(old, "skills") == {"Adele": {}, "Bo": {}}
