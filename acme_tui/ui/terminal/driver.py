"""Textual's terminal driver, made safe for a link that garbles or drops."""

import os
import select
from codecs import getincrementaldecoder

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

HUNG_UP = 129


class LinkDriver(LinuxDriver):
    def _enable_mouse_support(self) -> None:
        # Clicks and the wheel only: reporting every movement would fill a slow link.
        self.write("\x1b[?1000h\x1b[?1006h")
        self.flush()

    def run_input_thread(self) -> None:
        """Textual's own ends with a traceback on a byte that is not UTF-8, and spins once the
        terminal is gone.
        """
        parser, decoder = XTermParser(), getincrementaldecoder("utf-8")(errors="ignore")
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.05)[0]:
                try:
                    data = os.read(self.fileno, 4096)
                except OSError:
                    data = b""
                if not data:
                    os._exit(
                        HUNG_UP
                    )  # every action shown is already on disk, and there is no screen to restore
                if text := decoder.decode(data):
                    for event in parser.feed(text):
                        self.process_message(event)
            for event in parser.tick():
                self.process_message(event)
