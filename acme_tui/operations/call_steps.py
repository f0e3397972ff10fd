"""Finding a call, and clearing those that are done with."""

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.records import Call
from acme_tui.campaign.today.calls import is_stale, waiting
from acme_tui.parsing.numbers import whole
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted


def open_call(draft: Draft, number: int | str) -> Call:
    """A player can name only their own."""
    number = whole(str(number).lstrip("#"), "The call's number", 0, 999_999_999)
    player = draft.actor.player
    if any(call.number == number for call in waiting(draft.known, player)):
        for call in waiting(draft.state):
            if call.number == number:
                return call
    whose = "" if player is None else " for you"
    raise Refusal(f"Call {number} is not waiting{whose}. It may have been answered or withdrawn.")


def drop_stale_calls(draft: Draft) -> None:
    stale = [call for call in draft.state.calls.values() if is_stale(draft.state, call)]
    for call in stale:
        draft.remove(call)
    if stale:
        draft.log("call", f"{counted(len(stale), 'call')} lapsed")
