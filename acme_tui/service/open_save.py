"""A save, with what has been read of its history. Actors share one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.history import History
from acme_tui.operations.base import Operation
from acme_tui.operations.settle import settle
from acme_tui.rules.refusal import Refusal
from acme_tui.store.save import Save

if TYPE_CHECKING:
    from acme_tui.service.players.knowledge import Knowledge, RecordPasts

R = TypeVar("R")

UNREADABLE = "The campaign cannot be read. Ask the referee to run `acme check`."


class OpenSave(Save):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.on_progress: Callable[[float], None] | None = None  # of an action that takes long
        self.loaded_history: History | None = None
        self._record_pasts: RecordPasts | None = None

    def history(self) -> History:
        self.loaded_history = self.loaded_history or History(self.snapshot)
        self.loaded_history.catch_up(self.snapshot)
        return self.loaded_history

    def record_pasts(self) -> "RecordPasts":
        from acme_tui.service.players.knowledge import RecordPasts

        kept = self._record_pasts
        if kept is None or kept.secret_projects != self.state.secret_projects:
            kept = self._record_pasts = RecordPasts(self.snapshot)
        return kept

    def knowledge(self) -> "Knowledge":
        return self.record_pasts().knowledge(self.snapshot)

    def run_and_settle(self, operation: Operation[R, Any], draft: Draft) -> R:
        draft.on_progress = self.on_progress
        result = operation.run(draft)
        settle(draft)
        return result


@contextmanager
def damage_kept_from(player: str | None) -> Iterator[None]:
    try:
        yield
    except Refusal:
        if player is None:
            raise
        raise Refusal(UNREADABLE) from None  # its message may quote the file
