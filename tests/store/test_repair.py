"""Whatever happens to one file, or to the layout of all, nothing readable is lost."""

import json
import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acme_tui.store import layout
from tests.store.frozen import SAMPLES
from tests.support import Shell, run

RECORDS = ("roster list --all", "project list", "remind", "task list", "set")


def whole_numbers(text):
    return float(text) if float(text) % 1 else int(float(text))


LAYOUTS = {
    "a newline": lambda data: data + b"\n",
    "a byte order mark": lambda data: b"\xef\xbb\xbf" + data,
    "indented with CRLF": lambda data: (
        json.dumps(json.loads(data), indent=2).replace("\n", "\r\n").encode()
    ),
    "sorted keys": lambda data: json.dumps(json.loads(data), sort_keys=True).encode(),
    "as jq writes it": lambda data: json.dumps(
        json.loads(data, parse_float=whole_numbers), indent=2, ensure_ascii=False
    ).encode(),
}


def sample(name, parent):
    campaign = Shell(shutil.copytree(SAMPLES / name, Path(parent, "game")))
    if name == "format-2":
        assert "made again" in campaign("check")["warnings"][0]
    return campaign


def records(campaign):
    return [campaign(line) for line in RECORDS] + [campaign("status")["date"]]


def texts(campaign):
    return {
        entry["id"]: entry["text"] for entry in campaign("log --limit 0") if entry["kind"] != "lost"
    }


def restored(*args):
    code, out, err = run("restore", *args, "--json")
    assert code == 0, err
    return Shell(json.loads(out)["path"])


def assert_plays_on(campaign):
    campaign("note onward")
    campaign("undo")
    assert campaign("check")["ok"]
    assert campaign("export --players --format json")
    backup = campaign("backup -o", campaign.folder.parent / "onward.zip")["path"]
    assert texts(restored(backup)) == texts(campaign)


@pytest.mark.parametrize("name", ["format-1-rich", "format-2"])
@pytest.mark.parametrize("relaid", LAYOUTS)
def test_layout_is_not_damage(tmp_path, name, relaid):
    campaign = sample(name, tmp_path)
    before = texts(campaign), records(campaign)
    for path in campaign.folder.rglob("*.json"):
        path.write_bytes(LAYOUTS[relaid](path.read_bytes()))
    assert campaign("check")["ok"]
    assert (texts(campaign), records(campaign)) == before
    assert "Nothing in" in campaign.refuses("restore")
    assert_plays_on(campaign)


def spoil(path, how, share):
    data = path.read_bytes()
    at = int(share * (len(data) - 20))
    if how == "lost":
        path.unlink()
    else:
        path.write_bytes(data[:at] if how == "cut" else data[:at] + b"\0#" * 5 + data[at + 10 :])


def still_readable(folder, saved):
    """The entries whose bytes are somewhere in the folder."""
    everything = b"".join(path.read_bytes() for path in folder.rglob("*.json"))
    return {
        number
        for number, row in saved.items()
        if json.dumps(row, separators=(",", ":")).encode() in everything
    }


@settings(max_examples=40)
@given(
    name=st.sampled_from(["format-1-rich", "format-2"]),
    pick=st.integers(0, 99),
    how=st.sampled_from(["lost", "cut", "garbled"]),
    share=st.floats(0, 1),
    copy_too=st.booleans(),
)
def test_one_file_spoilt_with_or_without_its_copy(name, pick, how, share, copy_too):
    with TemporaryDirectory() as parent:
        campaign = sample(name, parent)
        campaign("note 'A second good head'")
        before, records_before = texts(campaign), records(campaign)
        saved = {}
        for path in campaign.folder.rglob("*.json"):
            saved |= {
                int(key): row for key, row in json.loads(path.read_bytes())["history"].items()
            }
        paths = sorted(campaign.folder.rglob("*.json"))
        path = paths[pick % len(paths)]
        spoil(path, how, share)
        twin = campaign.folder / "backups" / "history" / path.name
        if copy_too and twin.exists() and twin != path:
            spoil(twin, how, share / 2)
        readable = still_readable(campaign.folder, saved)
        if campaign.run("check")[0]:
            campaign("restore")
        after = texts(campaign)
        assert {number: after.get(number) for number in readable} == {
            number: before[number] for number in readable
        }
        assert records(campaign) == records_before
        assert_plays_on(campaign)


def lose_a_file_and_its_copy(campaign):
    for path in campaign.folder.rglob("000002-*.json"):
        path.unlink()


def test_a_lost_file_costs_only_its_own_entries(tmp_path):
    campaign = sample("format-2", tmp_path)
    before = records(campaign)
    lose_a_file_and_its_copy(campaign)
    assert "marks 25 older entries as lost" in campaign.text("restore")
    assert [entry["id"] for entry in campaign("log --kind lost --limit 0")] == list(range(26, 51))
    assert records(campaign) == before
    assert campaign("recap 1")["title"] == "Session 1"
    while campaign.run("undo")[0] == 0:
        pass
    assert "was lost" in campaign.refuses("undo")
    assert_plays_on(campaign)


def test_with_no_good_head_history_is_played_again(tmp_path):
    campaign = sample("format-1-rich", tmp_path)
    before = texts(campaign), records(campaign)
    shutil.rmtree(campaign.folder / "backups")
    head = campaign.folder / "campaign.json"
    head.write_bytes(head.read_bytes()[:-30])
    assert "lacks no entry" in campaign.text("restore")
    assert (texts(campaign), records(campaign)) == before
    assert "Last words" in campaign("redo")["text"]
    assert "Last words" in campaign("undo")["text"]
    assert "Back again" in campaign("undo")["text"]


@pytest.mark.parametrize("damage", ["head", "history"])
def test_a_repair_can_be_taken_back(tmp_path, damage):
    campaign = sample("format-2", tmp_path)
    if damage == "head":
        spoil(campaign.folder / "campaign.json", "cut", 0.5)
    for path in campaign.folder.rglob("000002-*.json") if damage == "history" else ():
        spoil(path, "cut", 0.5)
    damaged = {path: data for path, data in campaign.files().items() if "backups" not in path.parts}
    campaign("restore")
    assert "damage and all" in campaign.text("restore", campaign.folder / "set-aside" / "1")
    assert damaged.items() <= campaign.files().items()
    campaign("restore")
    assert campaign("check")["ok"]


def test_what_was_set_aside_a_folder_and_its_zip_each_come_back(tmp_path, monkeypatch):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 5)
    campaign = sample("format-2", tmp_path)
    campaign("backup -o early.zip")
    for number in range(7):
        campaign(f"note {number}")
    later = texts(campaign)
    assert texts(restored(campaign.folder)) == later
    assert texts(restored(shutil.make_archive("folder", "zip", tmp_path, "game"))) == later
    campaign("restore early.zip")
    assert len(texts(campaign)) == len(later) - 7
    aside = campaign.folder / "set-aside"
    for path in (aside, aside / "1", aside / "1" / "campaign.json"):
        assert texts(restored(path)) == later
    (aside / "1" / "campaign.json").rename(aside / "1" / "campaign.json.old")  # as 1.0.0 named it
    campaign("restore", aside / "1")
    assert texts(campaign) == later
    assert campaign("check")["ok"]


@pytest.mark.parametrize("how", ["lost", "cut"])
def test_backups_that_are_gone_or_damaged_are_made_again(tmp_path, how):
    campaign = sample("format-2", tmp_path)
    whole = campaign.files()
    for path in (campaign.folder / "backups").rglob("*.json"):
        spoil(path, how, 0.5)
    assert "missing or damaged" in campaign.text("check")
    assert campaign.files() == whole
    assert "warnings" not in campaign("check")
    shutil.rmtree(campaign.folder / "backups")
    campaign("note x")
    assert "warnings" not in campaign("check")


@pytest.mark.parametrize(
    ("offset", "value", "said"), [(8, 1, "password"), (10, 9, "compressed in a way")]
)
def test_a_zip_that_cannot_be_read_says_why(acme, offset, value, said):
    data = bytearray(Path(acme("backup -o a.zip")["path"]).read_bytes())
    data[data.index(b"PK\x01\x02") + offset] = value
    Path("a.zip").write_bytes(data)
    assert said in acme.refuses("restore a.zip")


def test_no_flipped_header_bit_ends_in_a_traceback(acme):
    good = Path(acme("backup -o a.zip")["path"]).read_bytes()
    for at in [*range(44), *range(good.index(b"PK\x01\x02"), len(good))]:
        for bit in (1, 64):
            Path("b.zip").write_bytes(good[:at] + bytes([good[at] ^ bit]) + good[at + 1 :])
            code, _, err = run("-c", "copy", "restore", "b.zip")
            assert code == 0 or "not a whole acme backup" in err


def test_nothing_overwrites_a_save_or_a_backup(crew, saves):
    crew("backup -o good.zip")
    crew("note later")
    crew("backup -o good.zip")  # nothing in the old one is lost
    good = Path("good.zip").read_bytes()
    for line in ("export", "roster export"):
        assert "is a backup" in crew.refuses(f"{line} -o good.zip")
    assert "is a backup" in Shell.new(saves / "Other").refuses("backup -o good.zip")
    assert Path("good.zip").read_bytes() == good
    assert zipfile.is_zipfile("good.zip")
    for name in ("Campaign.json", "CAMPAIGN.JSON", "backups/x.md"):
        assert "own files" in crew.refuses("export -o", crew.folder / name)
