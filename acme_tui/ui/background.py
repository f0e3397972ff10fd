"""Slow work kept off the keyboard."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from textual.dom import DOMNode

from acme_tui.rules.refusal import Refusal

T = TypeVar("T")


class Latest:
    """Runs one job at a time in a thread, and delivers only the newest: nobody wants a forecast of
    old typing.
    """

    def __init__(self, owner: DOMNode, refused: Callable[[Refusal], None]) -> None:
        self._owner, self._refused = owner, refused
        self._waiting: tuple[Callable[[], Any], Callable[[Any], None]] | None = None
        self._running = self._cancelled = False

    def cancel(self) -> None:
        self._waiting, self._cancelled = None, True

    def run(self, work: Callable[[], T], deliver: Callable[[T], None]) -> None:
        self._waiting, self._cancelled = (work, deliver), False
        if not self._running:
            self._running = True
            self._owner.run_worker(self._drain())

    async def _drain(self) -> None:
        while self._waiting:
            (work, deliver), self._waiting = self._waiting, None
            try:
                result = await asyncio.to_thread(work)
            except Refusal as refusal:
                self._refused(refusal)
            else:
                if self._waiting is None and not self._cancelled:
                    deliver(result)
        self._running = False
