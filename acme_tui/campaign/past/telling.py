"""What the remarks on an entry add to a recap."""

from collections.abc import Callable
from operator import attrgetter

from acme_tui.campaign.past.history import History
from acme_tui.campaign.saved.entries import Entry, Telling

NOTHING = Telling()
Reading = Callable[[Entry], str]


def telling_of(entry: Entry, history: History, read: Reading = attrgetter("text")) -> Telling:
    """`read` gives an entry's text as the reader sees it, so an unseen correction is not told."""
    if entry.telling or not history.is_remarked_on(entry):
        return entry.telling or NOTHING
    notes = [note for note in history.annotations(entry) if not note.secret or note.revealed]
    openings = history.remarks_on(entry, "opening")
    return Telling(
        notes=tuple(history.entry(note).lines[0] for note in notes),
        corrected_in=_corrected_in(entry, history, read),
        dropped=_dropped(entry, history),
        opening=openings[-1].body if openings else "",
    )


def _dropped(entry: Entry, history: History) -> tuple[str, ...]:
    latest = {remark.label: remark.kind for remark in history.remarks_on(entry, "drop", "undrop")}
    return tuple(label for label, kind in latest.items() if kind == "drop")


def _corrected_in(entry: Entry, history: History, read: Reading) -> tuple[int, ...]:
    """The sessions in which it was corrected since any reveal, other than as a consequence."""
    remarks = history.remarks_on(entry, "correction", "reveal") if entry.corrected else []
    sessions, was = list[int](), history.archive.entry(entry.id)
    for remark in remarks:
        if remark.kind == "reveal":
            sessions = []
        elif remark.now:
            if remark.session and not remark.caused_by and read(remark.now) != read(was):
                sessions.append(remark.session)
            was = remark.now
    return tuple(dict.fromkeys(sessions))
