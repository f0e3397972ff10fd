"""Conveniences remembered between runs, beside the campaigns: the last one opened, the view, the
theme, the keys.

None of it is worth an error. If it cannot be read or written, the defaults apply.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from acme_tui.store import files

FILE = ".preferences"


def _everything(saves: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((saves / FILE).read_bytes()))
    return {}


def recall(saves: Path, key: str) -> object:
    return _everything(saves).get(key)


def remember(saves: Path, key: str, value: object) -> None:
    known = _everything(saves)
    if known.get(key) != value:
        with suppress(OSError):
            saves.mkdir(files.PRIVATE_FOLDER, parents=True, exist_ok=True)
            files.write_whole(
                saves / FILE, json.dumps({**known, key: value}, indent=1).encode(), durable=False
            )
