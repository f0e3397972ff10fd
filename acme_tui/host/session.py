"""A player's app in a process of its own, on a pseudo-terminal that an SSH channel feeds."""

import asyncio
import os
import pty
import re
import signal
import subprocess
import sys
import termios
from contextlib import suppress

import asyncssh

from acme_tui.host import limits
from acme_tui.host.farewell import Farewell

_KEPT_VARIABLES = ("PATH", "HOME", "TZ", "PYTHONPATH", "ACME_SAVES")
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"  # macOS 14 has no C.UTF-8
_APP_ENDED = "Your app was stopped on the referee's machine. Nothing is lost. Connect again."
_LOCAL_MODES = 3  # their place in a terminal's attributes


class PlayerSession(asyncssh.SSHServerSession[bytes]):
    """A command or a subsystem is refused, as asyncssh does unless it is told otherwise."""

    def __init__(self, command: list[str], new_password: str) -> None:
        self._command, self._new_password = command, new_password
        self._loop = asyncio.get_running_loop()
        self._terminal: int | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._typed = bytearray()  # what the app has had no room for yet
        self._farewell = Farewell()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def _environment(self, term: str) -> dict[str, str]:
        """The app's environment. Of what the client sends, it has only a plain terminal name."""
        own = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        term = term if re.fullmatch(r"[a-z0-9.+-]{1,40}", term) else "xterm"
        return own | {"TERM": term, "LC_ALL": _LOCALE, "ACME_NEW_PASSWORD": self._new_password}

    def session_started(self) -> None:
        term = self._channel.get_terminal_type()
        if term is None:
            self._close("acme needs a terminal. Connect with ssh -t.", status=1)
            return
        try:
            self._start_app(term)
        except OSError as error:
            self.end(f"The referee's machine could not start your app: {error.strerror}.")
        self.resume_writing()

    def _start_app(self, term: str) -> None:
        self._terminal, theirs = pty.openpty()
        try:
            os.set_blocking(self._terminal, False)
            _hold_keys_typed_ahead(theirs)
            self.terminal_size_changed(*self._channel.get_terminal_size())
            self._process = subprocess.Popen(
                self._command,
                stdin=theirs,
                stdout=theirs,
                stderr=theirs,
                env=self._environment(term),
                start_new_session=True,
            )
        finally:
            os.close(theirs)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal is not None:
            size = min(height or 24, limits.WINDOW[1]), min(width or 80, limits.WINDOW[0])
            termios.tcsetwinsize(self._terminal, size)
        if self._process:
            self._process.send_signal(signal.SIGWINCH)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._typed += data
        self._feed_app()

    def _feed_app(self) -> None:
        """While the terminal is full, the client's window is not opened (RFC 4254, 5.2)."""
        if self._terminal is None:
            self._typed.clear()
            return
        with suppress(OSError):  # it is full; or the app has ended, which `_relay` finds next
            del self._typed[: os.write(self._terminal, self._typed)]
        if self._typed:
            self._channel.pause_reading()
            self._loop.add_writer(self._terminal, self._feed_app)
        elif self._loop.remove_writer(self._terminal):
            self._loop.call_soon(self._channel.resume_reading)

    def _relay(self, terminal: int) -> None:
        try:
            data = os.read(terminal, 65_536)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._farewell.note(data)
            self._send(data)
            return
        status = self._hang_up()
        was_cut_off = self._farewell.is_on_app_screen or status > 1
        self._close(_APP_ENDED if was_cut_off else "", status=min(status, 1))

    def _send(self, data: bytes) -> None:
        with suppress(OSError):  # the channel has closed, and says so next
            self._channel.write(data)

    def pause_writing(self) -> None:
        if self._terminal is not None:
            self._loop.remove_reader(self._terminal)

    def resume_writing(self) -> None:
        if self._terminal is not None:
            self._loop.add_reader(self._terminal, self._relay, self._terminal)

    def end(self, reason: str) -> None:
        """End the app, put the player's terminal back as it was, and say why."""
        self._hang_up()
        self._close(reason, status=1)

    def _close(self, reason: str, status: int) -> None:
        self._send(self._farewell.saying(reason))
        self._channel.exit(status)

    def _hang_up(self) -> int:
        """Gives the app's exit status. Every action that it showed is already saved."""
        self.pause_writing()
        if self._terminal is not None:
            self._loop.remove_writer(self._terminal)
            os.close(self._terminal)
            self._terminal = None
        if self._process is None:
            return 1
        self._process.kill()
        return abs(self._process.wait())

    def connection_lost(self, exc: Exception | None) -> None:
        self._hang_up()


def _hold_keys_typed_ahead(terminal: int) -> None:
    """Keep the terminal from echoing keys or cutting a long line, until the app sets its modes."""
    modes = termios.tcgetattr(terminal)
    modes[_LOCAL_MODES] &= ~(termios.ICANON | termios.ECHO | termios.ISIG)
    termios.tcsetattr(terminal, termios.TCSANOW, modes)
