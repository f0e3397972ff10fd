"""Hosting and inviting from the referee's app."""

import re
import sys

import pytest

from tests.ui.playing import playing


def test_an_invitation_says_what_is_still_to_do(crew):
    with playing(crew.folder) as press:
        shown = press("@iNobody\r")
    assert "No persona has Nobody as its player" in shown and "once you host" in shown


@pytest.mark.skipif(sys.platform == "win32", reason="acme host does not run on Windows")
def test_an_invitation_carries_the_ssh_line_of_the_running_host(crew):
    crew("roster edit Marek --player Kim")
    with playing(crew.folder) as press:
        port = re.search(r"ssh -p (\d+) NAME@", press("@h127.0.0.1:0\r"))[1]
        shown = press("\x1biKim\r")
    assert f"ssh -p {port} Kim@127.0.0.1" in shown and "SHA256:" in shown
    assert "once you host" not in shown and "No persona" not in shown
