"""The demo on a Windows console under Wine. `.ci/wine` runs this."""

import os

import pytest

from tests.terminal import DOWN, Terminal

PYTHON = os.environ.get("ACME_WINDOWS_PYTHON")


@pytest.mark.skipif(not PYTHON, reason="needs Windows Python, which .ci/wine installs")
def test_the_demo_plays_on_windows_and_its_save_opens_here(demo):
    # Wine's console gives keys as Windows does, but knows no escape sequences: they go past it.
    command = ["bash", "-o", "pipefail", "-c", 'wine "$0" -m acme_tui -c "Z:$1" | cat']
    with Terminal([*command, PYTHON, demo.folder], PYTHONIOENCODING="utf-8") as terminal:
        terminal.wait_for("? help", timeout=40)
        assert "╭─" in terminal.text
        for keys, shown in [
            (DOWN, "Marek Dunn · played by Lee"),
            ("r", "Who"),
            ("\rTo mend the café: 9+; Gravitics", "Chance 42%"),
            ("\r", "? help"),
            ("3", "Better Drives"),
            ("mNever saved", "Never saved"),
            ("\x1b", "Not saved yet"),
            ("\x1b", "? help"),
        ]:
            terminal.send(keys)
            terminal.wait_for(shown)
        terminal.send("q")
        terminal.wait_for_exit()
    assert terminal.process.exitstatus == 0
    assert "café" in demo("log")[-1]["text"]
    assert demo("check")["ok"]
