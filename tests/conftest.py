import os
import sys
import time
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from acme_tui.store import paths, save
from tests.support import Shell

# Screens and snapshots must not depend on the terminal or the time zone of whoever runs the tests.
for name in ("NO_COLOR", "FORCE_COLOR", "ACME_CAMPAIGN", "ACME_ASCII", "COLUMNS", "LINES"):
    os.environ.pop(name, None)
os.environ |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "TZ": "UTC"}
if sys.platform == "win32":
    # These need a pseudo-terminal, sshd, a POSIX shell or POSIX files.
    collect_ignore = ["host", "store/test_posix_files.py", "ui/test_ssh.py", "ui/test_terminal.py"]
    collect_ignore += ["exchange/browser", "ui/snapshots", "test_manual.py", "test_wheel.py"]
else:
    time.tzset()

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    monkeypatch.setenv("ACME_SAVES", str(tmp_path / "saves"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "saves"


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """The dice that a test leaves to the tracker fall the same way in every run."""
    seeds = Random(1105)
    monkeypatch.setattr(
        save, "Random", lambda seed=None: Random(seeds.random() if seed is None else seed)
    )


@pytest.fixture
def acme(saves):
    """A new, empty campaign."""
    return Shell.new(saves / "Test")


@pytest.fixture
def crew(acme):
    """With the Better Drives team."""
    return acme.with_crew()


@pytest.fixture
def drives(crew):
    """With Better Drives started on 001-1105."""
    return crew.with_drives()


@pytest.fixture
def demo(tmp_path):
    return Shell(paths.scratch_demo(tmp_path))
