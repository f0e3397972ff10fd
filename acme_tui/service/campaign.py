"""An open campaign, for one actor. `open`, `do`, `preview`, `view` and `db` are public."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.history import History
from acme_tui.campaign.reports.objects import PersonaReport, Report
from acme_tui.campaign.saved.entries import Entry
from acme_tui.operations.base import Operation
from acme_tui.operations.settle import settle
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.service.consequences import what_follows
from acme_tui.service.view import View
from acme_tui.store import paths
from acme_tui.store.save import Save

if TYPE_CHECKING:
    from tinydb import TinyDB

    from acme_tui.service.players.building import PlayersView
    from acme_tui.service.players.knowledge import Knowledge, RecordPasts

R = TypeVar("R")
P = TypeVar("P")

NOT_SAVED = "That could not be saved. Try again, or tell the referee."
UNREADABLE = "The campaign cannot be read. Ask the referee to run `acme check`."


class Done(Struct, frozen=True):
    """What an operation did, as its actor may see it."""

    entries: list[Entry]
    warnings: list[str]


class Campaign:
    def __init__(self, folder: Path, player: str | None = None) -> None:
        self.folder, self.player = folder, player
        self.on_progress: Callable[[float], None] | None = None  # of an action that takes long
        self._loaded_history: History | None = None
        self._record_pasts: RecordPasts | None = None
        with self._damage_kept_from_players():
            self._save = Save(folder)

    @classmethod
    def open(cls, path: str | os.PathLike[str], player: str | None = None) -> Self:
        """A campaign's folder, or its name in the saves folder; for the referee, or a player."""
        if player is not None:
            player = required(player, "The player's name", limits.NAME)
        name = path if isinstance(path, str) else str(Path(path).absolute())
        return cls(paths.find_named(name), player)

    def do(self, operation: Operation[R, Any]) -> R:
        """Run an operation, and save it whole. A `Refusal` means that nothing changed."""
        return self.commit(operation)[0]

    def preview(self, operation: Operation[Any, P]) -> P:
        """What can be known of an operation beforehand. Nothing is saved, and no die is rolled."""
        operation = self._admitted(operation)
        self._reload()
        return operation.preview(self._trial_draft())

    def view(self) -> View:
        """What this actor may see, as the campaign stands now."""
        self._reload()
        if self.player is None:
            return self._referees_view().detached()
        return self.players_view()

    def db(self) -> "TinyDB":
        """Every table, and all of history as one, in a read-only TinyDB."""
        from acme_tui.store.queries import read_only_db

        if self.player is not None:
            raise Refusal("Only the referee can query the campaign's tables. Use view().")
        self._reload()
        return read_only_db(self._save.snapshot, self._history())

    def commit(self, operation: Operation[R, Any]) -> tuple[R, Done]:
        """As `do`, and also what was logged."""
        operation = self._admitted(operation)
        if self.player is not None:
            return self._commit_for_player(operation)
        result, draft = self._save.commit(
            partial(self._run_and_settle, operation), history=self._history()
        )
        return _with_warnings(result, draft)

    def dry_run(self, operation: Operation[R, Any]) -> tuple[R, Done]:
        """As `commit`, with nothing saved."""
        if self.player is not None:
            raise Refusal("Only the referee can do that.")
        draft = self._trial_draft()
        return _with_warnings(self._run_and_settle(self._admitted(operation), draft), draft)

    def players_view(self, newest: int | None = None) -> View:
        """With all that players may see of history, or its newest entries."""
        from acme_tui.service.players.building import PlayersView

        return self._updated(PlayersView(newest, self.player))

    def _updated(self, players: "PlayersView") -> View:
        with self._damage_kept_from_players():
            return players.update(self._save.state, self._history(), self._knowledge())

    def _commit_for_player(self, operation: Operation[R, Any]) -> tuple[R, Done]:
        """A refusal is given only in the words that the player's own view would give."""
        from acme_tui.service.players.acting import act_as_player, as_seen

        self._reload()
        with self._damage_kept_from_players():
            self._knowledge()  # so that history is not read under the lock
        own_refusals: list[Refusal] = []

        def act(draft: Draft) -> R:
            knowledge = replace(self._knowledge(), player=self.player)
            return act_as_player(self._run_and_settle, operation, draft, knowledge, own_refusals)

        try:
            result, draft = self._save.commit(act, history=self._loaded_history)
            knowledge = replace(self._knowledge(), player=self.player)
        except Refusal:
            raise (own_refusals or [Refusal(NOT_SAVED)])[0] from None
        result, entries = as_seen(result, draft, knowledge)
        return result, Done(entries, draft.public_warnings)

    def _run_and_settle(self, operation: Operation[R, Any], draft: Draft) -> R:
        draft.on_progress = self.on_progress
        result = operation.run(draft)
        settle(draft)
        return result

    def _admitted(self, operation: Operation[R, P]) -> Operation[R, P]:
        if not isinstance(operation, Operation):
            raise Refusal("That is not an operation. Make one from acme_tui.operations.")
        if self.player is not None:
            from acme_tui.service.permissions import check_allowed

            check_allowed(operation, player=self.player)
        return operation.validated()

    def _trial_draft(self) -> Draft:
        """A draft that is never saved, with dice of its own."""
        if self.player is not None:
            from acme_tui.service.players.acting import trial_draft

            return trial_draft(self.players_view(newest=0).state, self.player)
        return Draft(self._save.snapshot, Random(0), history=self._loaded_history)

    def _reload(self) -> None:
        with self._damage_kept_from_players():
            self._save.reload()

    def _referees_view(self) -> View:
        if self.player is not None:
            raise Refusal("Only the referee can do that.")
        return View(self._save.state, self._history(), shows_secrets=True)

    def _history(self) -> History:
        self._loaded_history = self._loaded_history or History(self._save.snapshot)
        self._loaded_history.catch_up(self._save.snapshot)
        return self._loaded_history

    def _knowledge(self) -> "Knowledge":
        from acme_tui.service.players.knowledge import RecordPasts

        self._record_pasts = self._record_pasts or RecordPasts(self._save.snapshot)
        return self._record_pasts.knowledge(self._save.snapshot)

    @contextmanager
    def _damage_kept_from_players(self) -> Iterator[None]:
        try:
            yield
        except Refusal:
            if self.player is None:
                raise
            raise Refusal(UNREADABLE) from None  # its message may quote the file


def _with_warnings(result: R, draft: Draft) -> tuple[R, Done]:
    warnings = what_follows(draft.past.state, draft.state) + draft.warnings
    done = Done(draft.entries, warnings)
    if warnings and isinstance(result, Report | PersonaReport):
        return cast(R, replace(result, warnings=(*result.warnings, *warnings))), done
    return result, done
