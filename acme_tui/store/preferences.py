"""Conveniences kept between runs, beside the campaigns: the last opened, the theme, the keys.

None of it is worth an error. If it cannot be read or written, the defaults apply.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from acme_tui.store import files


class Preferences:
    def __init__(self, saves: Path) -> None:
        self._file = saves / ".preferences"
        # A file of its own, so that no other terminal's preferences can overwrite it.
        self._mask = saves / ".masked"

    def _everything(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError, RecursionError):
            return dict(json.loads(self._file.read_bytes()))
        return {}

    def get(self, key: str) -> object:
        return self._everything().get(key)

    def set(self, key: str, value: object) -> None:
        known = self._everything()
        if known.get(key) != value:
            self._write(self._file, json.dumps({**known, key: value}, indent=1).encode())

    @property
    def masked(self) -> bool:
        return self._mask.exists()

    @masked.setter
    def masked(self, masked: bool) -> None:
        if masked:
            self._write(self._mask, b"")
        else:
            with suppress(OSError):
                self._mask.unlink()

    def _write(self, path: Path, data: bytes) -> None:
        with suppress(OSError):
            path.parent.mkdir(files.PRIVATE_FOLDER, parents=True, exist_ok=True)
            files.write_whole(path, data, durable=False)
