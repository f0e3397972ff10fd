"""A real process on a real pseudo-terminal, with an emulator to read its screen."""

import os
import re
import sys
import time

import pexpect
import pyte

ACME = [sys.executable, "-m", "acme_tui"]
UP, DOWN, PAGE_DOWN = "\x1b[A", "\x1b[B", "\x1b[6~"


class Terminal:
    def __init__(self, command, size=(80, 24), **env):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.received = b""
        self._fed = 0
        env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "", "LC_ALL": "C.UTF-8", **env}
        self.process = pexpect.spawn(
            command[0], list(map(str, command[1:])), dimensions=size[::-1], env=env
        )
        self.process.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.close(force=True)

    def read(self, timeout):
        try:
            data = self.process.read_nonblocking(1 << 16, timeout)
        except pexpect.TIMEOUT:
            return b""
        except pexpect.EOF:
            time.sleep(min(timeout, 0.01))
            return b""
        self.received += data
        return data

    @property
    def text(self):
        self._stream.feed(self.received[self._fed :])
        self._fed = len(self.received)
        return "\n".join(self.screen.display)

    def modes_left_changed(self):
        """The DEC private modes that are not as a shell has them: only 7 and 25 are on there."""
        last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.received))
        return [int(mode) for mode, to in last.items() if (to == b"h") != (mode in (b"7", b"25"))]

    def send(self, keys):
        self.process.send(keys)

    def wait_for(self, wanted, timeout=30):
        deadline = time.monotonic() + timeout
        while wanted not in self.text:
            assert time.monotonic() < deadline, f"{wanted!r} never appeared:\n{self.text}"
            self.read(0.05)

    def settle(self, quiet=0.5):
        """Read until nothing has come for a while, and say how many bytes did."""
        before = len(self.received)
        while self.read(quiet):
            pass
        return len(self.received) - before

    def cost(self, keys):
        self.send(keys)
        return self.settle()

    def wait_for_exit(self, timeout=15):
        deadline = time.monotonic() + timeout
        while self.process.isalive():
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            self.read(0.02)
        self.settle(0.05)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.process.setwinsize(height, width)
