"""Hearing from the system when a campaign's head is replaced, so that no app need keep looking."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from watchdog.events import (
    FileCreatedEvent,
    FileMovedEvent,
    FileSystemEvent,
    FileSystemEventHandler,
)
from watchdog.observers import Observer

from acme_tui.store import layout


class HeadWatcher(FileSystemEventHandler):
    """It calls `on_change` in a thread of its own.

    A network disk may report nothing, and the system may have no watches left to give. So whoever
    listens must still look now and then.
    """

    def __init__(self, folder: Path, on_change: Callable[[], object]) -> None:
        self._on_change, self._observer = on_change, Observer()
        with suppress(OSError):
            wanted: list[type[FileSystemEvent]] = [FileMovedEvent]
            if sys.platform != "linux":  # elsewhere a replaced file may be reported as new
                wanted.append(FileCreatedEvent)
            self._observer.schedule(self, os.fspath(folder), event_filter=wanted)
            self._observer.start()

    def on_any_event(self, event: FileSystemEvent) -> None:
        if Path(os.fsdecode(event.dest_path or event.src_path)).name == layout.HEAD:
            self._on_change()

    def stop(self) -> None:
        self._observer.stop()
