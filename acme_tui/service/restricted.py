"""The one restricted actor: a player, or the referee under the mask.

Its views, previews, results, warnings and refusals all come from the players' view.
"""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from acme_tui.campaign.draft import Actor, Draft, trial_on
from acme_tui.campaign.reports.objects import EntryReport, PersonaReport, report_entry
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import is_player, need_one_spelling
from acme_tui.campaign.today.thresholds import overdrafts
from acme_tui.operations.base import Operation
from acme_tui.rules.refusal import NeedsUnmasking, Refusal
from acme_tui.service import permissions
from acme_tui.service.actors import Done, Guard, done_by
from acme_tui.service.consequences import what_follows
from acme_tui.service.open_save import OpenSave, damage_kept_from
from acme_tui.service.players.building import PlayersView
from acme_tui.service.players.entries import for_players, with_passages_joined
from acme_tui.service.players.knowledge import Knowledge
from acme_tui.service.players.on_demand import view_on_demand
from acme_tui.service.players.records import blank_state, players_state
from acme_tui.service.view import View
from acme_tui.store.damage import Damaged

R = TypeVar("R")
P = TypeVar("P")

NOT_SAVED = "That could not be saved. Try again, or tell the referee."


class _ToBeShown(Exception):
    """Carries a refusal that tells no secret out past the store, whose own might."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class RestrictedActor:
    def __init__(self, save: OpenSave, player: str | None, newest: int | None) -> None:
        """With no `player`, it is the mask. Its view holds the `newest` entries, or all."""
        self._save, self.player = save, player
        self.players_view = PlayersView(newest, player)
        self._shown = blank_state(save.state)

    def require(self, what: str) -> None:
        permissions.require(what, self.player)

    def look(self) -> View:
        save = self._save
        need_one_spelling(save.state, self.player or "")
        with damage_kept_from(self.player):
            view = self.players_view.update(save.state, save.history(), save.knowledge())
        self._shown = view.state
        return view

    def look_on_demand(self) -> View:
        """A view with all of history, of which only what is asked for is built."""
        save, guarding = self._save, partial(damage_kept_from, self.player)
        need_one_spelling(save.state, self.player or "")
        with guarding():
            knowledge = self._knowledge()
            return view_on_demand(save.state, save.record_pasts().history, knowledge, guarding)

    def preview(self, operation: Operation[Any, P]) -> P:
        if self.player is None or self.must_propose(operation):
            return operation.preview(self._trial_draft(self._shown))
        return self._tried_on_view(operation, self._shown)

    def commit(self, operation: Operation[R, Any], guard: Guard) -> tuple[R, Done]:
        with damage_kept_from(self.player):
            self._knowledge()  # so that history is not read under the lock

        def act(draft: Draft) -> R:
            _shown_if_refused(lambda: guard(draft))
            return self._run(operation, draft)

        try:
            result, draft = self._save.commit(act, history=self._save.loaded_history)
        except _ToBeShown as carried:
            raise carried.refusal from None
        except Refusal:
            if self.player is None:  # the referee must hear of a full disk or a damaged file
                raise
            raise Refusal(NOT_SAVED) from None
        try:
            return self._as_seen(result, draft)
        except Damaged as damage:  # it was saved all the same
            return result, done_by(draft, [], [str(damage)])

    def rehearse(self, operation: Operation[R, Any]) -> tuple[R, Done]:
        self.require(permissions.REHEARSAL)
        draft = Draft(self._save.snapshot, Random(0), history=self._save.loaded_history)
        try:
            result = self._run(operation, draft)
        except _ToBeShown as carried:
            raise carried.refusal from None
        return result, done_by(draft, self._seen(draft.entries), [])

    def _seen(self, entries: list[Entry]) -> list[Entry]:
        knowledge = self._knowledge()
        return with_passages_joined(for_players(entry, knowledge) for entry in entries)

    def logged_after(self, entry_id: int) -> list[Entry]:
        return self.players_view.logged_after(entry_id)

    def entry_id(self, row: Row) -> int:
        return self.players_view.source_ids[row.id - 1]

    def _knowledge(self) -> Knowledge:
        return replace(self._save.knowledge(), player=self.player)

    def _trial_draft(self, shown: State) -> Draft:
        """Over the players' view alone."""
        return trial_on(shown, Actor(self.player, known=shown))

    def _is_theirs(self, operation: Operation[Any, Any], shown: State) -> bool:
        what = type(operation).__name__
        if not permissions.may(what, self.player):
            return False
        is_anyones = not permissions.needs_ownership(what)
        return is_anyones or is_player(operation.owner(self._trial_draft(shown)), self.player)

    def must_propose(self, operation: Operation[Any, Any]) -> bool:
        if self.player is None or not permissions.may_propose(type(operation).__name__):
            return False
        return not self._is_theirs(operation, self._shown)

    def _tried_on_view(self, operation: Operation[Any, P], shown: State) -> P:
        """A player does only what their view says can be done, so that success tells no secret."""
        from acme_tui.service.players.limits import check_means

        if not self._is_theirs(operation, shown):
            raise permissions.not_theirs(type(operation).__name__)
        trial = self._trial_draft(shown)
        preview = operation.preview(trial)
        check_means(shown, trial.state)
        return preview

    def _check_player(self, operation: Operation[Any, P], draft: Draft) -> P:
        from acme_tui.service.players.limits import check_limits

        need_one_spelling(draft.known, self.player or "")
        check_limits(operation, draft, time.time())
        return self._tried_on_view(operation, draft.known)

    def _run(self, operation: Operation[R, Any], draft: Draft) -> R:
        """A refusal is shown only in the words that the view alone would give."""
        shown = players_state(draft.state, self._knowledge())
        draft.actor = Actor(self.player, known=shown)
        on_view = None
        if self.player is not None:
            on_view = _shown_if_refused(lambda: self._check_player(operation, draft))
        try:
            result = self._save.run_and_settle(operation, draft)
        except Refusal as refusal:
            if isinstance(refusal, Damaged) or operation.refuses_openly:
                raise
            _shown_if_refused(lambda: operation.run(self._trial_draft(shown)))
            raise NeedsUnmasking from None
        if on_view is not None and operation.answers_from_view:
            return cast(R, on_view)
        return result

    def _as_seen(self, result: R, draft: Draft) -> tuple[R, Done]:
        with damage_kept_from(self.player):
            after = players_state(draft.state, self._knowledge())
        entries = self._seen(draft.entries)
        if entries and isinstance(result, EntryReport):
            result = cast(R, report_entry(draft.known, entries[0], for_players=True))
        if isinstance(result, PersonaReport):  # its id would count the entries before it
            result = cast(R, replace(result, id=[*after.personas].index(result.id) + 1))
        warnings = what_follows(draft.known, after)
        if after.now > draft.known.now:  # the passage's own warnings count secret changes too
            warnings += [f"{said}." for said in overdrafts(draft.known, after).values()]
        warnings += draft.public_warnings
        return result, done_by(draft, entries, warnings)


def _shown_if_refused(action: Callable[[], R]) -> R:
    try:
        return action()
    except Damaged:
        raise
    except Refusal as refusal:
        raise _ToBeShown(refusal) from None
