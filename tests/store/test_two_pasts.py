"""A campaign played in two places. acme says so, keeps both, and never joins them."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from random import Random

import pytest

from acme_tui import Campaign
from acme_tui.operations import MakeNote
from acme_tui.store import files, layout
from tests.store.frozen import SAMPLES
from tests.support import Shell, run

CONFLICT_COPIES = [
    "campaign (Kim's conflicted copy 2026-12-27).json",  # Dropbox
    "campaign.sync-conflict-20261227-120000-ABCDEFG.json",  # Syncthing
    "campaign-LAPTOP.json",  # OneDrive
    "campaign 2.json",  # iCloud
]
needs_git = pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("git"), reason="needs git"
)


@pytest.fixture(autouse=True)
def small_files(monkeypatch):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 10)


def notes(campaign, word, count):
    for number in range(count):
        campaign(f"note '{word} {number}'")


def log(campaign):
    """With None for a lost entry."""
    entries = campaign("log --limit 0")
    return [None if entry["kind"] == "lost" else entry["text"] for entry in entries]


def forked(acme, shared, here, there):
    """Two folders with that many entries in common, and then that many of their own."""
    notes(acme, "shared", shared - 1)
    clone = Shell(shutil.copytree(acme.folder, Path("server").absolute()))
    notes(acme, "here", here)
    notes(clone, "there", there)
    return acme, clone


def report(campaign):
    return json.loads(campaign.run("check --json")[1])


def repaired(campaign):
    """The campaign, and those of the other pasts; all sound."""
    campaigns = [campaign, *map(Shell, campaign("restore")["others"])]
    for each in campaigns:
        assert each.text("check").startswith("Sound")
    return campaigns


def conflicted(ours, theirs):
    return b"<<<<<<< HEAD\n%b\n=======\n%b\n>>>>>>> origin/main\n" % (ours, theirs)


def git(campaign, line):
    who = ["-c", "user.name=Kim", "-c", "user.email=kim@example.org"]
    command = ["git", "-C", campaign.folder, *who, *line.split()]
    return subprocess.run(command, capture_output=True, check=False).returncode


def pulled(acme, shared, ignored, style="merge"):
    """Ten notes here, twenty on a clone, and a pull that ends in a conflict."""
    notes(acme, "shared", shared - 1)
    (acme.folder / ".gitignore").write_text(f".lock\n{ignored}\n")
    for line in ("init -b main", "add -A", "commit -m shared", f"clone . {Path.cwd()}/server"):
        assert git(acme, line) == 0
    clone = Shell(Path("server").absolute())
    for campaign, word, count in ((acme, "here", 10), (clone, "there", 20)):
        notes(campaign, word, count)
        assert (git(campaign, "add -A"), git(campaign, "commit -m played")) == (0, 0)
    logs = [log(acme), log(clone)]
    assert git(acme, f"-c merge.conflictStyle={style} pull --no-rebase {clone.folder} main") == 1
    return logs


@needs_git
@pytest.mark.parametrize("seal", [10, 500])
@pytest.mark.parametrize(("ignored", "style"), [("", "merge"), ("backups", "diff3")])
def test_a_git_conflict_becomes_two_campaigns(acme, monkeypatch, seal, ignored, style):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", seal)
    logs = pulled(acme, 4, ignored, style)
    assert "conflict markers" in acme.refuses("status")
    assert "two pasts, which part after entry 4 " in acme.refuses("check")
    assert [(past["entries"], past["shared"]) for past in report(acme)["pasts"]] == [
        (14, 4),
        (24, 4),
    ]
    assert [log(each) for each in repaired(acme)] == logs


@needs_git
@pytest.mark.parametrize("seal", [10, 500])
@pytest.mark.parametrize("side", ["ours", "theirs"])
def test_choosing_a_side_in_git_keeps_the_other(acme, monkeypatch, seal, side):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", seal)
    logs = pulled(acme, 4, "")
    assert git(acme, f"checkout --{side} campaign.json") == 0
    assert "two pasts, which part after entry 4 " in acme.refuses("check")
    assert [log(each) for each in repaired(acme)] == (logs if side == "ours" else logs[::-1])


@needs_git
def test_a_past_with_only_its_sealed_files_is_kept_as_far_as_they_go(acme):
    here, there = pulled(acme, 4, "backups")
    assert git(acme, "checkout --ours campaign.json") == 0
    assert [log(each) for each in repaired(acme)] == [here, there[:20]]


@pytest.mark.parametrize("name", CONFLICT_COPIES)
def test_a_sync_tools_conflict_copy_is_the_other_past(acme, saves, name):
    here, there = forked(acme, 3, 2, 4)
    logs = [log(here), log(there)]
    shutil.copy(there.folder / "campaign.json", here.folder / name)
    (here.folder / "host").mkdir()
    (here.folder / "host" / "players.json").write_text("{}")
    here("export --format json -o", here.folder / "campaign-export.json")
    assert report(here)["pasts"] == [
        {"file": "campaign.json", "entries": 5, "shared": 3},
        {"file": name, "entries": 7, "shared": 3},
    ]
    campaigns = repaired(here)
    assert [log(each) for each in campaigns] == logs
    assert campaigns[1].folder == saves / "Test other past"
    assert (here.folder / "host" / "players.json").exists()
    assert (here.folder / "campaign-export.json").exists()
    assert not (here.folder / name).exists()


def test_a_conflict_copy_that_is_only_ahead_is_one_past(acme):
    here, there = forked(acme, 3, 0, 4)
    copy = shutil.copy(there.folder / "campaign.json", here.folder / CONFLICT_COPIES[0])
    assert "goes on for 4 entries" in here("check")["warnings"][0]
    here("restore", copy)
    assert log(here) == log(there)
    assert "warnings" not in here("check")


@pytest.mark.parametrize("how", ["folder", "zip"])
def test_restoring_a_copy_of_a_mixed_folder_gives_both(acme, how):
    here, there = forked(acme, 3, 2, 4)
    logs = [log(here), log(there)]
    head = here.folder / "campaign.json"
    head.write_bytes(conflicted(head.read_bytes(), (there.folder / "campaign.json").read_bytes()))
    path = here.folder if how == "folder" else shutil.make_archive("mixed", "zip", here.folder)
    answer = json.loads(run("restore", path, "--json")[1])
    assert [log(Shell(each)) for each in (answer["path"], *answer["others"])] == logs


def test_a_head_in_the_other_folder_is_not_filled_from_it(acme):
    acme("roster add Ada --vocation mechanic")
    here, there = forked(acme, 6, 0, 0)
    here("award Ada 10")
    there("award Ada 8002")
    notes(here, "here", 4)
    notes(there, "there", 6)
    logs = [log(here), log(there)]
    shutil.copy(here.folder / "campaign.json", there.folder)
    assert "two pasts, which part somewhere in entries 1 to 10" in there.refuses("check")
    ours, theirs = repaired(there)
    assert (log(ours), ours.exps()) == ([None] * 10 + logs[0][10:], {"Ada": 10})
    assert (log(theirs), theirs.exps()) == (logs[1], {"Ada": 8002})

    shutil.copytree(here.folder / "history", ours.folder / "history", dirs_exist_ok=True)
    assert "has come back" in ours.refuses("check")
    assert [log(each) for each in repaired(ours)] == logs[:1]


def test_nor_is_it_filled_from_backups_that_may_be_of_another_past(acme):
    here, there = forked(acme, 5, 7, 3)
    logs = [[None] * 10 + log(here)[10:], log(there)]
    shutil.copy(here.folder / "campaign.json", there.folder)
    assert "what may be two pasts" in there.refuses("check")
    assert [log(each) for each in repaired(there)] == logs


def test_backups_that_do_not_replay_were_of_another_past(acme, monkeypatch):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 26)
    acme("roster add Ada --vocation mechanic")
    here, there = forked(acme, 23, 0, 0)
    here("award Ada 10")
    there("award Ada 8002")
    here("note 'The last one sealed'")
    for _ in range(4):
        here("award Ada 1")
    shutil.copy(there.folder / "backups" / "00000025.json", here.folder / "backups")
    for path in here.folder.rglob("000001-*.json"):
        path.write_bytes(path.read_bytes()[path.read_bytes().index(b'"26":{') :])
    ours, theirs = repaired(here)
    assert (ours.exps(), theirs.exps()) == ({"Ada": 14}, {"Ada": 8002})
    assert not any("8,002" in text for text in filter(None, log(ours)))


@pytest.mark.parametrize(("mine", "theirs"), [(6, 2), (2, 6), (3, 3), (14, 12)])
def test_playing_on_never_thins_away_the_other_past(acme, mine, theirs):
    here, there = forked(acme, 3, mine, theirs)
    shutil.copytree(there.folder / "backups", here.folder / "backups", dirs_exist_ok=True)
    said = [here(f"note 'later {number}'").get("warnings") for number in range(12)]
    assert "another past" in str(said)
    logs = [log(here), log(there)]
    assert [log(each) for each in repaired(here)] == logs


def test_an_open_campaign_notices_that_its_own_backups_were_replaced(acme):
    here, there = forked(acme, 3, 0, 2)
    campaign = Campaign.open(here.folder)
    for number in range(8):
        campaign.do(MakeNote(text=f"here {number}"))
        if number == 1:
            shutil.copytree(there.folder / "backups", here.folder / "backups", dirs_exist_ok=True)
    logs = [log(here), log(there)]
    assert [log(each) for each in repaired(here)] == logs


def play_on_as_one_past(campaign):
    for number in range(12):
        assert "another past" not in campaign.text(f"note 'anew {number}'")
    assert campaign.text("check").startswith("Sound")
    before = log(campaign)
    (campaign.folder / "campaign.json").write_bytes(b"")
    assert [log(each) for each in repaired(campaign)] == [before]


@pytest.mark.parametrize("how", ["restore", "by hand", "undo"])
def test_going_back_on_purpose_is_one_past(acme, how):
    notes(acme, "early", 4)
    acme("backup -o early.zip")
    early = (acme.folder / "campaign.json").read_bytes()
    notes(acme, "late", 18)
    if how == "restore":
        acme("restore early.zip")
    elif how == "by hand":
        (acme.folder / "campaign.json").write_bytes(early)
    for _ in range(18 if how == "undo" else 0):
        acme("undo")
    play_on_as_one_past(acme)


def test_the_head_from_before_an_upgrade_is_no_other_past(acme, tmp_path):
    acme("backup -o other.zip")
    old = Shell(shutil.copytree(SAMPLES / "format-1-rich", tmp_path / "old"))
    old("note upgraded")
    old("restore other.zip")
    shutil.rmtree(old.folder / "set-aside")
    play_on_as_one_past(old)


def test_a_file_sealed_for_an_action_that_was_never_saved_is_no_other_past(acme, monkeypatch):
    notes(acme, "early", 8)
    write_whole = files.write_whole

    def full_disk(path, data, **how):
        if path.name == "campaign.json":
            raise OSError(28, "No space left on device")
        write_whole(path, data, **how)

    for word in ("one", "the next"):
        with monkeypatch.context() as patch:
            patch.setattr(files, "write_whole", full_disk)
            assert acme.run("note unsaved")[0] == 1
        notes(acme, word, 10)
    play_on_as_one_past(acme)


def spliced(name):
    """As release 1.1.0 repaired it, and then called it sound."""
    zipfile.ZipFile(SAMPLES / "spliced-by-1.1.0.zip").extractall()
    return Shell(Path(name).absolute())


def own_notes(campaign):
    return [text for text in log(campaign) if text and text.startswith(("here", "there", "since"))]


@pytest.mark.parametrize("has_set_aside", [True, False])
def test_a_splice_that_does_not_replay_is_taken_back(has_set_aside):
    campaign = spliced("awards")
    if not has_set_aside:
        shutil.rmtree(campaign.folder / "set-aside")
    assert "filled entries 1 to 10" in campaign.refuses("check")
    ours, theirs = repaired(campaign)
    assert (own_notes(ours), ours.exps()) == (["here 2", "since"], {"Ada": 20})
    assert theirs.exps() == {"Ada": 8002}
    assert own_notes(theirs) == [f"there {number}" for number in range(5 if has_set_aside else 3)]


def test_a_splice_of_notes_is_shown_by_what_was_set_aside():
    campaign = spliced("notes")
    assert "filled entries 1 to 10" in campaign.refuses("check")
    ours, theirs = repaired(campaign)
    assert own_notes(ours) == ["here 3", "here 4", "since"]
    assert own_notes(theirs) == [f"there {number}" for number in range(6)]


def test_a_splice_that_nothing_shows_is_still_not_called_sound():
    campaign = spliced("notes")
    for name in ("set-aside", "backups"):
        shutil.rmtree(campaign.folder / name)
    assert "Sound" not in campaign.text("check")
    assert "may be from the other" in campaign("check")["warnings"][0]


def test_two_sides_of_a_conflict_that_were_joined_come_apart():
    campaign = spliced("conflict")
    joined = log(campaign)
    assert "joined two pasts: entry 10 " in campaign.refuses("check")
    others = campaign("restore")["others"]
    assert [own_notes(Shell(each)) for each in others] == [
        ["here 0", "here 1"],
        [f"there {number}" for number in range(5)],
    ]
    assert campaign("restore")["others"] == others
    assert log(campaign) == joined
    assert not report(campaign)["ok"]


def play(campaign, rng, word, count):
    for number in range(count):
        line = rng.choice([f"note '{word} {number}'", f"award Ada 3 --reason '{word} {number}'"])
        campaign(line)
        if rng.random() < 0.15:
            campaign("undo")


def mix(rng, here, there, *, share):
    """Put that share of their files among ours. Where both have one, any tool's way may decide."""
    ours = here.files()
    for path, data in sorted(there.files().items()):
        place = here.folder / path.relative_to(there.folder)
        if place.name != "campaign.json" and rng.random() > share:
            continue
        place.parent.mkdir(parents=True, exist_ok=True)
        versions = [data, ours.get(place, data)]
        rng.shuffle(versions)
        place.write_bytes(versions[0])
        if versions[0] == versions[1]:
            continue
        if rng.random() < 0.5:
            place.write_bytes(conflicted(*versions))
        elif place.name == "campaign.json" or rng.random() < 0.5:
            name = rng.choice(CONFLICT_COPIES).replace("campaign", place.stem)
            place.with_name(name).write_bytes(versions[1])
    for path in sorted(ours):
        if path.name != "campaign.json" and rng.random() > share:
            path.unlink()


def is_part_of(entries, whole):
    return all(entry in (None, true) for entry, true in zip(entries, whole, strict=False))


@pytest.mark.parametrize("seed", range(24))
def test_however_two_folders_are_mixed_both_pasts_are_kept_apart(acme, monkeypatch, seed):
    rng = Random(seed)
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 5)
    acme("roster add Ada --vocation mechanic")
    play(acme, rng, "shared", rng.randrange(10))
    shared = len(log(acme))
    there = Shell(shutil.copytree(acme.folder, Path("server").absolute()))
    play(acme, rng, "here", rng.randint(1, 11))
    play(there, rng, "there", rng.randint(1, 11))
    truths = [(log(each), each.exps()) for each in (acme, there)]
    share = rng.choice([1, 1, 0.5])
    mix(rng, acme, there, share=share)

    found = report(acme)
    assert not found["ok"]
    kept = [(log(each), each.exps()) for each in repaired(acme)]
    if share == 1:
        assert [past["shared"] for past in found["pasts"]] == [shared, shared]
        assert sorted(kept, key=str) == sorted(truths, key=str)
    for entries, _ in kept:
        assert any(is_part_of(entries, whole) for whole, _ in truths)
    for whole, exps in truths:
        ends = [(len(entries), theirs) for entries, theirs in kept if is_part_of(entries, whole)]
        assert (len(whole), exps) in ends
