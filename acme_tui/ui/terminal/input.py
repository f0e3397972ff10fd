"""Bytes from the terminal, as keys, clicks and pastes.

Textual's parser loses an Escape that has another key close behind it, and runs as keys a paste
that holds an escape sequence or arrives in pieces. So it is given only what has been cut out here:
one letter, or one whole sequence.
"""

import re
from codecs import getincrementaldecoder
from collections.abc import Generator, Iterator
from contextlib import suppress

from textual import events, messages
from textual._xterm_parser import XTermParser
from textual.message import Message

from acme_tui.rules import limits

ESCAPE = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
_ESCAPE_WAIT, _BRACKET_WAIT, _STALLED = 0.1, 1.0, 1.0  # seconds
_WAYS_OUT = ("\x03", "\x11")  # ctrl+c and ctrl+q
# An old-style mouse report, a Linux console function key, any other CSI, or an SS3 key.
_SEQUENCE = re.compile(
    r"\x1b(?:\[M...|\[\[[A-E]|\[[0-?]*[ -/]*(?!(?<=\[)[M\[])[@-~]|O[A-DFHP-S])", re.DOTALL
)
_UNFINISHED = re.compile(r"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]*[ -/]*|O)?", re.DOTALL)
_LONGEST_SEQUENCE = 32


class InputReader:
    def __init__(self) -> None:
        self._decoder = getincrementaldecoder("utf-8")(errors="replace")
        self._letters = XTermParser()
        self._waiting = ""
        self._paste: str | None = None
        self._given_up = ""  # what was last taken for keys because nothing followed it
        self._last_heard = 0.0

    def feed(self, data: bytes, now: float) -> list[Message]:
        text = self._decoder.decode(data)
        if self._paste is not None and text in _WAYS_OUT and now - self._last_heard > _STALLED:
            self._paste, self._waiting = None, ""  # its end was lost on the way
        self._last_heard = now
        self._waiting += text
        return list(self._events())

    @property
    def is_waiting(self) -> bool:
        """Whether `tick` may yet make a key of what has come."""
        return self._paste is None and 0 < len(self._waiting) <= 2

    def tick(self, now: float) -> list[Message]:
        """An Escape with nothing after it is the key, once it has waited a moment."""
        wait = _BRACKET_WAIT if "[" in self._waiting else _ESCAPE_WAIT
        if not self.is_waiting or now - self._last_heard < wait:
            return []
        letters, self._waiting = self._waiting, ""
        self._given_up = letters
        return [key for letter in letters for key in self._key(letter)]

    def _events(self) -> Iterator[Message]:
        while self._waiting:
            if self._paste is not None:
                if not (yield from self._read_paste()):
                    return
            elif (self._given_up + self._waiting).startswith(PASTE_START):
                self._waiting = self._waiting[len(PASTE_START) - len(self._given_up) :]
                self._paste, self._given_up = "", ""
            elif self._given_up and PASTE_START.startswith(self._given_up + self._waiting):
                return
            elif self._given_up:
                self._given_up = ""
            elif sequence := _SEQUENCE.match(self._waiting):
                self._waiting = self._waiting[sequence.end() :]
                yield from _parsed(sequence[0])
            elif _UNFINISHED.fullmatch(self._waiting) and len(self._waiting) < _LONGEST_SEQUENCE:
                return
            else:
                yield from self._read_letter()

    def _read_letter(self) -> Iterator[Message]:
        broken = _UNFINISHED.match(self._waiting)
        if broken and broken.end() > 2:  # a sequence cut short is noise, not typing
            self._waiting = self._waiting[broken.end() :]
        else:
            letter, self._waiting = self._waiting[0], self._waiting[1:]
            yield from self._key(letter)

    def _read_paste(self) -> Generator[Message, None, bool]:
        """True once it has ended. Past the limit it keeps only enough to be refused."""
        text, ended, rest = self._waiting.partition(PASTE_END)
        if not ended:
            unsure = len(PASTE_END) - 1
            text, rest = text[:-unsure], text[-unsure:]
        pasted = self._paste or ""
        if len(pasted) <= limits.FILE_BYTES:
            pasted += text.replace("\ufffd", "")
        self._paste, self._waiting = None if ended else pasted, rest
        if ended:
            yield events.Paste(pasted)
        return bool(ended)

    def _key(self, letter: str) -> list[Message]:
        if letter == ESCAPE:
            return [events.Key("escape", ESCAPE)]
        return [] if letter == "\ufffd" else list(self._letters.feed(letter))


def _parsed(sequence: str) -> list[Message]:
    """Window reports and the kitty protocol were never asked for, so they are dropped."""
    if len(sequence) < _LONGEST_SEQUENCE and sequence[-1] not in "tu":
        wanted = events.Key | events.MouseEvent | messages.TerminalSupportsSynchronizedOutput
        with suppress(ValueError, OverflowError):
            return [event for event in XTermParser().feed(sequence) if isinstance(event, wanted)]
    return []
