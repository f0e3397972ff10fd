"""Textual's driver for POSIX terminals, made safe for a link that garbles or drops."""

import os
import select
import time
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from acme_tui.ui.terminal.input import InputReader
from acme_tui.ui.terminal.plain_modes import LARGEST_WINDOW, PlainModes

HUNG_UP = 129
_TICK_SECONDS = 0.02


class LinkDriver(PlainModes, LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._waking = os.pipe()

    def _query_in_band_window_resize(self) -> None:
        """The window's size comes from the terminal device, never from what is typed."""

    def _get_terminal_size(self) -> tuple[int, int]:
        width, height = super()._get_terminal_size()
        return min(width, LARGEST_WINDOW[0]), min(height, LARGEST_WINDOW[1])

    def _sigtstp_application(self, *_: object) -> None:
        """Suspend from the event loop: a signal may come while a write holds the lock."""
        self._loop.call_soon_threadsafe(super()._sigtstp_application)

    def _sigcont_application(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._resume)

    def _resume(self) -> None:
        """Resume, but keep Textual from taking the raw terminal for the one to restore."""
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
        """Read keys, asleep until something is typed or `disable_input` wakes it."""
        reader, woken = InputReader(), self._waking[0]
        while not self.exit_event.is_set():
            timeout = _TICK_SECONDS if reader.is_waiting else None
            ready = select.select([self.fileno, woken], [], [], timeout)[0]
            if woken in ready:
                os.read(woken, 64)
                self.exit_event.wait()
            elif ready:
                self._pass_on(reader.feed(self._read(), time.monotonic()))
            else:
                self._pass_on(reader.tick(time.monotonic()))

    def _pass_on(self, arrived: list[Message]) -> None:
        for event in arrived:
            self.process_message(event)

    def disable_input(self) -> None:
        if self._key_thread and self._key_thread.is_alive():
            os.write(self._waking[1], b".")
        super().disable_input()

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 65_536)
        except OSError:
            data = b""
        if not data:  # every action shown is already on disk, and there is no screen to restore
            os._exit(HUNG_UP)
        return data
