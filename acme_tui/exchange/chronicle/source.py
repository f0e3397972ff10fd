"""What one copy of the chronicle is made from."""

from collections.abc import Sequence

from msgspec import Struct

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.reports.objects import PageReport
from acme_tui.campaign.saved.state import State
from acme_tui.rules.words import fold


class Source(Struct, frozen=True, kw_only=True):
    """It holds only what its reader may see, so nothing in this package keeps a secret."""

    state: State
    history: History
    pages: Sequence[PageReport]
    wanted: Filter
    with_secrets: bool
    player: str | None  # whose own copy it is


def anchor(kind: str, name: str) -> str:
    """A link's target, by name: that holds in the next copy, and an id would count secrets."""
    return "-".join([kind, *fold(name).split()])
