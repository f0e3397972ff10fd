"""`acme host` on loopback, and real clients to knock with."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.terminal import Terminal

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's ssh is not installed")
PROMPT = "Invitation code or password"
# The host's clock runs ahead by the seconds in a file, so that no limit need be lowered.
_HOST = """
import sys, time, pathlib
real, ahead = time.monotonic, pathlib.Path(sys.argv.pop(1))
time.monotonic = lambda: real() + ahead.stat().st_size
from acme_tui.cli.main import main
main()
"""


class Door:
    def __init__(self, keys, opened, process=None):
        self.keys, self.opened, self.port, self.process = keys, opened, opened["port"], process

    def key(self, name):
        path = self.keys / name
        if not path.exists():
            subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", path], check=True)
        return path

    def ssh(self, name, *flags, keys=("kim",), command=(), machine="127.0.0.1"):
        identities = [f"-i{self.key(key)}" for key in keys] or ["-oPubkeyAuthentication=no"]
        options = [
            f"UserKnownHostsFile={self.keys}/known",
            "StrictHostKeyChecking=accept-new",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
        ]
        start = ["ssh", "-F", "none", "-p", str(self.port), *identities, *flags]
        return [*start, *(f"-o{each}" for each in options), f"{name}@{machine}", *command]

    def run(self, *flags, name="Kim", **options):
        line = self.ssh(name, "-oBatchMode=yes", *flags, **options)
        return subprocess.run(line, capture_output=True, text=True, timeout=30, input="")

    def opens_to(self, *keys, name="Kim", **options):
        """Whether those keys log in with no code. No app is started."""
        return "needs a terminal" in self.run("-T", name=name, keys=keys, **options).stdout

    def answering(self, typed, *flags, name="Kim", **options):
        """All that a client with no terminal shows, if these are typed at its prompts."""
        with Terminal(self.ssh(name, "-T", *flags, **options), (200, 24)) as client:
            for count, each in enumerate(typed, 1):
                if not wait_until(lambda count=count: _prompted(client, count)):
                    break
                client.send(f"{each}\r")
            client.wait_for_exit()
            return client.text

    def takes(self, secret, **options):
        return "needs a terminal" in self.answering([secret, "no", "no"], **options)

    @contextmanager
    def logged_in(self, name, secret=None, size=(80, 24), **options):
        with Terminal(self.ssh(name, **options), size) as terminal:
            if secret:
                terminal.wait_for(PROMPT)
                terminal.send(f"{secret}\r")
            terminal.wait_for("? help")
            yield terminal

    def skip(self, seconds):
        with (self.keys / "ahead").open("ab") as clock:
            clock.write(bytes(seconds))
        time.sleep(0.6)  # the host looks up four times a second


def _prompted(client, count):
    client.read(0.05)
    if client.text.count(PROMPT) >= count:
        return True
    return None if client.process.isalive() else False


def wait_until(answer, timeout=30):
    """The first answer that is not None."""
    deadline = time.monotonic() + timeout
    while (found := answer()) is None:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@contextmanager
def hosting(acme, keys, listen="127.0.0.1:0"):
    (keys / "ahead").write_bytes(b"")
    line = ["-c", acme.folder, "host", "--listen", listen, "--json", "--until-stdin-ends"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _HOST, keys / "ahead", *line], **pipes) as host:
        yield Door(keys, json.loads(host.stdout.readline()), host)
        complaints = host.communicate()[1]
    assert host.returncode == 0, complaints
    assert b"Traceback" not in complaints
