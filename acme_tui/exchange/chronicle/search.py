"""What the chronicle's search looks through: the texts of the app's own searches, folded."""

from collections.abc import Sequence

from acme_tui.campaign.past.history import searchable
from acme_tui.campaign.reports.objects import PageReport
from acme_tui.exchange.chronicle.log import Log
from acme_tui.exchange.chronicle.source import anchor
from acme_tui.rules.words import PLAIN_LETTERS, fold


def search_index(log: Log, pages: Sequence[PageReport]) -> dict[str, object]:
    """What the chronicle's scripts search. The entries are newest first."""
    return {
        "plain": PLAIN_LETTERS,
        "pages": [(anchor("page", page.title), fold(page.searchable)) for page in pages],
        "entries": [
            (line.entry.id, fold(searchable(line.entry))) for line in reversed(log.values())
        ],
    }
