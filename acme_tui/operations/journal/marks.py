"""Revealing, hiding and starring an entry."""

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.causes import effects_of
from acme_tui.campaign.past.secrets import holds_secret, is_wholly_secret, private_readers
from acme_tui.campaign.reports.objects import EntryReport, report_entry
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.message_steps import take_back_message
from acme_tui.rules.refusal import Refusal

_STILL_SEEN: dict[Kind, str] = {
    "page": "Players can read the page for as long as it is shown.",
    "page_sent": "That player can read the page for as long as it is sent to them.",
    "need": "The need is still on the players' board, unless you void it.",
    "new_project": "The project is still on the players' board, unless you make it secret.",
    "project": "The players' board still shows the project as it is.",
    "attempt": "The players' board still shows the project as it is.",
    "activity": "Players still see the activity in Who.",
    "reminder": "Players see the reminder for as long as it is public.",
    "persona": "Players still see the sheet as it is.",
    "wound": "Players still see the sheet as it is.",
    "level": "Players still see the sheet as it is.",
    "gift": "Players still see the sheet as it is.",
    "lab": "Players still see which labs are kept.",
    "time": "Players still see the date.",
}


def _refuse_unseen_kind(entry: Entry) -> None:
    if entry.kind_row.players == "nothing":
        raise Refusal("Players never see that kind of entry. Write a note instead.")


def _other_parts(draft: Draft, entry: Entry) -> list[Entry]:
    """The other parts of a passage or a recovery.

    The log shows them as one row, so they are seen or not as one.
    """
    parts = draft.history_back_to(entry.id).parts(entry)
    others = [part for part in parts if part.id != entry.id and not part.void]
    return [part for part in others if not part.kind_row.bookkeeping]


class Reveal(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    """Let the players see all of an entry."""

    refuses_openly = True

    entry: int

    def run(self, draft: Draft) -> EntryReport:
        target = draft.standing_entry(self.entry)
        _refuse_unseen_kind(target)
        if target.revealed:
            raise Refusal("That entry is already revealed.")
        if target.void:
            raise Refusal("That entry is void, so players never see it.")
        if not holds_secret(target, draft.state.hidden_ids):
            raise Refusal("Players can already see all of that entry.")
        entry = draft.log("reveal", f"Revealed #{target.id}: {target.text}", target=target.id)
        for part in _other_parts(draft, target):
            if not part.revealed and holds_secret(part, draft.state.hidden_ids):
                draft.log("reveal", f"Revealed #{part.id}: {part.text}", target=part.id)
        return report_entry(draft.state, entry)


class Hide(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    """Take back a reveal, or keep all of an entry from the players."""

    refuses_openly = True

    entry: int

    def run(self, draft: Draft) -> EntryReport:
        target, hidden = draft.standing_entry(self.entry), draft.state.hidden_ids
        _refuse_unseen_kind(target)
        _refuse_if_hidden(draft, target)
        wholly = not (target.revealed and holds_secret(target, hidden))
        if wholly:
            take_back_message(draft, target.id)
        entry = draft.log(
            "hide", f"Hid #{target.id}: {target.text}", target=target.id, secret=wholly
        )
        for part in _other_parts(draft, target):
            if part.revealed or not is_wholly_secret(part, hidden):
                draft.log("hide", f"Hid #{part.id}: {part.text}", target=part.id, secret=wholly)
        if wholly:
            _warn_of_what_is_still_seen(draft, target)
        return report_entry(draft.state, entry)


def _refuse_if_hidden(draft: Draft, target: Entry) -> None:
    some_see = target.revealed or private_readers(draft.state, target)
    if is_wholly_secret(target, draft.state.hidden_ids) and not some_see:
        raise Refusal("Players already see none of that entry.")


def _warn_of_what_is_still_seen(draft: Draft, target: Entry) -> None:
    hidden = draft.state.hidden_ids
    effects = effects_of(draft.state, draft.history_back_to(target.id), target)
    shown = [f"#{entry.id}" for entry in effects if not is_wholly_secret(entry, hidden)]
    if shown:
        draft.warn(f"Players still see what followed from it: {', '.join(shown)}.")
    if still_seen := _STILL_SEEN.get(target.subkind or target.kind):
        draft.warn(f"This hides only the entry. {still_seen}")


class Star(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    """Put an entry in its session's recap or, with `off`, take it out."""

    refuses_openly = True

    entry: int
    off: bool = False

    def run(self, draft: Draft) -> EntryReport:
        target = draft.standing_entry(self.entry)
        _refuse_unseen_kind(target)
        if target.starred != self.off:
            raise Refusal(f"That entry is {'not' if self.off else 'already'} starred.")
        kind: Kind = "unstar" if self.off else "star"
        entry = draft.log(kind, f"{kind.title()}red #{target.id}: {target.text}", target=target.id)
        return report_entry(draft.state, entry)
