"""A player's app in a process of its own, on a pseudo-terminal that an SSH channel feeds."""

import asyncio
import os
import pty
import re
import signal
import subprocess
import termios
from contextlib import suppress
from pathlib import Path

import asyncssh

from acme_tui.host import limits
from acme_tui.service.seats import acme_command

_KEPT_VARIABLES = ("PATH", "HOME", "TZ", "PYTHONPATH", "ACME_SAVES")


class PlayerSession(asyncssh.SSHServerSession[bytes]):
    """A command or a subsystem is refused, as asyncssh does unless it is told otherwise."""

    def __init__(self, folder: Path, player: str, new_password: str) -> None:
        self._command, self._new_password = acme_command(folder, "--as", player), new_password
        self._loop = asyncio.get_running_loop()
        self._terminal: int | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return self._process is None

    def _environment(self, term: str) -> dict[str, str]:
        """Of all that the client sends, only the terminal's name is used, and only a plain one."""
        own = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        term = term if re.fullmatch(r"[a-z0-9.+-]{1,40}", term) else "xterm"
        return own | {"TERM": term, "LC_ALL": "C.UTF-8", "ACME_NEW_PASSWORD": self._new_password}

    def session_started(self) -> None:
        term = self._channel.get_terminal_type()
        if term is None:
            self._channel.write(b"acme needs a terminal. Connect with ssh -t.\r\n")
            self._channel.exit(1)
            return
        self._terminal, theirs = pty.openpty()
        os.set_blocking(self._terminal, False)
        self.terminal_size_changed(*self._channel.get_terminal_size())
        self._process = subprocess.Popen(
            self._command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=self._environment(term),
            start_new_session=True,
        )
        os.close(theirs)
        self.resume_writing()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal is not None:
            size = min(height or 24, limits.WINDOW[1]), min(width or 80, limits.WINDOW[0])
            termios.tcsetwinsize(self._terminal, size)
        if self._process:
            self._process.send_signal(signal.SIGWINCH)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._terminal is not None:
            with suppress(OSError):  # what a flood sends beyond the terminal's buffer is dropped
                os.write(self._terminal, data)

    def _relay(self, terminal: int) -> None:
        try:
            data = os.read(terminal, 65_536)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            with suppress(OSError):  # the channel has closed, and says so next
                self._channel.write(data)
        else:
            self._channel.exit(0 if self._hang_up() == 0 else 1)

    def pause_writing(self) -> None:
        if self._terminal is not None:
            self._loop.remove_reader(self._terminal)

    def resume_writing(self) -> None:
        if self._terminal is not None:
            self._loop.add_reader(self._terminal, self._relay, self._terminal)

    def _hang_up(self) -> int | None:
        """Gives the app's exit status. Every action that it showed is already saved."""
        self.pause_writing()
        if self._terminal is not None:
            os.close(self._terminal)
            self._terminal = None
        if self._process is None:
            return None
        self._process.kill()
        return self._process.wait()

    def connection_lost(self, exc: Exception | None) -> None:
        self._hang_up()
