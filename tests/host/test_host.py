"""`acme host` on loopback, with the real ssh client."""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from acme_tui.store.seats import CODE_SECONDS, Seats
from tests.service.planting import leaks, planted_campaign
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's ssh is not installed")
PROMPT = "Invitation code or password"


class Door:
    def __init__(self, folder, keys, opened):
        self.folder, self.keys, self.port, self.opened = folder, keys, opened["port"], opened

    def ssh(self, name, *flags, key="kim", command=()):
        identity = ["-i", str(self.keys / key)] if key else ["-oPubkeyAuthentication=no"]
        options = [
            f"UserKnownHostsFile={self.keys}/known",
            "StrictHostKeyChecking=accept-new",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
        ]
        start = ["ssh", "-F", "none", "-p", str(self.port), *identity]
        return [*start, *(f"-o{each}" for each in options), *flags, f"{name}@127.0.0.1", *command]

    def run(self, *flags, command=()):
        line = self.ssh("Kim", "-oBatchMode=yes", *flags, command=command)
        return subprocess.run(line, capture_output=True, text=True, timeout=30, input="")

    @contextmanager
    def logged_in(self, name, secret=None, size=(80, 24), **options):
        with Terminal(self.ssh(name, **options), size) as terminal:
            if secret:
                terminal.wait_for(PROMPT)
                terminal.send(f"{secret}\r")
            terminal.wait_for("? help")
            yield terminal


@contextmanager
def hosting(acme, keys, **limits):
    """With any of the host's limits lowered, so that reaching them is quick."""
    for name in ("kim", "other"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", keys / name], check=True)
    script = (
        f"from acme_tui.host import limits; vars(limits).update({limits}); "
        "from acme_tui.cli.main import main; main()"
    )
    line = ["-c", acme.folder, "host", "--listen", "127.0.0.1:0", "--json", "--until-stdin-ends"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, *line], **pipes) as host:
        yield Door(acme.folder, keys, json.loads(host.stdout.readline()))
    assert host.returncode == 0


def test_a_code_works_once_and_a_call_outlives_the_link(demo, tmp_path):
    code = demo("invite kim")["code"]
    assert code.encode() not in b"".join(demo.files().values())
    with hosting(demo, tmp_path) as door:
        assert door.run().returncode == 255
        with door.logged_in("kim", code.upper()) as kim:
            assert Seats(demo.folder).connected() == ["Kim"]
            demo("call task Ysolde 'To land: 8+; Pilot'")
            kim.wait_for("chance 72%")
            assert b"\a" in kim.received
        with Terminal(door.ssh("Kim", key="other")) as thief:
            thief.wait_for(PROMPT)
            thief.send(f"{code}\r")
            thief.wait_for(f"\n(Kim@127.0.0.1) {PROMPT}")
            assert "Roster" not in thief.text
        with door.logged_in("Kim") as kim:
            kim.wait_for("chance 72%")
            kim.send("\r")
            kim.wait_for("vs 8+")
            assert kim.settle() >= 0 and kim.settle(1.5) == 0
            demo("invite Kim --revoke")
            kim.wait_for_exit()
        assert door.run().returncode == 255
        listed = subprocess.check_output(["ssh-keygen", "-lf", tmp_path / "known"], text=True)
        assert door.opened["fingerprint"] in listed
    assert demo("log --kind task")[-1]["by"] == "Kim" and demo("call list") == []
    demo("backup -o all.zip")
    assert b"host/" not in (tmp_path / "all.zip").read_bytes()


def test_someone_with_no_key_gets_a_password(demo, tmp_path):
    code = demo("invite Lee")["code"]
    with hosting(demo, tmp_path) as door:
        with door.logged_in("Lee", code, key=None) as lee:
            password = lee.text.partition("from now on is ")[2].partition(".")[0]
        with door.logged_in("Lee", password, key=None) as lee:
            assert "from now on" not in lee.text


def test_a_code_expires(demo):
    code = demo("invite Kim")["code"]
    later = Seats(demo.folder, lambda: time.time() + CODE_SECONDS + 1)
    assert later.redeem("Kim", code, "a key") is None
    assert Seats(demo.folder).redeem("Kim", code, "a key") == ""


def test_it_offers_the_app_and_nothing_more(demo, tmp_path):
    code = demo("invite Kim")["code"]
    with hosting(demo, tmp_path, WINDOW=(100, 30), CONNECTIONS_PER_PLAYER=2) as door:
        with door.logged_in("Kim", code, size=(160, 50)) as kim:
            assert max(len(row.rstrip()) for row in kim.text.splitlines()) == 100
        assert "exec request failed" in door.run(command=["echo hello"]).stderr
        assert "subsystem request failed" in door.run("-s", command=["sftp"]).stderr
        assert "needs a terminal" in door.run("-T").stdout
        assert "forwarding failed" in door.run("-W", f"127.0.0.1:{door.port}").stderr
        remote = door.run("-oExitOnForwardFailure=yes", "-R", f"0:127.0.0.1:{door.port}")
        assert "forwarding failed" in remote.stderr
        with Terminal(door.ssh("Kim", "-oSetEnv=ACME_ASCII=1")) as first, door.logged_in("Kim"):
            first.wait_for("╭─ Roster")
            assert "connected 2 times" in door.run().stderr


def test_wrong_codes_are_limited(demo, tmp_path):
    code = demo("invite Kim")["code"]
    with hosting(demo, tmp_path, CODE_ATTEMPTS=1, FAILURES_PER_ADDRESS=2) as door:
        for typed in (["wrong", code], ["wrong", "wrong"], [code]):
            with Terminal(door.ssh("Kim")) as guesser:
                for count, each in enumerate(typed, 1):
                    while guesser.text.count(PROMPT) < count:
                        guesser.read(0.05)
                    guesser.send(f"{each}\r")
                guesser.wait_for("Too many wrong codes")


@pytest.mark.parametrize("limit", ["CONNECTIONS", "LOGGING_IN_PER_ADDRESS"])
def test_connections_and_the_time_to_log_in_are_limited(demo, tmp_path, limit):
    with hosting(demo, tmp_path, LOGIN_SECONDS=1, **{limit: 2}) as door, ExitStack() as stack:
        greetings, links = [], []
        for _ in range(3):
            links.append(
                stack.enter_context(socket.create_connection(("127.0.0.1", door.port), 20))
            )
            greetings.append(links[-1].recv(4))
        assert greetings == [b"SSH-", b"SSH-", b""]
        while links[0].recv(4_096):  # until the host gives up on it
            pass


def test_too_many_keys_end_a_connection(demo, tmp_path):
    with hosting(demo, tmp_path, KEY_ATTEMPTS=1) as door:
        assert "Too many keys" in door.run("-i", str(tmp_path / "other")).stderr


def test_no_secret_is_in_a_players_raw_bytes(saves, tmp_path):
    planted = planted_campaign(saves / "Planted")
    code = planted("invite Kim")["code"]
    with hosting(planted, tmp_path) as door, door.logged_in("Kim", code, size=(140, 60)) as kim:
        for keys in [*(f"{screen}\x1b[B\x1b[B\x1b[B" for screen in "1234567"), "C", "\x033l"]:
            kim.send(keys)
            kim.settle(0.3)
            assert leaks(kim.text) == []
        assert "Story" in kim.text and b"ZQX" not in kim.received
