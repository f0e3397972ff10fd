"""A command, and the app's first frame, wait for no library that they do not use."""

import subprocess
import sys

import pytest

FOR_DRAWING = {"textual", "rich"}
SLOW = FOR_DRAWING | {
    "numpy",
    "asyncssh",
    "jinja2",
    "yaml",
    "bs4",
    "markdown_it",
    "python_calamine",
    "watchdog",
}
LISTING_AT_EXIT = (
    "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
)


def slow_imports(code, *args):
    """The slow libraries that a new Python has loaded once it has run that code."""
    command = [sys.executable, "-c", f"{LISTING_AT_EXIT}\n{code}", *args]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "acme_tui" in modules
    return SLOW.intersection(modules)


@pytest.mark.parametrize("words", [("roll", "Marek", "8+; Gravitics"), ("status",), ("--help",)])
def test_a_command_imports_no_slow_library(drives, words):
    code = "from acme_tui.cli.main import main; main()"
    assert slow_imports(code, "-c", drives.folder, *words) == set()


def test_the_app_imports_only_what_draws_it():
    assert slow_imports("import acme_tui.ui.app") == FOR_DRAWING
