"""Textual's driver for the Windows console, with the same reading of keys as on other systems."""

import ctypes
import sys
import threading
import time
from ctypes import wintypes

from textual import events
from textual.geometry import Size

from acme_tui.ui.terminal.input import InputReader
from acme_tui.ui.terminal.plain_modes import LARGEST_WINDOW, PlainModes

assert sys.platform == "win32"

from textual.drivers import win32  # noqa: E402
from textual.drivers._writer_thread import WriterThread  # noqa: E402
from textual.drivers.windows_driver import WindowsDriver  # noqa: E402

_KEY, _RESIZE = 1, 4
_SHIFT = 0x10
# A console that does not turn these keys into sequences gives only their codes.
_SEQUENCES = {
    0x1B: "",
    0x21: "[5~",
    0x22: "[6~",
    0x23: "[F",
    0x24: "[H",
    0x25: "[D",
    0x26: "[A",
    0x27: "[C",
    0x28: "[B",
    0x2E: "[3~",
    0x70: "OP",
}


def _typed(key: win32.KEY_EVENT_RECORD) -> str:
    letter: str = key.uChar.UnicodeChar
    if letter == "\t" and key.dwControlKeyState & _SHIFT:
        return "\x1b[Z"
    if letter != "\0":
        return letter
    return f"\x1b{_SEQUENCES[key.wVirtualKeyCode]}" if key.wVirtualKeyCode in _SEQUENCES else ""


class ConsoleDriver(PlainModes, WindowsDriver):
    @property
    def can_suspend(self) -> bool:
        return False

    def start_application_mode(self) -> None:
        self._restore_console = win32.enable_application_mode()
        assert self._file is not None
        self._writer_thread = WriterThread(self._file)
        self._writer_thread.start()
        self.write("\x1b[?1049h\x1b[?25l")  # the other screen, with no cursor
        self._enable_mouse_support()
        self._enable_bracketed_paste()
        self.flush()
        self._event_thread = threading.Thread(target=self._read_console)
        self._event_thread.start()

    def _read_console(self) -> None:
        console, reader = win32.GetStdHandle(win32.STD_INPUT_HANDLE), InputReader()
        records, count, half = (win32.INPUT_RECORD * 1_024)(), wintypes.DWORD(), ""
        while not self.exit_event.is_set():
            milliseconds = 20 if reader.is_waiting else 250
            if win32.wait_for_handles([console], milliseconds) is None:
                arrived = reader.tick(time.monotonic())
            else:
                if not win32.KERNEL32.ReadConsoleInputW(
                    console, ctypes.byref(records), len(records), ctypes.byref(count)
                ):
                    self._loop.call_soon_threadsafe(self._app.exit)
                    return
                text = half + self._text_of(records[: count.value])
                half = text[-1] if "\ud800" <= text[-1:] <= "\udbff" else ""
                units = text.removesuffix(half).encode("utf-16", "surrogatepass")
                arrived = reader.feed(units.decode("utf-16", "replace").encode(), time.monotonic())
            for event in arrived:
                self.process_message(event)

    def _text_of(self, records: list[win32.INPUT_RECORD]) -> str:
        typed = []
        for record in records:
            if record.EventType == _KEY and record.Event.KeyEvent.bKeyDown:
                typed.append(_typed(record.Event.KeyEvent))
            elif record.EventType == _RESIZE:
                wanted = record.Event.WindowBufferSizeEvent.dwSize
                size = Size(min(wanted.X, LARGEST_WINDOW[0]), min(wanted.Y, LARGEST_WINDOW[1]))
                self.send_message(events.Resize(size, size))
        return "".join(typed)
