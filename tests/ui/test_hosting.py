"""Hosting and inviting from the referee's app."""

import os
import re
import signal
import sys

import pytest

from acme_tui.service import hosts
from acme_tui.store.seats import Seats
from tests.support import Shell
from tests.ui.playing import playing

hosts_here = pytest.mark.skipif(sys.platform == "win32", reason="acme host does not run there")


@pytest.fixture(autouse=True)
def no_host_is_left(saves):
    yield
    for folder in saves.glob("*/"):
        hosts.stop(folder)


def start(press, listen="127.0.0.1:0"):
    port = int(re.search(r"ssh -p (\d+) NAME@", press(f"@h{listen}\r"))[1])
    press.close_dialogs()
    return port


def ports(campaign):
    return [host["port"] for host in campaign("players")["hosts"]]


def test_an_invitation_says_what_is_still_to_do(crew):
    with playing(crew.folder) as press:
        shown = press("@iNobody\r")
    assert "No persona has Nobody as its player" in shown
    assert "once you host" in shown


def test_it_lists_how_each_player_stands(acme):
    for persona, player in (("A", "Kim"), ("B", "Lee"), ("C", "Raj"), ("D", "Sam"), ("E", "Val")):
        acme(f"roster add {persona} --player {player}")
    seats = Seats(acme.folder)
    for name in ("Kim", "Lee", "Raj", "Guest"):
        seats.invite(name)
    Seats(acme.folder, lambda: 0).invite("Val")
    seats.name_successors(seats.get("Lee"), ["SHA256:a"])
    seats.revoke("Raj")
    standings = {
        "connected": "Kim",
        "away": "Lee",
        "invited": "Guest",
        "code ran out": "Val",
        "not invited": "Sam",
        "revoked": "Raj",
    }
    with seats.present("Kim"), playing(acme.folder) as press:
        shown = press("@")
        assert {each["status"]: each["name"] for each in acme("players")["players"]} == standings
    for status, name in standings.items():
        assert f"{status.capitalize()}: {name}" in shown


@hosts_here
def test_an_invitation_carries_the_line_that_reaches_the_host(crew):
    crew("roster edit Marek --player Kim")
    with playing(crew.folder) as press:
        press("@h127.0.0.1:0\trelay.example:2200\r")
        shown = press("iKim\r")
    assert "ssh -p 2200 Kim@relay.example" in shown
    assert "SHA256:" in shown
    assert "once you host" not in shown


@hosts_here
def test_a_bad_address_keeps_the_form(acme):
    with playing(acme.folder) as press:
        assert "is not an address and a port" in press("@h127.0..1:2222\r")
        assert press.app.screen.values["listen"] == "127.0..1:2222"


@hosts_here
def test_a_table_left_open_is_found_and_stopped_by_the_next_app(acme):
    with playing(acme.folder) as press:
        port = start(press)
        assert "Leave the table open" in press("q")
        press.app.screen.take_key("down")
        press.app.screen.take_key("enter")
    assert "still being hosted" in press.app.parting_words()[0]
    assert ports(acme) == [port]
    with playing(acme.folder) as press:
        press.wait_for("hosting; nobody is connected")
        assert f"Hosting: ssh -p {port}" in press("@")
        assert "Stop hosting?" in press("h")
        assert "Not hosting" in press("\r")
        assert ports(acme) == []
        press("h")
        assert press.app.screen.values["listen"] == "127.0.0.1:0"


@hosts_here
def test_quitting_asks_while_players_are_connected_and_can_close_the_table(acme):
    hosts.start(acme.folder, "127.0.0.1:0", "", outlives=True)
    with Seats(acme.folder).present("Kim"), playing(acme.folder) as press:
        assert "Connected: Kim" in press("^c")
        press("\x1bq↓")
        press.app.screen.take_key("enter")
    assert ports(acme) == []


@hosts_here
def test_another_campaign_can_take_over_the_port(acme, saves):
    port = hosts.start(acme.folder, "127.0.0.1:0", "", outlives=True).port
    other = Shell.new(saves / "Other")
    with playing(other.folder) as press:
        assert "Test is being hosted on that port" in press(f"@h127.0.0.1:{port}\r")
        press("\r")
        assert ports(acme) == [port]
        press("y")
    assert (ports(acme), ports(other)) == ([], [port])


@hosts_here
def test_a_host_that_was_killed_is_not_taken_to_be_running(acme):
    host = hosts.start(acme.folder, "127.0.0.1:0", "", outlives=True)
    os.kill(host.pid, signal.SIGKILL)
    os.waitpid(host.pid, 0)
    assert ports(acme) == []
    assert acme("host --stop") == []


@hosts_here
def test_stopping_the_wrong_campaign_names_the_right_one(acme, saves):
    hosts.start(acme.folder, "127.0.0.1:0", "", outlives=True)
    other = Shell.new(saves / "Other")
    for line in ("host --stop", "players"):
        assert "To stop that: acme -c Test host --stop" in other.text(line)
