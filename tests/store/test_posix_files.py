"""Modes, symlinks, folder syncs and full disks, which Windows has in other forms or not at all."""

import errno
import os
import resource
import shutil
import signal
import stat
import subprocess
import sys
from contextlib import contextmanager

import pytest

from acme_tui.operations.journal.notes import MakeNote
from acme_tui.rules.refusal import Refusal
from acme_tui.store import layout
from acme_tui.store.save import Save
from tests.terminal import ACME, Terminal

HOLDER = """
import os, signal, sys
from pathlib import Path
from acme_tui.store.files import locked
with locked(Path(sys.argv[1]), 5):
    os.kill(os.getpid(), signal.SIGSTOP)
"""
# Root writes anywhere, unless it gives that power up.
UNPRIVILEGED = (
    ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    if os.geteuid() == 0
    else []
)


@contextmanager
def full_disk(folder, pid):
    """The kernel cuts the write short, as it does when space runs out."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux's prlimit")
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1_000, before[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder, pid):
    folder.chmod(0o500)
    yield
    folder.chmod(0o700)


@contextmanager
def stopped_holder(folder, pid):
    holder = subprocess.Popen([sys.executable, "-c", HOLDER, folder])
    try:
        assert os.WSTOPSIG(os.waitpid(holder.pid, os.WUNTRACED)[1]) == signal.SIGSTOP
        yield
    finally:
        holder.kill()
        holder.wait()


@pytest.mark.parametrize(
    ("trouble", "said"),
    [(full_disk, "Not saved"), (read_only, "Not saved"), (stopped_holder, "lock")],
)
def test_the_app_outlives_a_failed_save_with_the_form_as_typed(crew, trouble, said):
    if UNPRIVILEGED and not shutil.which("setpriv"):
        pytest.skip("as root, needs setpriv")
    before = crew.files()
    with Terminal([*UNPRIVILEGED, *ACME, "-c", crew.folder]) as terminal:
        terminal.wait_for("Ysolde")
        with trouble(crew.folder, terminal.process.pid):
            terminal.send("mThe broker lies\r")
            terminal.wait_for(said)
            assert "The broker lies" in terminal.text
            assert crew.files() == before
        terminal.send("\r")
        terminal.wait_for("? help")
    assert crew("log")[-1]["text"] == "The broker lies"


def test_an_unconfirmed_save_is_reloaded_not_retried(acme, monkeypatch):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(5, "Input/output error")

    save = Save(acme.folder)
    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(Refusal, match="did not confirm"):
        save.commit(MakeNote(text="once").run)
    assert [entry.text for entry in save.snapshot.head.history.values()].count("once") == 1


def test_the_folder_is_private_and_symlinks_and_modes_are_kept(acme, tmp_path, monkeypatch):
    head, elsewhere = acme.folder / "campaign.json", tmp_path / "synced.json"
    assert (stat.S_IMODE(acme.folder.stat().st_mode), stat.S_IMODE(head.stat().st_mode)) == (
        0o700,
        0o600,
    )
    head.rename(elsewhere)
    head.symlink_to(elsewhere)
    elsewhere.chmod(0o640)
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 3)
    acme("note one")
    acme("note two")
    (sealed,) = (acme.folder / "history").iterdir()
    assert head.is_symlink()
    assert {stat.S_IMODE(path.stat().st_mode) for path in (elsewhere, sealed)} == {0o640}


@pytest.mark.parametrize("number", [errno.EINVAL, errno.EPERM, errno.ENOTSUP])
def test_a_file_system_that_refuses_modes_and_folder_syncs_still_saves(acme, monkeypatch, number):
    def refuse(*args):
        raise OSError(number, os.strerror(number))

    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            refuse()

    for name, stand_in in {"fchmod": refuse, "fchown": refuse, "fsync": fsync}.items():
        monkeypatch.setattr(os, name, stand_in)
    monkeypatch.setattr(layout, "SEAL_ENTRIES", 2)
    assert "warnings" not in acme("note saved")
    assert acme("check") == {"ok": True, "entries": 2, "problems": []}


def test_macos_is_asked_to_flush_the_drive_itself(acme, monkeypatch):
    asked = []
    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: asked.append(command))
    acme("note saved")
    assert asked == [51, 51]
