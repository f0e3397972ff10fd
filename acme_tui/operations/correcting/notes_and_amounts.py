"""Correcting a note's text, and the amount of an award or a change of stock."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Entry, Share
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.steps import log_correction
from acme_tui.operations.journal.notes import annotation_text, read_note
from acme_tui.parsing import numbers
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.refusal import blame_field


def correct_note(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    log_correction(draft, entry, replace(entry, text=read_note(amendment.text)))


def correct_annotation(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    text = one_line(read_note(amendment.text), limit=limits.NOTE)
    said = annotation_text(entry.target or 0, text, secret=entry.secret)
    log_correction(draft, entry, replace(entry, text=said, lines=(text,)))


def with_shares(award: Entry, shares: tuple[Share, ...], reason: str) -> Entry:
    personas = tuple(share.persona for share in shares)
    return replace(
        award,
        text=wording.award_text(shares, reason),
        shares=shares,
        reason=reason,
        personas=personas,
    )


def correct_award(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    shares = entry.shares
    if amendment.amount:
        with blame_field("amount"):
            exps = numbers.whole(amendment.amount, "EXPS", -limits.EXPS, limits.EXPS)
        shares = tuple(replace(share, exps=exps) for share in shares)
    reason = one_line(amendment.text, "The reason") or entry.reason
    log_correction(draft, entry, with_shares(entry, shares, reason))


def correct_stock(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    """An amount with no sign is still spent, if it was."""
    move = entry.moved
    assert move
    if amendment.amount:
        with blame_field("amount"):
            amount = numbers.amount(amendment.amount)
        unsigned = amount > 0 and "+" not in amendment.amount
        move = replace(move, amount=-amount if unsigned and move.amount < 0 else amount)
    reason = one_line(amendment.text, "The reason") or entry.reason
    text = wording.stock_text(draft.state, move, entry.owner, reason)
    log_correction(draft, entry, replace(entry, moved=move, reason=reason, text=text))
