"""The players' recap for the referee's screen, with lines that the referee can drop."""

from contextlib import nullcontext

from msgspec.structs import replace

from acme_tui.campaign.recap.story import Line, Recap, recap
from acme_tui.service.players.knowledge import RecordPasts
from acme_tui.service.players.on_demand import ShownHistory, view_on_demand
from acme_tui.store.snapshot import Snapshot


def players_recap(snapshot: Snapshot, session: int) -> Recap:
    """It shares nothing with the open campaign, so another thread can work it out."""
    pasts = RecordPasts(snapshot)
    view = view_on_demand(snapshot.state, pasts.history, pasts.knowledge(snapshot), nullcontext)
    history = view.history
    assert isinstance(history, ShownHistory)

    def renumbered(line: Line) -> Line:
        return replace(line, entry=line.entry and history.source_id(line.entry))

    told = recap(view.state, history, session)
    parts = {heading: list(map(renumbered, lines)) for heading, lines in told.parts.items()}
    return replace(told, parts=parts)
