"""The file that shortens the reading of a long history never changes what players see."""

import shutil
from contextlib import suppress
from random import Random

import pytest

from acme_tui import Campaign, Refusal
from acme_tui.operations import AwardExps, MakeNote, PassTime, RollTask, Undo
from acme_tui.operations.correcting.void_and_correct import Void
from acme_tui.operations.journal.marks import Hide, Reveal
from acme_tui.store import layout, outline, snapshot
from tests.support import Shell


@pytest.fixture(autouse=True)
def short_files(monkeypatch):
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 10)
    monkeypatch.setattr(outline, "FEWEST_FILES", 2)


def play(acme, rng, actions):
    referee = Campaign.open(acme.folder)
    for _ in range(actions):
        old, secret = rng.randint(1, referee.view().history.archive.last_id), rng.random() < 0.3
        choices = [
            RollTask(who="Marek", task="8+", secret=secret),
            MakeNote(text=f"Note {old}", secret=secret),
            AwardExps(who="Pell", exps=old, secret=secret),
            PassTime(time="1d"),
            rng.choice([Void, Hide, Reveal])(entry=old),
            Undo(),
        ]
        with suppress(Refusal):
            referee.do(rng.choice(choices))


def seen(acme):
    return acme("--as Kim log --limit 0"), acme("--as Kim roster list")


def seen_without_it(acme, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(outline, "_NAME", "unused")
        patched.setattr(outline, "FEWEST_FILES", 1_000)
        return seen(acme)


def test_as_play_goes_on(crew, monkeypatch):
    rng = Random(1)
    for _ in range(25):
        play(crew, rng, 7)
        assert seen(crew) == seen_without_it(crew, monkeypatch)
    assert (crew.folder / "host" / "outline").exists()


def test_it_spares_the_old_files(crew, monkeypatch):
    for number in range(60):
        crew(f"note {number}")
    crew("--as Kim stock list")
    read, load = [], snapshot.load_sealed
    monkeypatch.setattr(snapshot, "load_sealed", lambda *each: read.append(each) or load(*each))
    Campaign.open(crew.folder, "Kim").preview(MakeNote(text="Hello"))
    assert len(read) <= 1


def test_one_that_is_damaged_or_of_another_past_is_not_believed(crew, tmp_path, monkeypatch):
    other = Shell(shutil.copytree(crew.folder, tmp_path / "other"))
    for seed, each in enumerate((crew, other)):
        play(each, Random(seed), 50)
        seen(each)
    file, true = crew.folder / "host" / "outline", seen_without_it(crew, monkeypatch)
    edited = file.read_bytes().replace(b'"secret":true', b'"secret":false')
    for data in (edited, b"\xff", (other.folder / "host" / "outline").read_bytes()):
        file.write_bytes(data)
        assert seen(crew) == true


def test_a_project_made_secret_leaves_an_outline_that_was_made_before(crew, monkeypatch):
    crew("project new Heist --dd 300 --duration 1d --leader Marek")
    crew("advance 30d --through")
    assert "Heist" in str(seen(crew))
    crew("project edit Heist --secret")
    assert "Heist" not in str(seen(crew))
    assert seen(crew) == seen_without_it(crew, monkeypatch)
