"""What every correction does: log the entry as it now reads, and move EXPS and stock to suit."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry, Share
from acme_tui.campaign.saved.records import StockMove
from acme_tui.operations.correcting.rewinding import rows_since
from acme_tui.operations.gifts import take_back
from acme_tui.operations.roster.experience import pay
from acme_tui.operations.stock_steps import put_move


def spare_dice(draft: Draft, entry: Entry) -> Random:
    """For dice that a correction needs and nobody threw. The preview gets the same ones."""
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
        if exps:
            pay(draft, draft.state.personas[persona_id], exps)


def _move_stock(draft: Draft, before: StockMove | None, after: StockMove | None) -> None:
    if before and before != after:
        put_move(draft, replace(before, amount=(after.amount if after else 0) - before.amount))


def log_correction(draft: Draft, old: Entry, new: Entry, *, always: bool = False) -> None:
    """Nothing is logged if it reads the same, unless `always`."""
    if new == old and not always:
        return
    _move_exps(draft, old.shares, new.shares)
    _move_stock(draft, old.moved, new.moved)
    said = f"Corrected #{old.id}: {new.text}"
    if new.text == old.text and new.at != old.at:
        said = f"Moved #{old.id} to {draft.state.date(new.at)}"
    draft.log(
        "correction",
        said,
        target=old.id,
        project=old.project,
        activity=old.activity,
        secret=True,
        now=_as_logged(new),
    )


def log_void(draft: Draft, entry: Entry, reason: str = "", *, at: int | None = None) -> Entry:
    """With `at`, the entry also takes that date."""
    _move_exps(draft, entry.shares, ())
    _move_stock(draft, entry.moved, None)
    if entry.kind == "gift":
        take_back(draft, entry)
    return draft.log(
        "void",
        f"Voided #{entry.id}: {entry.text}",
        lines=(reason,) if reason else (),
        target=entry.id,
        project=entry.project,
        activity=entry.activity,
        secret=True,
        now=None if at is None else _as_logged(replace(entry, at=at)),
    )


def void_gifts(draft: Draft, since: Entry) -> None:
    """Those of the project that this roll was for."""
    history = draft.history_back_to(since.id)
    for row in rows_since(draft, since.id):
        if row.kind == "gift" and row.project == since.project and not row.void:
            log_void(draft, history.entry(row))
