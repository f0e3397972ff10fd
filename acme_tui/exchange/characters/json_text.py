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
            value, end = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            fault = (
                f"The record at line {text.count(chr(10), 0, place) + 1} is not whole JSON "
                f"({error.msg})"
            )
            next_record = _RECORD_START.search(text, place + 1)
            if len(imported.warnings) >= _MOST_TORN_LINES or not (
                next_record or text[:place].strip()
            ):
                raise Refusal(f"{fault}. Export the file again.") from None
            imported.warnings.append(f"{fault}, and was left out.")
            place = next_record.start() if next_record else len(text)
            continue
        except (RecursionError, ValueError):
            raise Refusal(
                "The JSON is nested too deeply, or has too long a number, to be a character."
            ) from None
        place = end
        yield value
