"""The system tells an open app of each action, and of nothing else."""

from threading import Semaphore

from acme_tui.service.changes import HeadWatcher


def test_an_action_is_reported_and_a_look_is_not(acme):
    heard = Semaphore(0)
    watcher = HeadWatcher(acme.folder, heard.release)
    acme("log")
    acme("invite Kim")
    assert not heard.acquire(timeout=0.5)
    acme("note 'They lift off'")
    assert heard.acquire(timeout=30)
    watcher.stop()


def test_a_folder_that_cannot_be_watched_is_no_error(tmp_path):
    heard = []
    HeadWatcher(tmp_path / "gone", lambda: heard.append(True)).stop()
    assert heard == []
