"""Campaigns saved by earlier releases open, answer as they did, and play on."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.store.frozen import SAMPLES, Hosted
from tests.support import ROOT, Shell, run
from tests.terminal import ACME, Terminal

# What release 1.0.0 answered for the rich sample, by command line.
ANSWERS = json.loads((SAMPLES / "format-1-rich.answers.json").read_text())


@pytest.fixture
def old(tmp_path):
    return Shell(shutil.copytree(SAMPLES / "format-1-rich", tmp_path / "old"))


def with_keys_of(answer, old_answer):
    """Later releases may add keys."""
    if isinstance(old_answer, list):
        return [with_keys_of(*pair) for pair in zip(answer, old_answer, strict=True)]
    return {key: answer[key] for key in old_answer}


def assert_answers_as_released(campaign):
    for line, answer in ANSWERS.items():
        assert with_keys_of(campaign(line), answer) == answer


def test_format_1_opens_whole_and_reading_changes_nothing(old):
    before = old.files()
    assert_answers_as_released(old)
    assert old("check")["ok"]
    assert old("export --players --format json")["entries"]
    assert "DD over time: 200 → 187" in old.text("export --players --format html")
    assert old.files() == before


def test_format_1_undoes_to_its_first_entry_and_redoes_to_its_last(old):
    undone = 0
    while old.run("undo")[0] == 0:
        undone += 1
    assert "nothing to undo" in old.refuses("undo")
    assert (old("roster list --all"), old("project list"), old("remind")) == ([], [], [])
    assert old("status")["date"] == "001-1105"
    for _ in range(undone):
        old("redo")
    for line in ("roster list --all", "project list", "remind", "set"):
        assert with_keys_of(old(line), ANSWERS[line]) == ANSWERS[line]
    assert "Last words" in old("redo")["text"]
    assert old("check")["ok"]


def test_format_1_plays_on(old):
    assert old("advance")["reminders"] == ["Ship payment"]
    while not old("advance")["due"]:
        pass
    assert old("project roll Drives --dice 1,1,1,1,1 --reduction 1,1,1,1,1")["dd"] == 187 - 5
    old("backup -o later.zip")
    restored = Shell(json.loads(run("restore", "later.zip", "--json")[1])["path"])
    assert restored("check")["ok"]
    assert restored("log --limit 0") == old("log --limit 0")


def test_a_format_1_backup_restores(saves):
    assert run("restore", SAMPLES / "format-1-rich.zip")[0] == 0
    restored = Shell(saves / "Frozen Wake")
    assert_answers_as_released(restored)
    assert restored("note again")["id"] == 59
    assert restored("check")["ok"]


def test_the_frozen_format_1_sample_opens_whole(tmp_path):
    sample = Shell(shutil.copytree(SAMPLES / "format-1", tmp_path / "sample"))
    assert (sample("check")["ok"], sample("check")["entries"]) == (True, 520)
    drives = sample("project show Drives")
    assert (drives["dd"], drives["roll_dates"]) == (187, ["169-1105", "253-1105", "309-1105"])
    assert sample("roster edit Brandt")["wounds"] == {"End": 3}
    assert len(sample("log --limit 0")) == 520
    assert len(sample("task list")) == 5
    assert "Last words" in sample("redo")["text"]
    assert sample("advance")["reminders"] == ["Ship payment"]


def test_the_first_write_upgrades_and_keeps_the_old_head(old):
    before = old.files()
    assert old("note upgraded")["id"] == 59
    head = json.loads((old.folder / "campaign.json").read_bytes())
    assert head["meta"]["1"]["format"] == 2
    assert all(row["content"] for row in head["sealed"].values())
    kept = (old.folder / "backups" / "format-1.json").read_bytes()
    assert kept == before[old.folder / "campaign.json"]
    assert all(path.read_bytes() == before[path] for path in old.folder.glob("history/*"))


def in_a_later_release(folder, *lines):
    """Run commands in a copy of the program whose personas have one more field."""
    if not Path("later").exists():
        shutil.copytree(ROOT / "acme_tui", "later/acme_tui")
        table = Path("later/acme_tui/campaign/saved/persona.py")
        source = table.read_text()
        assert NEW_FIELD_GOES_BEFORE in source
        table.write_text(source.replace(NEW_FIELD_GOES_BEFORE, NEW_FIELD + NEW_FIELD_GOES_BEFORE))
    commands = ([*ACME, "-c", str(folder), *shlex.split(line)] for line in lines)
    return [subprocess.check_output(command, cwd="later", text=True) for command in commands]


NEW_FIELD_GOES_BEFORE = "    retired: "
NEW_FIELD = '    homeworld: Annotated[str, SheetField("Homeworld", str.strip)] = ""\n'


def test_a_new_defaulted_field_needs_no_migration(old):
    old("roster add Zed")
    checked, _, _, rechecked = in_a_later_release(old.folder, "check", "undo", "redo", "check")
    assert "Sound" in checked
    assert "Sound" in rechecked
    assert "newer acme" in old.refuses("status")
    assert "newer acme" in old.refuses("restore")


def test_a_new_persona_field_needs_only_its_row_in_the_table(acme):
    Path("in.csv").write_text("Name,Homeworld\nAda,Efate\n")
    *_, listed, exported, for_players, log = in_a_later_release(
        acme.folder,
        "roster add Zed --homeworld Regina",
        f"roster import {Path('in.csv').absolute().as_posix()}",
        "roster list --json",
        "roster export --format csv",
        "roster export --players",
        "log --players --full",
    )
    assert [each["homeworld"] for each in json.loads(listed)] == ["Regina", "Efate"]
    assert "Homeworld" in exported
    assert "Regina" in exported
    assert "Zed" in for_players
    assert "Regina" not in for_players + log


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_new_persona_field_shows_on_the_sheet_and_in_its_form(acme):
    in_a_later_release(acme.folder, "roster add Zed --homeworld Regina")
    shutil.copytree(ROOT / "styles", "later/styles")
    with Terminal(["env", "-C", "later", *ACME, "-c", acme.folder]) as terminal:
        terminal.wait_for("Homeworld Regina")
        terminal.send("e")
        terminal.wait_for("┃ Homeworld   Regina")


def test_the_frozen_format_2_sample_opens_whole(tmp_path):
    """The rich format 1 campaign, upgraded and played on until it had sealed a file of its own."""
    sample = Shell(shutil.copytree(SAMPLES / "format-2", tmp_path / "sample"))
    assert sample("check")["ok"]
    assert len(sample("log --limit 0")) == 58 + 22
    assert sample.exps()["Ysolde"] == 20_111 + 20 * 5
    assert "Task kept: To dock" in sample("redo")["text"]


def test_a_campaign_hosted_by_1_1_0_opens_whole_and_reading_changes_nothing(tmp_path):
    hosted = Hosted(tmp_path)
    old, head = hosted.campaign, hosted.campaign.folder / "campaign.json"
    before = head.read_bytes()
    for line, answer in hosted.answers.items():
        assert with_keys_of(old(line), answer) == answer, line
    assert old("check")["ok"]
    assert "SECRET" in old.text("export --format html")
    assert "SECRET" not in old.text("export --format html --players")
    assert head.read_bytes() == before


def test_a_campaign_hosted_by_1_1_0_plays_on(tmp_path):
    old = Hosted(tmp_path).campaign
    (call,) = old("--as Kim call list")
    answered = old.text(f"--as Kim call answer {call['id']} --dice 3,4")
    assert "success by 1 (9 vs 8+)" in answered  # with Pilot-2
    assert old("call list") == []

    # The first run's d4s were 3, 1 and 4, and the second's were corrected to 4, 2 and 2.
    exps = old.exps()
    old("correct 42 --reduction 4,4,4")
    assert old("project show Drives")["dd"] == 200 - 12 - 8
    assert old.exps()["Marek"] == exps["Marek"] + (12 - 8) * 42 // 3
    old("undo")
    assert old("project show Drives")["dd"] == 200 - 8 - 8
    assert old.exps() == exps

    old("void 28")  # an award of 100, which that release corrected to 150
    assert old.exps()["Marek"] == exps["Marek"] - 150
    for _ in range(3):  # the void, the answer, and the call that the old release made
        old("undo")
    assert "Called on Ysolde" in old("redo")["text"]
    assert old("--as Kim call list") == [call]
    assert old("check")["ok"]
