"""Correcting a note's text, and the amount of an award or a change of stock."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Entry, Share
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.effects import effects
from acme_tui.operations.correcting.steps import log_correction
from acme_tui.operations.journal.notes import annotation_text, read_note
from acme_tui.operations.stock_steps import equal_share
from acme_tui.parsing import numbers
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.refusal import blame_field


def correct_note(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    text = read_note(amendment.text)
    if message := draft.state.messages.get(entry.id):
        draft.put(replace(message, text=text))
    log_correction(draft, entry, replace(entry, text=text))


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


def _correct_move(draft: Draft, entry: Entry, amount: int, amendment: Amendment) -> None:
    assert entry.moved
    move = replace(entry.moved, amount=amount)
    reason = one_line(amendment.text, "The reason") or entry.reason
    text = wording.stock_text(draft.state, move, entry.owner, entry.label, reason)
    log_correction(draft, entry, replace(entry, moved=move, reason=reason, text=text))


def _amount(entry: Entry, amendment: Amendment) -> int:
    """The corrected amount. One with no sign is still spent, if it was."""
    assert entry.moved
    if not amendment.amount:
        return entry.moved.amount
    with blame_field("amount"):
        amount = numbers.amount(amendment.amount)
    unsigned = amount > 0 and "+" not in amendment.amount
    return -amount if unsigned and entry.moved.amount < 0 else amount


def correct_stock(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    _correct_move(draft, entry, _amount(entry, amendment), amendment)


def correct_giving(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    """The amount is all that left the giver, and is shared out again."""
    received = effects(draft, entry)
    share = equal_share(abs(_amount(entry, amendment)), len(received))
    _correct_move(draft, entry, -share * len(received), amendment)
    for each in received:
        _correct_move(draft, each, share, amendment)
