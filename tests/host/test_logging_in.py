"""Codes, keys and passwords: everyone invited gets in, and nobody else."""

import json
import shlex
import shutil
import subprocess
import time

import pytest

from acme_tui.store.seats import CODE_SECONDS, Seats
from tests.host.door import PROMPT, hosting, needs_ssh
from tests.terminal import Terminal

pytestmark = needs_ssh


def shown_password(terminal):
    return terminal.text.partition("from now on is ")[2].partition(".")[0]


def test_a_code_holds_until_its_key_has_worked_and_no_longer(demo, tmp_path):
    code = demo("invite Kim")["code"]
    with hosting(demo, tmp_path) as door:
        assert door.takes(code)
        assert door.takes(code, keys=["other"])
        assert door.opens_to("kim")
        assert not door.opens_to("other")
        assert not door.takes(code, keys=["other"])
        assert door.opens_to("kim")
        demo("invite Kim --revoke")
        assert not door.opens_to("kim")


def test_a_key_that_cannot_be_used_locks_nobody_out(demo, tmp_path):
    code = demo("invite Kim")["code"]
    locked = ["ssh-keygen", "-qt", "ed25519", "-N", "forgotten", "-f", tmp_path / "locked"]
    subprocess.run(locked, check=True)
    with hosting(demo, tmp_path) as door:
        assert door.takes(code, keys=["locked", "good"])
        assert door.opens_to("locked", "good")
    assert len(Seats(demo.folder).get("Kim").keys) == 1


def test_a_code_holds_until_its_password_has_been_seen_and_has_worked(demo, tmp_path):
    code = demo("invite Lee")["code"]
    with hosting(demo, tmp_path) as door:
        assert door.takes(code, name="Lee", keys=())
        assert "exec request" in door.answering([code], name="Lee", keys=(), command=["acme"])
        with door.logged_in("Lee", code, keys=()) as lee:
            password = shown_password(lee)
        with door.logged_in("Lee", password, keys=()) as lee:
            assert "from now on" not in lee.text
        assert not door.takes(code, name="Lee", keys=())
        assert door.takes(password, name="Lee", keys=())


def test_a_second_invitation_adds_a_device_and_takes_none_away(demo, tmp_path):
    with hosting(demo, tmp_path) as door:
        assert door.takes(demo("invite Kim")["code"], keys=["laptop"])
        code = demo("invite Kim")["code"]
        assert door.opens_to("laptop")
        assert door.takes(code, keys=["phone"])
        assert door.opens_to("phone")
        assert door.opens_to("laptop")


def test_a_code_runs_out_after_seven_days_unless_it_was_used(demo, tmp_path):
    def invited(name, seconds_ago):
        return Seats(demo.folder, lambda: time.time() - seconds_ago).invite(name)

    week = 7 * 24 * 60 * 60
    with hosting(demo, tmp_path) as door:
        assert "That code has run out" in door.answering([invited("Lee", week + 1)], name="Lee")
        assert door.takes(invited("Kim", week - 60))
    assert Seats(demo.folder).get("Kim").code_holds(time.time() + 9 * CODE_SECONDS)


def test_a_player_whom_1_1_0_let_in_still_gets_in(demo, tmp_path):
    with hosting(demo, tmp_path) as door:
        listed = subprocess.check_output(["ssh-keygen", "-lf", door.key("kim")], text=True)
        seats = {"joann": {"name": "Jo Ann", "keys": [listed.split()[1]]}}
        (demo.folder / "host" / "players.json").write_text(json.dumps(seats))
        assert door.opens_to("kim", name="JoAnn")


@pytest.mark.parametrize("name", ["O'Brien", "Kim (GM)", "José María", "-dash", "민준", "a@b;c"])
def test_the_printed_line_works_whatever_the_name(acme, tmp_path, name):
    acme("roster add Ysolde", f"--player={name}")
    with hosting(acme, tmp_path) as door:
        said = acme.text("invite --", name).splitlines()
        code = said[0].partition(" with ")[2].partition(",")[0]
        typed = said[1].removeprefix("Type: ")
        assert shlex.split(typed) == typed.split()
        assert door.takes(code, name=typed.split()[-1].removesuffix("@127.0.0.1"))


def test_names_that_differ_only_in_spacing_have_a_seat_each(acme, tmp_path):
    acme("roster add Ysolde --player 'Jo Ann'")
    acme("roster add Marek --player Joann")
    first, second = acme("invite 'Jo Ann'"), acme("invite Joann")
    acme("call task Marek 'To hide the gem: 8+' --private")
    with hosting(acme, tmp_path) as door:
        with door.logged_in(first["login"], first["code"], keys=["one"]) as jo_ann:
            assert "played by Jo Ann" in jo_ann.text
            assert "hide the gem" not in jo_ann.text
        with door.logged_in(second["login"], second["code"], keys=["two"]) as joann:
            joann.wait_for("hide the gem")
        acme("invite Joann --revoke")
        assert door.opens_to("one", name=first["login"])
        assert not door.opens_to("two", name=second["login"])


def test_names_that_differ_only_in_accents_are_refused(acme):
    acme("roster add Ysolde --player José")
    assert acme("invite jose")["login"] == "jose"
    assert "only by accents" in acme.text("roster add Marek --player Jose")
    acme("call task Marek 'To hide the gem: 8+' --private")
    for line in ("invite Jose", "--as José call list", "--as José call answer 1"):
        assert "only by accents" in acme.refuses(line)
    acme("roster edit Marek --player 'Jose R'")
    assert acme("--as José call list") == []
    acme("invite Zoë")
    assert "only by accents" in acme.refuses("invite Zoe")


def test_a_list_of_players_that_cannot_be_read_ends_no_app(demo, tmp_path):
    code = demo("invite Kim")["code"]
    with hosting(demo, tmp_path) as door, door.logged_in("Kim", code) as kim:
        (demo.folder / "host" / "players.json").write_text("{")
        assert "list of players cannot be read" in door.run().stderr
        kim.settle(1.5)
        kim.send("mStill here\r")
        kim.wait_for("Still here")
    assert "Remove it, and invite again" in demo.run("players")[2]


def _plink(door, key):
    start = ["plink", "-t", "-noagent", "-no-antispoof", "-hostkey", door.opened["fingerprint"]]
    if key:
        converted = door.keys / "kim.ppk"
        subprocess.run(["puttygen", door.key("kim"), "-o", converted], check=True)
        start += ["-i", converted]
    return [*start, "-P", door.port, "Kim@127.0.0.1"]


def _dbclient(door, key):
    start = ["dbclient", "-t", "-y", "-y"]
    if key:
        made = door.keys / "kim.db"
        subprocess.run(["dropbearkey", "-t", "ed25519", "-f", made], check=True)
        start += ["-i", made]
    return [*start, "-p", door.port, "Kim@127.0.0.1"]


@pytest.mark.parametrize("key", [True, False], ids=["key", "password"])
@pytest.mark.parametrize("client", [_plink, _dbclient])
def test_another_client_logs_in_returns_and_is_seen_out(demo, tmp_path, client, key):
    if not shutil.which(client.__name__.strip("_")):
        pytest.skip("that client is not installed")
    code = demo("invite Kim")["code"]
    elsewhere = {"HOME": str(tmp_path), "SSH_AUTH_SOCK": ""}
    with hosting(demo, tmp_path) as door:
        line = client(door, key)
        with Terminal(line, **elsewhere) as kim:
            kim.wait_for(PROMPT)
            kim.send(f"{code}\r")
            kim.wait_for("? help")
            password = shown_password(kim)
        assert bool(password) != key
        with Terminal(line, **elsewhere) as kim:
            if password:
                kim.wait_for(PROMPT)
                kim.send(f"{password}\r")
            kim.wait_for("? help")
            assert not door.takes(code, keys=["other"])
            demo("host --stop")
            kim.wait_for_exit()
            assert kim.modes_left_changed() == []
            assert b"The referee has closed the table" in kim.received
