"""A campaign held open on a screen. It follows other terminals, and the referee can mask it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict, replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.groups import GroupRoll, group_roll, groups_called
from acme_tui.campaign.past.history import History, continues
from acme_tui.campaign.reports.objects import PartialRoll
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.operations.base import Operation
from acme_tui.rules.refusal import Refusal
from acme_tui.service import permissions
from acme_tui.service.actors import Done, RefereeActor
from acme_tui.service.campaign import Campaign
from acme_tui.service.open_save import damage_kept_from
from acme_tui.service.view import View
from acme_tui.store.snapshot import Snapshot

if TYPE_CHECKING:
    from acme_tui.campaign.recap.story import Recap
    from acme_tui.service.restricted import RestrictedActor

MASKED_ENTRIES = 1_000
PLAYERS_FIRST_ENTRIES = 200


class Performed(Done, frozen=True):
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
    """Everything that it hands out comes from its actor, which the mask replaces."""

    def __init__(self, folder: Path, *, masked: bool = False, player: str | None = None) -> None:
        """For a `player`, it is always masked."""
        super().__init__(folder, player)
        self._save.lock_timeout = 2.0  # the screen waits meanwhile
        self._masked_actor: RestrictedActor | None = None  # kept, so that masking again is quick
        self.entries_followed: list[Entry] = []  # what the last poll found, as it may be seen
        self._news: tuple[int, list[str]] = 0, []  # the entry before it, and what it said
        self.mask(masked)

    def view(self) -> View:
        """The view as of the last poll or operation, so that it is what the screen shows."""
        return self._view

    def mask(self, masked: bool) -> None:
        """Set the mask. If the players' view cannot be built, refuse, and leave the view blank."""
        if masked or self.player is not None:
            newest = MASKED_ENTRIES if self.player is None else PLAYERS_FIRST_ENTRIES
            self._actor = self._masked_actor = self._masked_actor or self._restricted(newest)
        else:
            self._actor = RefereeActor(self._save)
        self._look()

    def _look(self) -> None:
        self._viewed = self._save.snapshot
        if self._masked_actor is self._actor:
            from acme_tui.service.players.building import blank_view

            self._view = blank_view(self._save.state)
        self._view = self._actor.look()

    def whole_view_loader(self) -> Callable[[], Callable[[], None]] | None:
        """Work for another thread, which gives what to call back in this one.

        None if not needed.
        """
        from acme_tui.service.players.building import PlayersView

        actor, save = self._masked_actor, self._save
        if actor is None or actor.players_view.is_whole:
            return None
        whole = PlayersView(None, self.player)
        state, history, knowledge = save.state, save.history().detached(), save.knowledge()

        def adopt() -> None:
            actor.players_view = whole
            self._look()

        def load() -> Callable[[], None]:
            with damage_kept_from(self.player):
                whole.update(state, history, knowledge)
            return adopt

        return load

    def poll(self) -> bool:
        """Take up what other terminals have done. True if there is a new view."""
        with damage_kept_from(self.player):
            self._save.poll()
        if self._viewed is self._save.snapshot:
            return False
        since = self._viewed.last_id
        self._look()
        self.entries_followed = self._actor.logged_after(since)
        if self.entries_followed:
            self._note_news(since)
        return True

    def _note_news(self, since: int) -> None:
        self._news = since, [entry.text for entry in self._actor.logged_after(since)]

    @property
    def news_was_taken_back(self) -> bool:
        """Whether what was last done or followed has since been hidden, voided or undone."""
        since, told = self._news
        return [entry.text for entry in self._actor.logged_after(since)][: len(told)] != told

    @property
    def last_actor(self) -> str | None:
        """The player whose action an undo would take back, if it is not the referee's own."""
        top = self._viewed.undo_top
        return self._viewed.entry(self._viewed.entry(top).began or top).by if top else None

    def must_propose(self, operation: Operation[Any, Any]) -> bool:
        """Whether this player may only leave it for the referee."""
        return self._actor.must_propose(operation)

    def bookmark(self) -> Bookmark:
        return Bookmark(self._viewed)

    def perform(
        self,
        operation: Operation[Any, Any],
        *,
        since: Bookmark | None = None,
        unless_stale: bool = False,
    ) -> Performed:
        """Do an operation. With `unless_stale`, refuse if the view is behind the campaign."""

        def guard(draft: Draft) -> None:
            if unless_stale and draft.past is not self._viewed:
                raise Refusal(
                    "Another terminal has just changed the campaign. Look at the log, "
                    "then try again."
                )
            if since:
                since.check(draft)

        before = self._viewed.last_id
        result, done = self._actor.commit(self._admitted(operation), guard)
        try:
            self._look()
            self._note_news(before)
        except Refusal as refusal:  # it was saved all the same
            done = replace(done, warnings=[str(refusal)])
        return Performed(**asdict(done), answer=result if isinstance(result, PartialRoll) else None)

    def view_in_full(self, *, for_players: bool = False) -> Callable[[], View]:
        """The view with all its history, to be called for in another thread."""
        actor = self._masked_actor
        if actor is self._actor and actor.players_view.is_whole:
            return partial(_whole_view, self._view)
        if actor is self._actor or for_players:
            history = self._save.history().detached()
            return partial(self._whole_players_view, self._viewed, history)
        return partial(_whole_view, self._view.detached())

    def _whole_players_view(self, snapshot: Snapshot, history: History) -> View:
        from acme_tui.service.players.building import PlayersView
        from acme_tui.service.players.knowledge import RecordPasts

        with damage_kept_from(self.player):
            knowledge = RecordPasts(snapshot).knowledge(snapshot)
            return PlayersView(None, self.player).update(snapshot.state, history, knowledge)

    def recap(self, session: int, *, with_secrets: bool) -> Callable[[], "Recap"]:
        """A function that tells the recap, for another thread. A player's is always their own."""
        from acme_tui.campaign.recap.story import recap
        from acme_tui.service.recaps import players_recap

        if self.player is None and not (with_secrets and self._view.shows_secrets):
            return partial(players_recap, self._viewed, session)
        if self.player is None:
            return partial(recap, self._view.state, self._view.history.detached(), session)
        in_full = self.view_in_full()

        def own() -> "Recap":
            view = in_full()
            return recap(view.state, view.history, session)

        return own

    def referees_export(self) -> Callable[[], View]:
        """As `view_in_full`, with secrets even under the mask. It is for a file, never a screen."""
        self.require(permissions.MACHINE)
        return partial(_whole_view, RefereeActor(self._save).look().detached())

    def entry_id(self, row: Row) -> int:
        """The number that operations know an entry of the view by."""
        return self._actor.entry_id(row)

    def as_players_see(self, row: Row) -> Entry | None:
        from acme_tui.service.players.entries import shown_of

        if not self._view.shows_secrets:
            return self._view.history.entry(row)
        return shown_of(row, self._view.history, self._save.knowledge())

    def group_roll(self, group: int) -> GroupRoll | None:
        """A group of calls for the referee's screen, or None if that may show nothing of it."""
        from acme_tui.service.players.groups import masked_group

        self.require(permissions.MACHINE)
        history = self._save.history()
        found = group_roll(self._save.state, history, group)
        if found is None or self._view.shows_secrets:
            return found
        return masked_group(found, history, self._save.knowledge())

    def last_group(self) -> int | None:
        """The last to be called of those that the screen may show."""
        return next(filter(self.group_roll, groups_called(self._save.history())), None)

    def _catch_up(self) -> None:
        """Nothing is read here, so that a preview is of what the screen shows."""


def _whole_view(view: View) -> View:
    view.history.load_all()
    return view
