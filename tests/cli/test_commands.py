"""The public interface: names, flags and JSON keys."""

import json
import subprocess
from pathlib import Path

import pytest

from acme_tui import __version__
from tests.support import AIR_RAFT, Shell, run
from tests.terminal import ACME

PERSONA = "name upp skills vocation level competency exps ready_for_level"
PROJECT = "name state dd duration bonuses chance roll_dates rolls_made"
ENTRY = "id kind date text"


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("status", "name date due"),
        ("campaigns", "name path"),
        (
            "set",
            "exceptional_margin jack_of_all_trades month_days critical_from critical_team_limit "
            "failure_reasons exps_per_dd",
        ),
        ("roster add Zed", PERSONA),
        ("roster edit Pell --name Zed", PERSONA),
        ("roster retire Pell", PERSONA),
        ("roster list", PERSONA),
        ("award Pell -5 --reason fine", PERSONA),
        ("odds Marek 8+ --dm -2", "tn chance"),
        ("roll Marek 8+", "tn dm total margin success player_sees"),
        ("project new Lens --dd Hard --leader Pell", PROJECT),
        ("project list", PROJECT),
        ("project edit drives --lab 5", PROJECT),
        ("project forecast drives", "by_roll"),
        ("project suggest --dd 100", "leader members chance"),
        ("project story drives", ENTRY),
        ("advance 3mo", "date due"),
        ("note hello", ENTRY),
        ("session start", ENTRY),
        ("log", ENTRY),
        ("undo", "text"),
        ("check", "ok entries"),
        ("backup", "path"),
        ("export --format md -o out.md", "path"),
    ],
)
def test_each_command_answers_people_and_programs(drives, line, keys):
    original = (drives.folder / "campaign.json").read_bytes()
    assert drives.text(line).strip()
    (drives.folder / "campaign.json").write_bytes(original)
    answer = drives(line)
    assert set(keys.split()) <= set(answer[0] if isinstance(answer, list) else answer)


def test_the_air_raft_task(crew):
    assert crew("odds mar", AIR_RAFT)["chance"] == pytest.approx(29 / 54, abs=1e-15)
    rolled = crew("roll MAREK", f"{AIR_RAFT}; uncertain", "--check", "3,4", "--dice", "4,2")
    assert [rolled[key] for key in ("tn", "dm", "total", "margin", "success", "player_sees")] == [
        9,
        2,
        8,
        -1,
        False,
        "uncertain",
    ]
    rolled = crew(
        "roll Marek", AIR_RAFT, "--dm", "-1", "--dm", "+3 tools", "--check", "6,6", "--dice", "3,3"
    )
    assert (rolled["dm"], rolled["success"], rolled["player_sees"]) == (3, True, None)


def test_wounds_lower_the_check_but_not_the_upp(crew):
    assert crew("roster edit Marek --wounds Int-3")["upp"] == "688894"
    assert crew("roll Marek '8+; Int' --check 3,3")["dm"] == 0
    crew("roster edit Marek --wounds none")
    assert crew("roll Marek '8+; Int' --check 3,3")["dm"] == 1


def test_someone_with_no_sheet_rolls_with_a_plain_dm(acme):
    rolled = acme("roll @Guard '8+; Recon, Int' --dm 2 --dice 3,3")
    assert (rolled["who"], rolled["dm"], rolled["success"]) == ("Guard", 2, True)


def test_contests_parties_free_dice_and_the_library(crew):
    assert crew("contest Marek 8+ Pell 6+ --dice 5,5 --their-dice 4,3")["winner"] == "Marek"
    assert crew("contest Marek 8+ Pell 6+ --dice 5,5 --their-dice 4,4")["winner"] is None
    assert crew("dice D66 --dice 3,5")["total"] == 35
    Path("tasks.txt").write_text(
        f"Chapter one\n\n{AIR_RAFT}\nTo trace the leak:\nRoutine, Engineering, Int, 5 min.\n"
    )
    assert len(crew("task import tasks.txt")["tasks"]) == 2
    assert [each["name"] for each in crew("best 'repair the air/raft'")][:2] == ["Tamsin", "Marek"]
    assert crew("odds Marek 'to repair the air/raft; hasty'")["chance"] == pytest.approx(20 / 81)
    assert [each["total"] for each in crew("party 8+ --dice '1,2 / 3,4'")][:2] == [3, 7]
    crew("task remove leak")
    assert len(crew("task list")) == 1


def test_a_won_exp_task_can_be_granted(crew):
    assert crew("roll Pell 'To defuse the bomb: DD 42' --dice 39 --grant")["total"] == 42
    assert crew.exps()["Pell"] == 24_001 + 42 * 42


def test_levels_wait_for_the_referee(acme):
    assert acme("roster add Ana --vocation spie --level 2")["exps"] == 2_751
    assert "too few" in acme.refuses("roster level-up Ana")
    ana = acme("award Ana 3492")
    assert (ana["level"], ana["ready_for_level"]) == (2, 3)
    assert acme("roster level-up Ana")["level"] == 3


def test_an_exact_name_wins_and_markup_is_just_text(acme):
    for name in ("Al", "Alba", "Bob [wounded]", "[/]"):
        assert acme("roster add", name)["name"] == name
    assert acme("roll al 8+")["who"] == "Al"
    assert acme("roll wounded 8+")["who"] == "Bob [wounded]"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("roll Marek 8+ --dice 7,1", "cannot show 7"),
        ("roll Marek 8+ --dice 1,2,3", "takes 2 dice"),
        ("roll Marek 8+ --check 1,2", "takes no dice"),
        ("roll Nobody 8+", "No persona matches"),
        ("roll a 8+", "could be"),
        ("roster add Zed --upp 77777", "six digits"),
        ("roster add Zed --upp 77777I", "not a UPP digit"),
        ("roster add Zed --level 0", "from 1 to 99"),
        ("roster add Zed --skills Pilot", "Pilot-2"),
        ("roster add marek", "already on the roster"),
        ("roster add ' '", "empty"),
        ("roster import missing.txt", "missing.txt"),
        ("award Pell -99999", "from 0"),
        ("project new X --dd 0 --leader Pell", "from 1 to 9,999"),
        ("project new X --dd 50 --leader Marek --member Pell", "outranks"),
        ("project new X --dd 50 --leader Pell --member Pell", "twice"),
        ("project new X --dd 50 --leader Pell --toy Marek=5", "No team member"),
        ("project roll drives --dice 50+40", "no extra die"),
        ("project roll drives --dice 1,1,1,1,1,1", "has 5"),
        ("project roll drives --dice 99+99 --reduction 5", "cannot show 5"),
        ("project roll drives --dice 101", "cannot show 101"),
        ("project start drives", "cannot be started"),
        ("advance 3m --through", "minutes or months"),
        ("advance 001-1100 --through", "only goes forward"),
        ("set critical_from 101", "from 1 to 100"),
        ("set colour red", "no setting"),
        ("session end", "No session"),
        ("redo", "nothing to redo"),
        ("reveal 999", "no entry 999"),
        ("dice 101d6", "from 1 to 100"),
        ("log --limit -1", "--limit"),
        ("export -o saves/Test/campaign.json", "own files"),
        ("export -o ~nobody-at-all/x", "no folder"),
        ("restore", "Nothing in"),
        ("roster", "Name a command"),
        ("frobnicate", "No such command"),
        ("watch", "needs a terminal"),
        ("", "needs a terminal"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(drives, line, said):
    drives("advance")
    assert said in drives.refuses(line)


def test_which_campaign_is_meant(saves, monkeypatch):
    def name():
        return json.loads(run("status", "--json")[1])["name"]

    assert "acme new" in run("status")[2]
    for each in ("First", "Second"):
        run("new", each)
    assert name() == "Second"
    monkeypatch.setenv("ACME_CAMPAIGN", "first")
    assert name() == "First"
    assert "Choose from First, Second" in run("-c", "Frist", "note", "x")[2]
    assert "already exists" in run("new", "FIRST")[2]
    assert [each["name"] for each in json.loads(run("campaigns", "--json")[1])] == [
        "First",
        "Second",
    ]


@pytest.mark.parametrize(
    ("flags", "date"),
    [
        (["--calendar", "days"], "Day 31"),
        (["--calendar", "gregorian", "--date", "2024-02-01"], "2024-03-02"),
        (["--date", "350-1105"], "013-1106"),
    ],
)
def test_a_month_in_each_calendar(saves, flags, date):
    assert Shell.new(saves / "game", *flags)("advance '1 month'")["date"] == date


def test_stdin_version_and_completion(acme, monkeypatch):
    def real(*args, **more):
        return subprocess.run(
            [*ACME, *args], capture_output=True, text=True, check=True, **more
        ).stdout

    assert (
        json.loads(real("roster", "import", "-", "--json", input="Jo Vane 777777"))["personas"][0][
            "upp"
        ]
        == "777777"
    )
    assert real("--version") == f"acme {__version__}\n"
    assert "complete" in real("completion", "bash")
    for name, value in {
        "_ACME_COMPLETE": "bash_complete",
        "COMP_WORDS": "acme project fo",
        "COMP_CWORD": "2",
    }.items():
        monkeypatch.setenv(name, value)
    assert real().split() == ["plain,forecast"]


@pytest.mark.parametrize(
    "dice", ["3,4 / 1,1 / 6,5", "3 4/1 1/6 5", "3,4 1,1 6,5", "34 1+1 65", "3,4; 1,1; 6,5"]
)
def test_the_partys_dice_as_people_type_them(crew, dice):
    assert [each["total"] for each in crew("party 8+ --dice", dice)[:3]] == [7, 2, 11]


def test_party_dice_that_could_be_totals_are_refused(crew):
    assert "Put / between" in crew.refuses("party 8+ --dice '5 6 4 3'")
    assert "DD Hard" in crew.refuses("roll Pell 'To climb: Hard'")
