"""Moving a campaign between machines says when play is left behind."""

import shutil

from tests.support import Shell, run


def test_a_copied_saves_folder_plays_its_own_copy(acme, saves, monkeypatch):
    Shell.new(saves / "Last")
    copy = shutil.copytree(saves, saves.with_name("copy"))
    monkeypatch.setenv("ACME_SAVES", str(copy))
    assert run("note", "Played here")[0] == 0
    assert Shell(copy / "Last")("log")[-1]["text"] == "Played here"
    assert len(Shell(saves / "Last")("log")) == 1


def test_a_restore_says_when_it_takes_play_away(acme):
    acme("backup -o early.zip")
    acme("note 'They lift off'")
    acme("backup -o late.zip")
    assert "lacks some of the play that was here" in acme.text("restore early.zip")
    assert "lacks some of the play" not in acme.text("restore late.zip")


def test_a_backup_says_when_it_leaves_a_past_out(acme, tmp_path):
    laptop = Shell(shutil.copytree(acme.folder, tmp_path / "laptop"))
    acme("note Here")
    assert "another past" not in acme.text("backup -o one.zip")
    laptop("note There")
    shutil.copy(laptop.folder / "campaign.json", acme.folder / "campaign (conflicted copy).json")
    assert "another past" in acme.text("backup -o two.zip")
