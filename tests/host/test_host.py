"""What the host offers, and to whom."""

import json
import socket
import subprocess

import pytest

from acme_tui.store.seats import Seats
from tests.host.door import hosting, needs_ssh
from tests.service.planting import leaks, planted_campaign
from tests.support import Shell, run
from tests.terminal import Terminal

pytestmark = needs_ssh


def test_a_call_outlives_the_link(demo, tmp_path):
    code = demo("invite kim")["code"]
    assert code.encode() not in b"".join(demo.files().values())
    with hosting(demo, tmp_path) as door:
        assert not door.opens_to("kim")
        with door.logged_in("kim", code.upper()) as kim:
            assert Seats(demo.folder).connected() == ["Kim"]
            demo("call task Ysolde 'To land: 8+; Pilot'")
            kim.wait_for("chance 72%")
            assert b"\a" in kim.received
        with door.logged_in("Kim") as kim:
            kim.wait_for("chance 72%")
            kim.send("\r")
            kim.wait_for("vs 8+")
            kim.settle()
            assert kim.settle(1.5) == 0
        listed = subprocess.check_output(["ssh-keygen", "-lf", tmp_path / "known"], text=True)
        assert door.opened["fingerprint"] in listed
    assert demo("log --kind task")[-1]["by"] == "Kim"
    assert demo("call list") == []
    demo("backup -o all.zip")
    assert b"host/" not in (tmp_path / "all.zip").read_bytes()


def test_it_offers_the_app_and_nothing_more(demo, tmp_path):
    code = demo("invite Kim")["code"]
    with hosting(demo, tmp_path) as door:
        assert door.takes(code)
        assert "exec request failed" in door.run(command=["echo hello"]).stderr
        assert "subsystem request failed" in door.run("-s", command=["sftp"]).stderr
        assert "needs a terminal" in door.run("-T").stdout
        assert "forwarding failed" in door.run("-W", f"127.0.0.1:{door.port}").stderr
        remote = door.run("-oExitOnForwardFailure=yes", "-R", f"0:127.0.0.1:{door.port}")
        assert "forwarding failed" in remote.stderr
        with Terminal(door.ssh("Kim", "-oSetEnv=ACME_ASCII=1")) as kim:
            kim.wait_for("╭─ Roster")


def test_a_player_can_ask_for_ascii(demo, tmp_path):
    code = demo("invite Kim")["code"]
    with hosting(demo, tmp_path) as door, door.logged_in("Kim+ascii", code) as kim:
        assert "Ysolde" in kim.text
        assert kim.received.isascii()


def test_a_long_paste_arrives_whole_and_is_refused_for_its_length(demo, tmp_path):
    code = demo("invite Kim")["code"]
    with hosting(demo, tmp_path) as door, door.logged_in("Kim", code) as kim:
        # The second is more than SSH's window, and more than a field takes.
        for length, then in ((20_000, "\r"), (3_000_000, "")):
            kim.send(f"m\x1b[200~{'x' * length}\x1b[201~{then}")
            kim.wait_for(f"{length:,} characters")
            kim.send("\x15Still here\r")
            kim.wait_for("Still here")
            kim.settle()
    assert [entry["text"] for entry in demo("log")[-2:]] == ["Still here"] * 2


def test_another_campaign_on_the_same_port_is_the_same_host_to_a_client(demo, acme, tmp_path):
    with hosting(demo, tmp_path) as first:
        assert first.takes(demo("invite Kim")["code"])
    demo("backup -o demo.zip")
    restored = Shell(json.loads(run("restore", "demo.zip", "--json")[1])["path"])
    for campaign in (acme, restored):
        with hosting(campaign, tmp_path, f"127.0.0.1:{first.port}") as door:
            assert door.opened["fingerprint"] == first.opened["fingerprint"]
            assert door.takes(campaign("invite Kim")["code"])


def test_a_campaign_keeps_its_own_key_and_the_first_such_key_is_shared(acme, saves, tmp_path):
    def with_own_key(campaign):
        key = campaign.folder / "host" / "key"
        key.parent.mkdir()
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", key], check=True)
        return subprocess.check_output(["ssh-keygen", "-lf", key], text=True).split()[1]

    def fingerprint(campaign):
        with hosting(campaign, tmp_path) as door:
            return door.opened["fingerprint"]

    known, new, other = with_own_key(acme), Shell.new(saves / "New"), Shell.new(saves / "Other")
    assert fingerprint(new) == known
    its_own = with_own_key(other)
    assert [fingerprint(acme), fingerprint(other)] == [known, its_own]


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_ipv6_address_lets_ipv4_in_too(demo, tmp_path):
    with hosting(demo, tmp_path, "[::]:0") as door:
        assert door.takes(demo("invite Kim")["code"])


@pytest.mark.parametrize(
    "listen",
    ["127.0..1:2222", "2222x", "localhost:99999", "a b:22", f"{'x' * 70}:22", "é:22", ":²"],
)
def test_a_bad_address_is_refused_in_words(demo, listen):
    assert "is not an address and a port" in demo.refuses("host --listen", listen)


def test_a_port_in_use_names_the_campaign_that_has_it(demo, acme, tmp_path):
    with hosting(acme, tmp_path) as door:
        said = demo.refuses(f"host --listen 127.0.0.1:{door.port}")
    assert "Test is being hosted there" in said


def test_no_secret_is_in_a_players_raw_bytes(saves, tmp_path):
    planted = planted_campaign(saves / "Planted")
    code = planted("invite Kim")["code"]
    with hosting(planted, tmp_path) as door, door.logged_in("Kim", code, size=(140, 60)) as kim:
        for keys in [*(f"{screen}\x1b[B\x1b[B\x1b[B" for screen in "1234567"), "C", "\x033l"]:
            kim.send(keys)
            kim.settle(0.3)
            assert leaks(kim.text) == []
        assert "Story" in kim.text
        assert b"ZQX" not in kim.received
