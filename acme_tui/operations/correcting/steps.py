"""What every correction does: log the entry as it now reads, and move EXPS and stock to suit."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry, Share
from acme_tui.campaign.saved.records import StockMove
from acme_tui.operations.roster.experience import pay
from acme_tui.operations.stock_steps import add_to
from acme_tui.rules.clock import show_span
from acme_tui.rules.refusal import Refusal


class Blocked(Refusal):
    """A later entry stands in the way. The operation adds how that one can be taken back."""

    def __init__(self, message: str, by: int) -> None:
        super().__init__(message)
        self.by = by


def spare_dice(draft: Draft, entry: Entry) -> Random:
    """The source of dice that a correction needs and nobody threw.

    The preview gets the same ones.
    """
    return Random(f"{entry.real_time} {entry.id} {draft.past.last_id}")


def _as_logged(entry: Entry) -> Entry:
    return replace(
        entry,
        void=False,
        corrected=False,
        starred=False,
        revealed_in=None,
        began=None,
        follows=None,
    )


def _move_exps(draft: Draft, before: tuple[Share, ...], after: tuple[Share, ...]) -> None:
    moved: Counter[int] = Counter()
    moved.update({share.persona: share.exps for share in after})
    moved.subtract({share.persona: share.exps for share in before})
    for persona_id, exps in moved.items():
        persona = draft.state.personas[persona_id]
        if persona.exps + exps < 0:
            name = draft.state.short_names[persona_id]
            raise Refusal(
                f"{name} has too few EXPS to give back {-exps:,}. "
                f"Award {name} {-exps - persona.exps:,} first."
            )
        pay(draft, persona, exps)


def _move_stock(draft: Draft, before: StockMove | None, after: StockMove | None) -> None:
    if before is None or before == after:
        return
    change = (after.amount if after else 0) - before.amount
    if stock := draft.state.stock_moved_by(before):
        add_to(draft, stock, change)
    else:
        stays(draft, "it has been removed", f"{before.stock}, which would change by {change:+,}")


def _first_remark(draft: Draft) -> int | None:
    """The void or correction that was asked for, from which the rest of its action follows."""
    return draft.entries[0].id if draft.entries else None


def log_correction(draft: Draft, old: Entry, new: Entry, *, always: bool = False) -> None:
    """Log an entry as it now reads, and move EXPS and stock to suit.

    Nothing is logged if it reads the same, unless `always`.
    """
    if new == old and not always:
        return
    _move_exps(draft, old.shares, new.shares)
    _move_stock(draft, old.moved, new.moved)
    said = f"Corrected #{old.id}: {new.text}"
    if new.text == old.text and new.at != old.at:
        said = f"Moved #{old.id} to {draft.state.date(new.at)}: {new.text}"
    draft.log(
        "correction",
        said,
        target=old.id,
        project=old.project,
        activity=old.activity,
        caused_by=_first_remark(draft),
        secret=True,
        now=_as_logged(new),
    )


def log_void(draft: Draft, entry: Entry, reason: str = "", *, at: int | None = None) -> None:
    """Log an entry as void, and take back its EXPS and stock.

    With `at`, the entry also takes that date.
    """
    _move_exps(draft, entry.shares, ())
    _move_stock(draft, entry.moved, None)
    draft.log(
        "void",
        f"Voided #{entry.id}: {entry.text}",
        lines=(reason,) if reason else (),
        target=entry.id,
        project=entry.project,
        activity=entry.activity,
        caused_by=_first_remark(draft),
        secret=True,
        now=None if at is None else _as_logged(replace(entry, at=at)),
    )


class Revision(Struct, frozen=True):
    """An entry before and after a draft's corrections. None where it does not count."""

    old: Entry | None
    new: Entry | None

    @property
    def sides(self) -> list[Entry]:
        return [entry for entry in (self.old, self.new) if entry]


def revisions(draft: Draft) -> list[Revision]:
    """A revision for each entry that the draft has voided, corrected or added."""
    ids = [each.target or each.id for each in draft.entries]
    before, after = draft.history_back_to(min(ids)), draft.history_with_own(min(ids))
    found = []
    for entry_id in dict.fromkeys(ids):
        old = before.entry_numbered(entry_id) if entry_id <= draft.past.last_id else None
        new = after.entry_numbered(entry_id)
        if not (new.kind_row.bookkeeping or (old and old.void)):
            found.append(Revision(old, None if new.void else new))
    return found


def voided_ids(draft: Draft) -> set[int | None]:
    return {remark.target for remark in draft.entries if remark.kind == "void"}


def numbered(entry_ids: Iterable[int]) -> str:
    return ", ".join(f"#{entry_id}" for entry_id in entry_ids)


def stays(draft: Draft, why: str, what: str) -> None:
    """Name something that would be otherwise had the entry been right at first."""
    draft.warn(f"Stays ({why}): {what}")


def name_idle_time(draft: Draft, name: str, since: int) -> None:
    if idle := draft.state.now - since:
        stays(
            draft, "the clock does not move", f"{name} goes on from today, {show_span(idle)} late"
        )
