"""What git leaves in a file that both sides of a merge have changed."""

import re

# A line of JSON never starts like this, and its strings hold no line ends.
_MARKER = re.compile(rb"^([<|=>])\1{6,}(?: [^\n]*)?\r?(?:\n|\Z)", re.MULTILINE)


def sides(data: bytes) -> list[bytes]:
    """The file as each side had it, ours first. Without conflict markers, there is one side."""
    if b"<<<<<<<" not in data:
        return [data]
    start, *marked = _MARKER.split(data)
    if not marked:
        return [data]
    ours, theirs = [start], [start]
    for marker, text in zip(marked[::2], marked[1::2], strict=True):
        if marker in b"<>":
            ours.append(text)
        if marker in b"=>":
            theirs.append(text)
    return [b"".join(ours).strip(), b"".join(theirs).strip()]
