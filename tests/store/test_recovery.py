import json
import shutil
from pathlib import Path

import pytest
from tinydb import Query, TinyDB

from acme_tui.store import hashes, layout
from tests.benchmarks.generate import generate
from tests.support import Shell, run


def edited(change):
    def edit(path):
        tables = json.loads(path.read_bytes())
        change(tables)
        path.write_text(json.dumps(tables))

    return edit


BREAKAGES = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:200]),
    "empty": lambda path: path.write_bytes(b""),
    "missing": Path.unlink,
    "blank database": lambda path: path.write_text("{}"),
    "not UTF-8": lambda path: path.write_bytes(path.read_bytes().replace(b"Marek", b"M\xe4rek")),
}
MIS_EDITS = {
    "wrong type": edited(lambda tables: tables["personas"]["2"].update(level="six")),
    "unknown field": edited(lambda tables: tables["personas"]["2"].update(levle=6)),
    "plausible value": edited(lambda tables: tables["personas"]["2"].update(exps=1)),
    "broken undo": edited(lambda tables: tables["history"]["7"].update(began=99)),
    "lost persona": edited(lambda tables: tables["personas"].pop("2")),
    "lost entry": edited(lambda tables: tables["history"].popitem()),
    "lost file": edited(lambda tables: tables["sealed"].pop("1")),
    "lost clock": edited(lambda tables: tables["clock"].clear()),
    "clock past a roll": edited(lambda tables: tables["clock"]["1"].update(now=10**12)),
}


@pytest.fixture
def long(acme, monkeypatch):
    """Seven entries, five of them sealed."""
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 5)
    return acme.with_crew().with_drives()


@pytest.mark.parametrize("damage", [*BREAKAGES, *MIS_EDITS])
def test_a_damaged_head_is_named_left_alone_and_restored(long, damage):
    log, head = long("log"), long.folder / "campaign.json"
    (BREAKAGES | MIS_EDITS)[damage](head)
    damaged = head.read_bytes() if head.exists() else None
    for line in ("status", "note x", "undo", "backup", "check"):
        assert "campaign.json" in long.refuses(line)
    assert json.loads(long.run("check --json")[1])["ok"] is False
    assert "already exists" in run("new", long.folder)[2]
    assert "lacks no entry" in long.text("restore")
    assert long("log") == log
    assert long("check")["ok"]
    assert damaged is None or damaged in long.files().values()


@pytest.mark.parametrize("damage", BREAKAGES)
def test_damaged_history_is_named_and_restored(long, damage):
    log, (sealed,) = long("log"), (long.folder / "history").iterdir()
    BREAKAGES[damage](sealed)
    assert sealed.name in long.refuses("log")
    assert sealed.name in long.refuses("check")
    long("restore")
    assert long("log") == log


def test_an_older_backup_says_what_it_lacks(long):
    for path in (
        long.folder / "campaign.json",
        *sorted((long.folder / "backups").glob("*.json"))[-2:],
    ):
        path.write_bytes(b"")
    assert "lacks the last 2 entries" in long.text("restore")
    assert long("check")["entries"] == 5


def test_check_finds_a_record_that_history_does_not_explain(long):
    head = long.folder / "campaign.json"
    tables = json.loads(head.read_bytes())
    tables["personas"]["2"]["exps"] = 1
    head.write_bytes(hashes.signed(tables))
    assert "personas row 2 disagrees with the history in exps" in long.refuses("check")


def test_a_head_that_was_only_laid_out_differently_is_sound(long):
    head = long.folder / "campaign.json"
    head.write_text(json.dumps(json.loads(head.read_bytes()), indent=2))
    assert long("check")["ok"]
    assert long("note x")["id"] == 8


def test_playing_on_from_an_older_head_keeps_the_newer_backups(long):
    newest = (long.folder / "campaign.json").read_bytes()
    shutil.copy(long.folder / "backups" / "00000001.json", long.folder / "campaign.json")
    assert "older state" in long("note one")["warnings"][0]
    for number in range(8):
        long(f"note {number}")
    assert newest in long.files().values()
    assert long("check")["ok"]


def test_backups_rotate(acme):
    for number in range(60):
        acme(f"note {number}")
    assert [int(path.stem) for path in sorted((acme.folder / "backups").iterdir())] == [
        1,
        25,
        50,
        59,
        60,
        61,
    ]


def test_a_portable_backup_comes_back_without_destroying_what_is_there(long):
    log = long("log")
    long("backup -o away.zip")
    long("note later")
    beside = Shell(json.loads(run("restore", "away.zip", "--json")[1])["path"])
    assert beside.folder.name == "Test 2"
    assert beside("log") == log
    assert long("log")[-1]["text"] == "later"

    newer = (long.folder / "campaign.json").read_bytes()
    long("restore away.zip")
    assert long("log") == log
    assert newer in long.files().values()
    Path("cut.zip").write_bytes(Path("away.zip").read_bytes()[:-40])
    assert "not a whole acme backup" in long.refuses("restore cut.zip")


def test_a_newer_format_is_refused_untouched(long):
    edited(lambda tables: (tables["meta"]["1"].update(format=3), tables.pop("personas")))(
        long.folder / "campaign.json"
    )
    for line in ("status", "note x", "check", "restore"):
        assert "newer acme" in long.refuses(line)


def test_stock_tinydb_opens_every_file(tmp_path):
    folder = generate(tmp_path / "game", 1_200).folder
    ids = []
    for path in folder.rglob("*.json"):
        assert path.read_bytes().isascii()
        with TinyDB(path, access_mode="r") as db:
            found = db.table("history").search(Query().id > 0)
        ids += [entry.doc_id for entry in found if "backups" not in path.parts]
    assert sorted(ids) == list(range(1, 1_201))
    assert Shell(folder)("check")["ok"]
    assert len(Shell(folder)("log")) == 50
