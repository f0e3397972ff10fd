"""An open campaign, for one actor. `open`, `do`, `preview`, `view` and `db` are public."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from msgspec.structs import replace

from acme_tui.campaign.reports.objects import PersonaReport, Report
from acme_tui.campaign.saved.state import State
from acme_tui.operations.base import Operation
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.service import permissions
from acme_tui.service.actors import Acting, Done, RefereeActor
from acme_tui.service.open_save import OpenSave, damage_kept_from
from acme_tui.service.view import News, View
from acme_tui.store import paths

if TYPE_CHECKING:
    from tinydb import TinyDB

    from acme_tui.service.restricted import RestrictedActor

R = TypeVar("R")
P = TypeVar("P")


class Campaign:
    def __init__(self, folder: Path, player: str | None = None) -> None:
        self.folder, self.player = folder, player
        with damage_kept_from(player):
            self._save = OpenSave(folder)
        self._actor: Acting = RefereeActor(self._save)
        if player is not None:
            self._actor = self._restricted(newest=0)  # previews need no entries

    @classmethod
    def open(cls, path: str | os.PathLike[str], player: str | None = None) -> Self:
        """A campaign's folder, or its name in the saves folder; for the referee, or a player."""
        if not isinstance(player, str | None):
            raise Refusal(f"The player's name must be text, not {type(player).__name__}.")
        if player is not None:
            player = required(player, "The player's name", limits.NAME)
        return cls(paths.find_given(path), player)

    def do(self, operation: Operation[R, Any]) -> R:
        """Run an operation, and save it whole. A `Refusal` means that nothing changed."""
        return self.commit(operation)[0]

    def preview(self, operation: Operation[Any, P]) -> P:
        """What can be known of an operation beforehand. Nothing is saved, and no die is rolled."""
        operation = self._admitted(operation, to_preview=True)
        self._catch_up()
        return self._actor.preview(operation)

    def view(self) -> View:
        """What this actor may see, as the campaign stands now."""
        self._reload()
        if self.player is None:
            return self._actor.look().detached()
        return self.players_view()

    def db(self) -> "TinyDB":
        """Every table, and all of history as one, in a read-only TinyDB."""
        from acme_tui.store.queries import read_only_db

        self.require(permissions.SECRETS)
        self._reload()
        return read_only_db(self._save.snapshot, self._save.history())

    def require(self, what: str) -> None:
        """Refuse an operation, by name, or anything else that this actor may not do."""
        self._actor.require(what)

    def show_progress_with(self, on_progress: Callable[[float], None]) -> None:
        self._save.on_progress = on_progress

    def commit(self, operation: Operation[R, Any]) -> tuple[R, Done]:
        """As `do`, and also what was logged."""
        operation = self._admitted(operation)
        return _with_warnings(*self._actor.commit(operation, lambda draft: None))

    def dry_run(self, operation: Operation[R, Any]) -> tuple[R, Done]:
        """As `commit`, with nothing saved. It is true only of what leaves no die to the tracker."""
        operation = self._admitted(operation)
        self._catch_up()
        return _with_warnings(*self._actor.rehearse(operation))

    def players_view(self, newest: int | None = None) -> View:
        """The view of all players, with all that they may see of history or its newest entries."""
        return self._restricted(newest).look()

    def view_for_command(self, *, for_players: bool) -> View:
        """As `view`, but a players' history is built only as it is read."""
        if self.player is None and not for_players:
            return self.view()
        self._reload()
        return self._restricted(newest=0).look_on_demand()

    def state_seen_by(self, player: str) -> State:
        """Show the referee that player's records, as the campaign was last read."""
        from acme_tui.service.players.records import players_state

        self.require(permissions.SECRETS)
        return players_state(self._save.state, replace(self._save.knowledge(), player=player))

    def news(self) -> News:
        """What has happened since this player last looked. A first look or a referee has none."""
        from acme_tui.service.players.news import news_since
        from acme_tui.store.looks import last_look

        save = self._save
        with damage_kept_from(self.player):
            look = None if self.player is None else last_look(save.snapshot, self.player)
            if look is None:
                return News()
            knowledge = replace(save.knowledge(), player=self.player)
            return news_since(look, save.history(), save.record_pasts().history, knowledge)

    def note_look(self) -> None:
        """Note that this player has seen the campaign as it was last read."""
        from acme_tui.store.looks import note_look

        if self.player is not None:
            note_look(self._save.snapshot, self.player)

    def _restricted(self, newest: int | None) -> "RestrictedActor":
        """Its modules are imported on first use, to keep them out of the referee's start."""
        from acme_tui.service.restricted import RestrictedActor

        return RestrictedActor(self._save, self.player, newest)

    def _admitted(self, operation: Operation[R, P], *, to_preview: bool = False) -> Operation[R, P]:
        if not isinstance(operation, Operation):
            raise Refusal("That is not an operation. Make one from acme_tui.operations.")
        what = type(operation).__name__
        if not (to_preview and self.player is not None and permissions.may_propose(what)):
            self.require(what)
        return operation.validated()

    def _reload(self) -> None:
        with damage_kept_from(self.player):
            self._save.reload()

    def _catch_up(self) -> None:
        self._reload()
        self._actor.look()


def _with_warnings(result: R, done: Done) -> tuple[R, Done]:
    if done.warnings and isinstance(result, Report | PersonaReport):
        return cast(R, replace(result, warnings=(*result.warnings, *done.warnings))), done
    return result, done
