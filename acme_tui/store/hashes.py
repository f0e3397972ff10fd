"""The two hashes that a file has: one of its bytes, which is quick, and one of its content.

The content's hash does not change with layout, key order, line ends or a byte order mark, so a
formatter or a git hook does no damage.
"""

import hashlib
import json
from codecs import BOM_UTF8
from typing import Any

import msgspec

from acme_tui.store import files

UNSIGNED = "0" * 64


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def without_mark(data: bytes) -> bytes:
    return data.removeprefix(BOM_UTF8)


def _number(text: str) -> float:
    value = float(text)
    return int(value) if value.is_integer() else value  # some formatters write 1.0 as 1


_CONTENT = msgspec.json.Decoder(float_hook=_number)


def content_hash(data: bytes) -> str:
    """The hash of everything but the `meta` row's own hashes."""
    tables = _CONTENT.decode(without_mark(data))
    if isinstance(tables, dict) and "meta" in tables:
        tables["meta"]["1"] |= {"sha256": UNSIGNED, "content": UNSIGNED}
    return sha256(msgspec.json.encode(tables, order="sorted"))


def canonical(data: bytes | msgspec.Raw) -> bytes:
    return msgspec.json.encode(_CONTENT.decode(data), order="sorted")


def signed(tables: files.Tables, canonical_tables: files.Tables | None = None) -> bytes:
    """A head's bytes, with both hashes in its `meta` row.

    `canonical_tables` saves working out the content again: the same rows, each already canonical.
    """
    marks = tables["meta"]["1"]
    marks["sha256"] = marks["content"] = UNSIGNED
    if canonical_tables:
        marks["content"] = sha256(msgspec.json.encode(canonical_tables, order="sorted"))
    else:
        marks["content"] = content_hash(msgspec.json.encode(tables))
    data = files.encode({"meta": tables["meta"], **tables})
    marks["sha256"] = sha256(data)
    return data.replace(UNSIGNED.encode(), marks["sha256"].encode(), 1)


def is_unchanged(data: bytes, byte_hash: str, content: str | None, *, signs_itself: bool) -> bool:
    """Whether a file still says what it said when it was written. Format 1 has no `content`."""

    def has_byte_hash(text: bytes) -> bool:
        if signs_itself:
            text = text.replace(byte_hash.encode(), UNSIGNED.encode(), 1)
        return sha256(text) == byte_hash

    if has_byte_hash(data):
        return True
    try:
        if content:
            return content_hash(data) == content
        tables = json.loads(data)
        as_format_1_wrote_it = json.dumps(_with_float_chances(tables), separators=(",", ":"))
        return has_byte_hash(as_format_1_wrote_it.encode()) or _is_sorted(tables)
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


def _with_float_chances(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_float_chances(each) for each in value]
    if not isinstance(value, dict):
        return value
    restored = {key: _with_float_chances(each) for key, each in value.items()}
    if "chance" in restored and ("tn" in restored or "dd" in restored):
        restored["chance"] = float(restored["chance"])
    return restored


def _is_sorted(tables: files.Tables) -> bool:
    """Sorting a format 1 file's keys loses the order that its only hash needs.

    acme never writes them sorted, so such a file is taken on its structure alone.
    """
    rows = [row for table in tables.values() for row in dict(table).values()]
    return bool(rows) and all(list(row) == sorted(row) for row in rows)
