"""The terminal modes that acme asks for, on any system."""

import re

from textual.driver import Driver

LARGEST_WINDOW = (400, 120)  # a viewer chooses its own size, and memory grows with it
_KITTY_PROTOCOL = re.compile(r"\x1b\[[<>]\d*u")


class PlainModes(Driver):
    def write(self, data: str) -> None:
        if not _KITTY_PROTOCOL.fullmatch(data):  # plain keys are all that acme needs
            super().write(data)  # type: ignore[safe-super]

    def _enable_mouse_support(self) -> None:
        # Clicks and the wheel only: reporting every movement would fill a slow link.
        self.write("\x1b[?1000h\x1b[?1006h")
        self.flush()
