"""Work that takes longer than a frame shows its progress, and can be stopped."""

import threading
import time

import pytest

from acme_tui.campaign.future import forecasts
from acme_tui.campaign.future.watching import Stopped, report_progress
from tests.ui.playing import playing


class Endless:
    """Stands in for the model until it is stopped, or let go."""

    def __init__(self):
        self.may_end, self.was_stopped = threading.Event(), threading.Event()

    def __call__(self, state):
        try:
            while not self.may_end.wait(0.01):
                report_progress(0.4)
        except Stopped:
            self.was_stopped.set()
            raise
        return forecasts.future_of(state)


@pytest.fixture
def endless(monkeypatch):
    work = Endless()
    forecasts.futures.forget()
    monkeypatch.setattr("acme_tui.ui.handlers.activities.future_of", work)
    yield work
    work.may_end.set()


def wait_for_progress(press):
    for _ in range(500):
        press.keys("")
        if any("Working: 40%" in each.plain for each in press.app.status):
            return
        time.sleep(0.01)
    raise AssertionError("no progress was shown")


def test_escape_stops_it_and_drops_the_keys_typed_for_its_result(drives, endless):
    with playing(drives.folder) as press:
        press("7")
        press.keys("P\r")
        wait_for_progress(press)
        shown = press("\x1b")
        assert endless.was_stopped.is_set()
        assert "Working" not in shown
        assert press.app.screen is press.app.frame
    assert drives("status")["date"] == "001-1105"


def test_keys_typed_ahead_wait_for_its_result(drives, endless):
    with playing(drives.folder) as press:
        press("7")
        press.keys("P\r")
        endless.may_end.set()
        press("")
    assert drives("status")["date"] != "001-1105"
