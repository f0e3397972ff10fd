"""Long work tells whoever is waiting for it how far it has got, and can be stopped by them."""

from collections.abc import Callable
from contextvars import ContextVar


class Stopped(Exception):
    """Raised by a watcher that no longer wants the result."""


watcher: ContextVar[Callable[[float | None], None] | None] = ContextVar("watcher", default=None)


def report_progress(share: float | None = None) -> None:
    """With no `share`, it only gives the watcher a chance to stop the work."""
    if watch := watcher.get():
        watch(share)
