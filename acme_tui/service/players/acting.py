"""Running a player's operation, so that neither its result nor its refusal tells a secret."""

import time
from collections.abc import Callable
from random import Random
from typing import Any, TypeVar, cast

from acme_tui.campaign.draft import Actor, Draft
from acme_tui.campaign.reports.objects import EntryReport, report_entry
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.operations.base import Operation
from acme_tui.rules.refusal import Damaged, Refusal
from acme_tui.service.players.building import PublicPast
from acme_tui.service.players.entries import for_players
from acme_tui.service.players.knowledge import Knowledge
from acme_tui.service.players.limits import check_limits
from acme_tui.service.players.records import players_state

R = TypeVar("R")


def trial_draft(shown: State, player: str | None) -> Draft:
    """Over the players' view alone."""
    return Draft(PublicPast(shown, []), Random(0), actor=Actor(player, known=shown))


def act_as_player(
    run: Callable[[Operation[R, Any], Draft], R],
    operation: Operation[R, Any],
    draft: Draft,
    knowledge: Knowledge,
    own_refusals: list[Refusal],
) -> R:
    """A refusal that the player may read is also put in `own_refusals`."""
    shown = players_state(draft.state, knowledge)
    draft.actor = Actor(knowledge.player, known=shown)
    try:
        check_limits(operation, draft, time.time())
        operation.preview(trial_draft(shown, knowledge.player))
    except Refusal as refusal:
        own_refusals += [] if isinstance(refusal, Damaged) else [refusal]
        raise
    try:
        return run(operation, draft)
    except Refusal:
        try:
            operation.run(trial_draft(shown, knowledge.player))
        except Refusal as refusal:
            own_refusals.append(refusal)
        raise


def as_seen(result: R, draft: Draft, knowledge: Knowledge) -> tuple[R, list[Entry]]:
    entries = [shown for entry in draft.entries if (shown := for_players(entry, knowledge))]
    if isinstance(result, EntryReport):
        return cast(R, report_entry(draft.known, entries[0], for_players=True)), entries
    return result, entries
