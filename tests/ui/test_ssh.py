"""Through a real sshd, started here on 127.0.0.1 with throwaway keys."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.terminal import ACME, Terminal

PLAYER = """Lee "Sparks" O'Hara; $(id)"""
SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = [
    pytest.mark.skipif(
        not (SSHD and shutil.which("ssh")), reason="OpenSSH's sshd is not installed"
    ),
    pytest.mark.skipif(
        os.geteuid() == 0 and not Path("/run/sshd").is_dir(), reason="as root, sshd needs /run/sshd"
    ),
]


@pytest.fixture
def ssh(crew, tmp_path, saves):
    """Gives the ssh command line for the referee's key or the player's."""
    for name in ("host", "referee", "player"):
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True
        )
    crew("roster edit Marek --player", PLAYER)
    confined = crew("invite", PLAYER, "--key", tmp_path / "player.pub")["authorized_keys"]
    (tmp_path / "keys").write_text(f"{(tmp_path / 'referee.pub').read_text()}{confined}\n")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (tmp_path / "config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nAuthorizedKeysFile "
        f"{tmp_path}/keys\nPidFile none\n"
        f"StrictModes no\nUsePAM no\nPasswordAuthentication no\nSetEnv ACME_SAVES={saves} "
        "LC_ALL=C.UTF-8\n"
        "Subsystem sftp internal-sftp\n"
    )
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")

    def command(key, *flags):
        options = [
            f"UserKnownHostsFile={tmp_path}/known",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "BatchMode=yes",
        ]
        flags = [flag.format(port=port) for flag in flags]
        return [
            "ssh",
            "-F",
            "none",
            "-p",
            str(port),
            "-i",
            str(tmp_path / key),
            *(f"-o{each}" for each in options),
            *flags,
            f"{getpass.getuser()}@127.0.0.1",
        ]

    with subprocess.Popen(
        [SSHD, "-D", "-e", "-f", tmp_path / "config"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert "listening" in server.stderr.readline()
            yield command
        finally:
            server.terminate()


def alive(pid):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True
    ).stdout.strip()
    return bool(state) and not state.startswith("Z")


def test_a_roll_outlives_a_dropped_link(crew, ssh, tmp_path):
    app = [
        *ssh("referee", "-t"),
        f"echo $$ > {tmp_path}/pid; exec {shlex.join([*ACME, '-c', str(crew.folder)])}",
    ]
    with Terminal(app) as terminal:
        terminal.wait_for("Ysolde")
        terminal.send("2rMarek\rTo force the airlock\t6,5\r")
        terminal.wait_for("SUCCESS BY 3")
        terminal.process.kill(9)
    deadline = time.monotonic() + 20
    while alive((tmp_path / "pid").read_text().strip()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    with Terminal(app) as terminal:
        terminal.wait_for("▸ 001-1105   Marek   force the airlock")


def test_a_players_key_gets_their_app_and_nothing_else(crew, ssh, tmp_path):
    with Terminal([*ssh("player", "-t"), f"touch {tmp_path}/escaped"]) as view:
        view.wait_for("? help")
        crew("call task Marek 'To force the airlock: 8+; uncertain'")
        view.wait_for("chance 42%")
        view.send("r3\r")
        view.wait_for("Marek: To force the airlock: uncertain")
        view.send("q")
        view.wait_for_exit()
    for flags, asked in (
        ((), [f"cat {crew.folder}/campaign.json"]),
        (("-s",), ["sftp"]),
        (("-W", "127.0.0.1:{port}"), []),
    ):
        done = subprocess.run(
            [*ssh("player", *flags), *asked], input="", capture_output=True, text=True, timeout=30
        )
        assert done.returncode != 0
        assert done.stdout == ""
    assert not (tmp_path / "escaped").exists()
