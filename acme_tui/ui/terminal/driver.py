"""Textual's driver for POSIX terminals, made safe for a link that garbles or drops."""

import os
import select
import time

from textual.drivers.linux_driver import LinuxDriver

from acme_tui.ui.terminal.input import InputReader
from acme_tui.ui.terminal.plain_modes import LARGEST_WINDOW, PlainModes

HUNG_UP = 129


class LinkDriver(PlainModes, LinuxDriver):
    def _query_in_band_window_resize(self) -> None:
        """The window's size comes from the terminal device, never from what is typed."""

    def _get_terminal_size(self) -> tuple[int, int]:
        width, height = super()._get_terminal_size()
        return min(width, LARGEST_WINDOW[0]), min(height, LARGEST_WINDOW[1])

    def _sigtstp_application(self, *_: object) -> None:
        """From the event loop: a signal may come while a write holds the lock that this needs."""
        self._loop.call_soon_threadsafe(super()._sigtstp_application)

    def _sigcont_application(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._resume)

    def _resume(self) -> None:
        """After a SIGSTOP, Textual would take the raw terminal for the one to restore."""
        if not self._must_signal_resume:
            self.suspend_application_mode()
            self._must_signal_resume = True
        self.resume_application_mode()

    def _run_input_thread(self) -> None:
        """Textual's own prints a traceback, with source, and leaves the status at 0."""
        try:
            self.run_input_thread()
        except Exception as error:
            self._loop.call_soon_threadsafe(self._app._handle_exception, error)

    def run_input_thread(self) -> None:
        reader = InputReader()
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.02)[0]:
                arrived = reader.feed(self._read(), time.monotonic())
            else:
                arrived = reader.tick(time.monotonic())
            for event in arrived:
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 65_536)
        except OSError:
            data = b""
        if not data:  # every action shown is already on disk, and there is no screen to restore
            os._exit(HUNG_UP)
        return data
