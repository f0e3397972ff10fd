"""A campaign held open on the referee's screen: it follows other terminals, and can be masked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from acme_tui.campaign.draft import REFEREE, Actor, Draft
from acme_tui.campaign.past.history import History, continues
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.operations.base import Operation
from acme_tui.operations.rolls.answers import PartialRoll
from acme_tui.rules.refusal import Damaged, NeedsUnmasking, Refusal
from acme_tui.service.campaign import Campaign, Done
from acme_tui.service.consequences import what_follows
from acme_tui.service.view import View
from acme_tui.store.snapshot import Snapshot

if TYPE_CHECKING:
    from acme_tui.service.players.building import PlayersView

R = TypeVar("R")
P = TypeVar("P")
MASKED_ENTRIES = 1_000
PLAYERS_FIRST_ENTRIES = 200


class Performed(Done, frozen=True):
    last_kind: Kind | None  # None if nothing changed
    new_record: int | None  # the id of the record that it made
    answer: PartialRoll | None = None  # to a call, as its player may see it


class Bookmark:
    """A moment in a campaign, kept to tell whether it has since been restored to another past."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._entry = snapshot.entry(snapshot.last_id)

    def check(self, draft: Draft) -> None:
        if not continues(draft.past, self._entry):
            raise Refusal(
                "The campaign was restored while this was open, so it is stale. Close it "
                "and start again."
            )


class LiveCampaign(Campaign):
    """While it is masked, everything that it hands out comes from the players' view.

    That view's modules are imported on first use, to keep them out of the app's first frame.
    """

    def __init__(self, folder: Path, *, masked: bool = False, player: str | None = None) -> None:
        """For a `player`, it is always masked."""
        super().__init__(folder, player)
        self._save.lock_timeout = 2.0  # the screen waits meanwhile
        self._players: PlayersView | None = None
        self.entries_followed: list[Entry] = []  # what the last poll found, as it may be seen
        self.mask(masked)

    def view(self) -> View:
        """As of the last poll or operation, so that it is what the screen shows."""
        return self._view

    def mask(self, masked: bool) -> None:
        """If the players' view cannot be built, this refuses, and leaves the view blank."""
        self._masked, self._viewed = masked or self.player is not None, self._save.snapshot
        if not self._masked:
            self._view = self._referees_view()
            return
        from acme_tui.service.players import building

        self._view = building.blank_view(self._save.state)
        newest = MASKED_ENTRIES if self.player is None else PLAYERS_FIRST_ENTRIES
        self._players = self._players or building.PlayersView(newest, self.player)
        self._view = self._updated(self._players)

    def whole_view_loader(self) -> Callable[[], Callable[[], None]] | None:
        """Work for another thread, which gives what to call back in this one.

        None if not needed.
        """
        from acme_tui.service.players.building import PlayersView

        if self._players is None or self._players.is_whole:
            return None
        whole = PlayersView(None, self.player)
        state, history, knowledge = self._save.state, self._history().detached(), self._knowledge()

        def adopt() -> None:
            self._players = whole
            self.mask(self._masked)

        def load() -> Callable[[], None]:
            with self._damage_kept_from_players():
                whole.update(state, history, knowledge)
            return adopt

        return load

    @property
    def is_behind(self) -> bool:
        return self._save.is_behind

    def poll(self) -> bool:
        """Take up what other terminals have done. True if there is a new view."""
        with self._damage_kept_from_players():
            self._save.poll()
        if self._viewed is self._save.snapshot:
            return False
        since, now = self._viewed.last_id, self._save.snapshot
        self.mask(self._masked)
        newer = [
            now.entry(each) for each in range(max(since, now.last_id - 20) + 1, now.last_id + 1)
        ]
        self.entries_followed = self._public(newer) if self._masked else newer
        return True

    @property
    def last_actor(self) -> str | None:
        """The player whose action an undo would take back, if it is not the referee's own."""
        top = self._viewed.undo_top
        return self._viewed.entry(top).by if top else None

    def bookmark(self) -> Bookmark:
        return Bookmark(self._viewed)

    def perform(
        self,
        operation: Operation[Any, Any],
        *,
        since: Bookmark | None = None,
        unless_stale: bool = False,
    ) -> Performed:
        """With `unless_stale`, it is refused if the campaign has moved on from the view."""
        operation, before = self._admitted(operation), self._view.state
        if self.player is not None:
            report, done = self.commit(operation)
            self.mask(True)
            answer = report if isinstance(report, PartialRoll) else None
            return Performed(done.entries, done.warnings, "note", None, answer)

        def run(draft: Draft) -> None:
            if unless_stale and draft.past is not self._viewed:
                raise Refusal(
                    "Another terminal has just changed the campaign. Look at the log, "
                    "then try again."
                )
            if since:
                since.check(draft)
            self._run(operation, draft)

        _, draft = self._save.commit(run, actor=self._actor, history=self._loaded_history)
        warnings = draft.public_warnings if self._masked else draft.warnings
        try:
            self.mask(self._masked)
        except Refusal as refusal:  # it was saved all the same
            return self._performed(draft, [str(refusal)])
        return self._performed(draft, what_follows(before, self._view.state) + warnings)

    def rehearse(self, operation: Operation[Any, Any]) -> Performed:
        """As `perform`, with nothing saved. Only for what leaves no die to the tracker."""
        draft = Draft(self._viewed, Random(0), actor=self._actor, history=self._loaded_history)
        self._run(self._admitted(operation), draft)
        return self._performed(draft, [])

    def view_in_full(self, *, for_players: bool = False) -> Callable[[], View]:
        """The view with all its history, to be called for in another thread."""
        if self._masked and self._players and self._players.is_whole:
            return partial(_whole_view, self._view)
        if self._masked or for_players:
            history = self._history().detached()
            return partial(self._whole_players_view, self._viewed, history)
        return partial(_whole_view, self._view.detached())

    def _whole_players_view(self, snapshot: Snapshot, history: History) -> View:
        from acme_tui.service.players.building import PlayersView
        from acme_tui.service.players.knowledge import RecordPasts

        with self._damage_kept_from_players():
            knowledge = RecordPasts(snapshot).knowledge(snapshot)
            return PlayersView(None, self.player).update(snapshot.state, history, knowledge)

    def referees_export(self) -> Callable[[], View]:
        """As `view_in_full`, with secrets even under the mask. It is for a file, never a screen."""
        return partial(_whole_view, self._referees_view().detached())

    def entry_id(self, row: Row) -> int:
        """The number that operations know an entry of the view by."""
        return self._players.source_ids[row.id - 1] if self._masked and self._players else row.id

    def as_players_see(self, row: Row) -> Entry | None:
        from acme_tui.service.players.building import shown_of

        if self._masked:
            return self._view.history.entry(row)
        return shown_of(row, self._view.history, self._knowledge())

    @property
    def _actor(self) -> Actor:
        return Actor(known=self._view.state) if self._masked else REFEREE

    def _reload(self) -> None:
        """Only `poll` does, so that a preview is of what the screen shows."""

    def _admitted(self, operation: Operation[R, P]) -> Operation[R, P]:
        if self._masked:
            from acme_tui.service.permissions import check_allowed

            check_allowed(operation, player=self.player)
        return operation.validated()

    def _trial_draft(self) -> Draft:
        if self._masked:
            from acme_tui.service.players.acting import trial_draft

            return trial_draft(self._view.state, self.player)
        return Draft(self._viewed, Random(0), history=self._loaded_history)

    def _run(self, operation: Operation[Any, Any], draft: Draft) -> None:
        """Under the mask, a refusal is shown only in the words that the view alone would give."""
        try:
            self._run_and_settle(operation, draft)
        except Refusal as refusal:
            from acme_tui.service.permissions import MASKED_WITH_OWN_REFUSALS

            sayable = isinstance(refusal, Damaged) or type(operation) in MASKED_WITH_OWN_REFUSALS
            if sayable or not self._masked:
                raise
            operation.run(self._trial_draft())
            raise NeedsUnmasking from None

    def _performed(self, draft: Draft, warnings: list[str]) -> Performed:
        entries = draft.entries
        made = [each.id for entry in entries for each in entry.changes if each.old is None]
        if self._masked:
            entries = self._public(entries)
        return Performed(
            entries,
            warnings,
            last_kind=draft.entries[-1].kind if draft.entries else None,
            new_record=made[0] if made else None,
        )

    def _public(self, entries: list[Entry]) -> list[Entry]:
        from acme_tui.service.players.entries import for_players

        try:
            knowledge = replace(self._knowledge(), player=self.player)
        except Refusal:
            return []
        return [shown for entry in entries if (shown := for_players(entry, knowledge))]


def _whole_view(view: View) -> View:
    view.history.load_all()
    return view
