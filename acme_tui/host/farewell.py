"""The last bytes to a player: those that put their terminal back, and the reason."""

_APP_SCREEN, _OWN_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
_PUT_BACK = b"".join(
    [
        b"\x18",  # cancels a sequence that was cut in two
        b"\x1b[?2026l",  # ends a frame that the terminal is holding back
        b"\x1b[0m",  # plain colours
        b"\x1b[?1000l\x1b[?1006l\x1b[?1004l",  # no reports of the mouse or of focus
        b"\x1b[?2004l",  # no brackets around a paste
        b"\x1b[?7h\x1b[?25h",  # lines wrap, and the cursor shows
    ]
)
_REMEMBERED = 200  # bytes: enough for the app's own last sentence


class Farewell:
    """It follows what the app sends, since an app that was killed puts nothing back."""

    def __init__(self) -> None:
        self.is_on_app_screen = self._has_drawn = False
        self._latest = b""

    def note(self, sent: bytes) -> None:
        sent = self._latest + sent
        entered, left = sent.rfind(_APP_SCREEN), sent.rfind(_OWN_SCREEN)
        if entered != left:
            self.is_on_app_screen, self._has_drawn = entered > left, True
        self._latest = sent[-_REMEMBERED:]

    def saying(self, reason: str) -> bytes:
        """Leaving the app's screen twice would move the cursor back over what was said since."""
        last = b""
        if self._has_drawn:
            last += _PUT_BACK
        if self.is_on_app_screen:
            last += _OWN_SCREEN
        if reason.encode() not in self._latest or (reason and self.is_on_app_screen):
            last += f"{reason}\r\n".encode()
        return last
