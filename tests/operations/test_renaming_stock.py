"""A stock keeps its ledger under a new name, and leaves none to a later one of its old name."""

import shutil

from acme_tui import Campaign
from tests.support import ROOT, Shell


def balances(acme, line):
    return [each["balance"] for each in acme(line)]


def test_a_renamed_stock_keeps_its_ledger_and_its_corrections(crew):
    mined = crew.logs("stock add ore 50")
    assert crew("stock edit ore --name lanthanum")["name"] == "lanthanum"
    crew("stock add ore 7")
    crew("stock spend lanthanum 5")
    crew(f"correct {mined} --amount 60")
    assert crew.stock() == {"lanthanum": 55, "ore": 7}
    for actor in ("", "--as Kim"):
        assert balances(crew, f"{actor} stock ledger lanthanum") == [60, 55]
        assert balances(crew, f"{actor} stock ledger ore") == [7]
    assert "already a stock" in crew.refuses("stock edit ore --name Lanthanum")


def test_so_does_one_from_release_1_1_0(tmp_path):
    old = Shell(shutil.copytree(ROOT / "tests/store/samples/format-2-mistakes", tmp_path / "old"))
    name = old.state.stock_moved_by(
        Campaign.open(old.folder).view().history.entry_numbered(12).moved
    ).name
    before, held = balances(old, f"stock ledger {name}"), old.stock()[name]
    old(f"stock edit {name} --name renamed")
    old(f"stock add {name} 1")
    old("stock add renamed 2")
    assert balances(old, "stock ledger renamed") == [*before, held + 2]
    assert balances(old, f"stock ledger {name}") == [1]
    assert old("check")["ok"]


def test_needs_reminders_and_gifts_follow_the_new_name(drives):
    drives("stock add ore 1")
    need = drives.logs("project need Drives ore --amount 10")
    drives("remind Convoy 1d --quiet --stock 'ore +4'")
    drives("activity add Digging --takes 2d --gives-stock 'ore +6'")
    drives("stock edit ore --name lanthanum")
    drives("advance 2d")
    assert drives.stock() == {"lanthanum": 1}
    assert drives("project show Drives")["state"] == "active"
    drives(f"void {need}")
    assert drives.stock() == {"lanthanum": 11}
    assert drives("project show Drives")["needs"] == []


def test_a_removed_stock_is_gone_until_undone(crew):
    bought = crew.logs("stock add rifle 1 --owner Pell")
    assert crew("stock remove rifle --owner Pell")["warnings"] == ["It held 1."]
    crew("stock add rifle 3 --owner Pell")
    assert balances(crew, "stock ledger rifle --owner Pell") == [3]
    assert "has been removed" in crew.text(f"void {bought}")
    assert balances(crew, "stock ledger rifle --owner Pell") == [3]
    for _ in range(3):
        crew("undo")
    assert balances(crew, "stock ledger rifle --owner Pell") == [1]


def test_a_stock_in_use_is_not_removed(drives):
    drives("stock add ore 1")
    drives("project need Drives ore --amount 10")
    assert "still used by Better Drives" in drives.refuses("stock remove ore")


def test_a_secret_stock_stays_secret_when_renamed_or_removed(drives):
    drives("stock add bribes 40")
    drives("stock edit bribes --name kickbacks")
    drives("stock edit kickbacks --secret --name payoffs")
    drives("project need Drives payoffs --amount 10")
    drives("stock remove payoffs")
    seen = drives.text("--as Kim log") + drives.text("--as Kim project show Drives --json")
    assert not any(word in seen for word in ("bribes", "kickbacks", "payoffs"))
