"""The referee's hand in a recap: an opening paragraph, and lines dropped."""

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.past.telling import telling_of
from acme_tui.campaign.recap.standing import TOPICS
from acme_tui.campaign.recap.story import LATER
from acme_tui.campaign.reports.objects import EntryReport, report_entry
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.operations.base import DicelessOperation
from acme_tui.parsing.text import paragraphs
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field, quoted
from acme_tui.rules.words import fold


def _history(draft: Draft) -> History:
    return draft.history_back_to(draft.past.last_id)


def _start_of(draft: Draft, session: int | None) -> Entry:
    """What is said of a recap as a whole is a remark on the entry that began its session."""
    number, history = draft.state.session_named(session), _history(draft)
    rows = list(history.scan(Filter(kind="session", session=number, hide_undone=True)))
    if not rows:
        raise Refusal(f"Nothing of session {number} is left to tell.")
    return history.entry(rows[-1])


class WriteOpening(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    """Begin a session's recap with a paragraph, which players can read. A blank removes it."""

    refuses_openly = True

    text: str
    session: int | None = None  # by default the latest

    def run(self, draft: Draft) -> EntryReport:
        start = _start_of(draft, self.session)
        with blame_field("text"):
            text = paragraphs(limits.no_longer("The opening", self.text, limits.NOTE))
        if text == telling_of(start, _history(draft)).opening:
            raise Refusal("The recap already opens so." if text else "The recap has no opening.")
        said = f"{'Wrote' if text else 'Removed'} the opening of session {start.session}'s recap"
        return report_entry(draft.state, draft.log("opening", said, target=start.id, body=text))


class DropLine(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    """Leave a line out of a recap or, with `off`, put it back. The log keeps its entries."""

    refuses_openly = True

    line: int | str  # an entry that it tells of, or a topic of where things stand
    session: int | None = None  # by default that entry's own, or else the latest
    off: bool = False

    def _target(self, draft: Draft) -> tuple[Entry, str]:
        """The entry to remark on, and which of its lines is meant."""
        line = fold(str(self.line)).strip("# ")
        if line in TOPICS:
            return _start_of(draft, self.session), line
        if not (line.isdecimal() and len(line) < limits.DIGITS):
            topics = ", ".join(TOPICS)
            raise Refusal(f"{quoted(line)} is no line. Give an entry's number, or one of {topics}.")
        entry = draft.standing_entry(int(line))
        if entry.kind_row.bookkeeping and not entry.starred:
            raise Refusal("A recap never tells of that kind of entry.")
        session = draft.state.session_named(entry.session if self.session is None else self.session)
        return entry, "" if session == entry.session else LATER

    def run(self, draft: Draft) -> EntryReport:
        target, label = self._target(draft)
        if (label in telling_of(target, _history(draft)).dropped) != self.off:
            raise Refusal(f"That line is {'not' if self.off else 'already'} dropped.")
        what = f"the {label} line" if label in TOPICS else f"#{target.id}"
        kind: Kind
        if self.off:
            kind, said = "undrop", f"Put {what} back in the recap"
        else:
            kind, said = "drop", f"Dropped {what} from the recap"
        return report_entry(draft.state, draft.log(kind, said, target=target.id, label=label))
