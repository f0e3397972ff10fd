"""Slow work kept off the keyboard."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, TypeVar

from textual.dom import DOMNode
from textual.worker import Worker

from acme_tui.campaign.future.watching import Stopped, watcher
from acme_tui.rules.refusal import Refusal

T = TypeVar("T")
_QUIET_SECONDS = 0.15  # before progress is first shown, and between one figure and the next


class Latest:
    """Runs one job at a time in a thread, and delivers only the newest: nobody wants a forecast of
    old typing.
    """

    def __init__(
        self,
        owner: DOMNode,
        refused: Callable[[Refusal], None],
        say: Callable[[str], None] | None = None,
    ) -> None:
        """A job that reports its progress has it shown by `say`, and cleared with no text."""
        self._owner, self._refused, self._say = owner, refused, say
        self._waiting: tuple[Callable[[], Any], Callable[[Any], None]] | None = None
        self._worker: Worker[None] | None = None
        self._cancelled = self.shows_progress = False

    @property
    def _is_wanted(self) -> bool:
        is_gone = self._worker is None or self._worker.is_cancelled
        return self._waiting is None and not (self._cancelled or is_gone)

    def cancel(self) -> None:
        self._waiting, self._cancelled = None, True
        self._show_progress("")

    def run(self, work: Callable[[], T], deliver: Callable[[T], None]) -> None:
        self._waiting, self._cancelled = (work, deliver), False
        if self._worker is None:
            self._worker = self._owner.run_worker(self._drain())

    async def _drain(self) -> None:
        while self._waiting:
            (work, deliver), self._waiting = self._waiting, None
            try:
                result = await asyncio.to_thread(self._watched, work, asyncio.get_running_loop())
            except Stopped:
                continue
            except Refusal as refusal:
                self._show_progress("")
                self._refused(refusal)
            else:
                if self._is_wanted:
                    self._show_progress("")
                    deliver(result)
        self._worker = None

    def _watched(self, work: Callable[[], T], loop: asyncio.AbstractEventLoop) -> T:
        said_at = time.monotonic()

        def watch(share: float | None) -> None:
            nonlocal said_at
            if not self._is_wanted:
                raise Stopped
            if share is not None and time.monotonic() - said_at > _QUIET_SECONDS:
                said_at = time.monotonic()
                loop.call_soon_threadsafe(self._show_share, share)

        watcher.set(watch)  # `to_thread` gives each job a context of its own
        return work()

    def _show_share(self, share: float) -> None:
        if self._is_wanted:
            self._show_progress(f"Working: {share:.0%}  esc stops")

    def _show_progress(self, text: str) -> None:
        if self._say and (text or self.shows_progress):
            self.shows_progress = bool(text)
            self._say(text)
