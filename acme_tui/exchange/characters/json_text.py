"""JSON as it is really kept: one value, several in a row, or one to a line with the odd one
torn.
"""

import json
import re
from collections.abc import Iterator

from acme_tui.exchange.characters.imported import Imported
from acme_tui.rules.refusal import Refusal

_SPACE = re.compile(r"[\s,]*")
_RECORD_START = re.compile(r"^\{", re.MULTILINE)
_MOST_TORN_LINES = 20


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*){0,50}\{\s*"', text))


def values_in(text: str, imported: Imported) -> Iterator[object]:
    decoder, place = json.JSONDecoder(), 0
    while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, place = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            place = _skip_torn_record(text, place, error.msg, imported)
        except (RecursionError, ValueError):
            raise Refusal(
                "The JSON is nested too deeply, or has too long a number, to be a character."
            ) from None
        else:
            yield value


def _skip_torn_record(text: str, place: int, why: str, imported: Imported) -> int:
    """Warn of it, and give the place to read on from."""
    line = text.count("\n", 0, place) + 1
    fault = f"The record at line {line} is not whole JSON ({why})"
    next_record = _RECORD_START.search(text, place + 1)
    is_alone = not (next_record or text[:place].strip())
    if is_alone or len(imported.warnings) >= _MOST_TORN_LINES:
        raise Refusal(f"{fault}. Export the file again.") from None
    imported.warnings.append(f"{fault}, and was left out.")
    return next_record.start() if next_record else len(text)
