"""What is saved is what was meant."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.support import run
from tests.terminal import ACME
from tests.ui.playing import playing


@pytest.mark.parametrize(
    ("typed", "bonus"),
    [
        ("garage +10, ship computer +20", 30),
        ("garage +10 and ship computer +20", 30),
        ("+10 +20", 30),
        ("+10 garage; +20 bay", 30),
        ("drive room, aft +10", 10),
        ("bay 2 +10", 10),
    ],
)
def test_labs_add_up(crew, typed, bonus):
    assert crew("project new X --dd 50 --leader Pell --lab", typed)["bonuses"] == {
        "Pell": 3 + bonus
    }


def test_wounds_toys_and_dms_add_up(crew):
    assert crew("roster edit Marek --wounds 'Str-6, Str-2'")["wounds"] == {"Str": 8}
    assert crew("project new X --dd 50 --leader Pell --toy 'Pell=kit +20, map +5'")["bonuses"] == {
        "Pell": 28
    }
    for typed, dm in (
        ("+1 +2", 3),
        ("-1 fog, -2 dark", -3),
        ("fog -1, dark -2", -3),
        ("+1 calm, clear", 1),
    ):
        assert crew("roll Pell 8+ --dm", typed)["dm"] == dm


@pytest.mark.parametrize(
    ("typed", "dice", "total"),
    [
        ("2d6 + 1 + 2", "3,4", 10),
        ("2d6+1d4-1", "3,4,2", 8),
        ("d20 - d4 for luck", "15,4", 11),
        ("D66+1", "3,5", 36),
        ("2D +2 damage", "1,1", 4),
    ],
)
def test_free_dice_are_summed(acme, typed, dice, total):
    assert acme("dice --dice", dice, typed)["total"] == total


def test_each_die_of_a_sum_has_its_own_sides(acme):
    assert "A d4 cannot show 6" in acme.refuses("dice 1d6+1d4 --dice 6,6")
    assert "is not dice" in acme.refuses("dice '1d6 / 10'")


@pytest.mark.parametrize(
    ("typed", "tn", "dm"),
    [
        ("land in a storm", 10, 2),
        ("land in a storm, hasty", 10, 0),
        ("To land in a storm hasty", 10, 0),
        ("land in a storm -1 fog", 10, 1),
        ("land in a storm (hasty)", 10, 0),
        ("land in a storm, fog -1", 10, 1),
        ("land in a storm 12+", 12, 2),
        ("land in a storm; 6+, hasty", 6, 0),
        ("land in a storm cellar", 8, 0),
        ("To land in a storm: 5+", 5, 0),
    ],
)
def test_a_kept_task_takes_terms_however_they_are_appended(crew, typed, tn, dm):
    crew("task add 'To land in a storm: 10+; Pilot'")
    rolled = crew("roll Ysolde", typed)
    assert (rolled["tn"], rolled["dm"]) == (tn, dm)


def test_the_start_of_a_kept_tasks_name_is_pointed_out(crew):
    crew("task add 'To engage the jump drive: 10+'")
    assert "library's To engage the jump drive" in crew("roll Pell engage")["warnings"][0]


@pytest.mark.parametrize("text", ["- bought the ship", "-oh no", "-high", "--- the end ---"])
def test_text_may_start_with_a_dash(drives, text):
    assert drives("note", text)["text"] == text
    assert drives("project need drives", text)["needs"][0]["text"] == text
    assert drives("remind", text, "3 days")[0]["text"] == text
    assert "Usage" in drives.text("note -h")


def test_names_are_only_names(crew, saves):
    made = json.loads(run("new", "Fate/Stay", "--json")[1])
    assert Path(made["path"]).parent == saves
    assert not Path("Fate").exists()
    assert json.loads(run("-c", "Fate/Stay", "status", "--json")[1])["name"] == "Fate/Stay"
    for name in ("Ann; Bo", "party"):
        crew("roster add", name)
    assert [each["name"] for each in crew("award 'ann; bo, party' 5")] == ["Ann; Bo", "party"]
    assert len(crew("award party 5")) == 7
    assert crew("award party, 5")["name"] == "party"
    crew("project new 'Phase 2: Drives' --dd 50 --leader Pell --duration 5d")
    with playing(crew.folder, (140, 40)) as press:
        assert "001-1105  started. DD 50" in press("3")


@pytest.mark.parametrize("output", [">/dev/full", ">&-", "| true"])
@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_the_status_tells_the_truth_when_the_answer_cannot_be_printed(acme, output):
    if "full" in output and not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    script = f"set -o pipefail; {shlex.join([*ACME, '-c', str(acme.folder)])} note x {output}"
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    assert (done.returncode, acme("log")[-1]["text"]) == (0, "x")
    assert "Traceback" not in done.stderr
    unsaved = subprocess.run(
        ["bash", "-c", script.replace("note x", "log")], capture_output=True, text=True
    )
    assert unsaved.returncode != 0
    assert "Traceback" not in unsaved.stderr


def test_markdown_and_columns_read_well_in_a_shell(acme):
    acme("note 'R&D > sales'")
    assert r"R\&D \> sales" in acme.text("export")
    for name in ("宇宙飛行士", "Zoë"):
        acme("roster add", name)
    assert {
        cell_len(line.partition("competency")[0]) for line in acme.text("roster list").splitlines()
    } == {19}


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("acme -c T", "plain,Test"),
        ("acme roster import x", "file,x"),
        ("acme task import x", "file,x"),
        ("acme restore x", "file,x"),
        ("acme export -o x", "file,x"),
        ("acme backup -o x", "file,x"),
    ],
)
def test_completion_offers_campaigns_and_files(acme, words, offered):
    asked = {
        "_ACME_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
    }
    assert subprocess.check_output(ACME, env=os.environ | asked, text=True).split() == [offered]


def test_a_restore_says_that_commands_now_go_to_the_copy(acme):
    acme("backup -o test.zip")
    assert "Commands now go to Test 2" in run("restore", "test.zip")[1]


def test_the_roster_marks_the_referees_personas(acme):
    acme("roster add Ada")
    acme("roster add Guard --npc")
    assert ["referee's" in row for row in acme.text("roster list").splitlines()] == [False, True]
