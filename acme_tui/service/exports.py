"""A view as text for a file or the clipboard, and the text of a file handed in."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.reports.objects import EntryReport
from acme_tui.exchange import exports
from acme_tui.exchange.exports import FORMATS, recap_markdown
from acme_tui.exchange.text_files import read_text
from acme_tui.service.view import View
from acme_tui.store.files import write_whole

__all__ = ["FORMATS", "history_text", "read_text", "recap_markdown", "roster_text", "write_text"]


def history_text(
    view: View, form: str, wanted: Filter, on_progress: Callable[[float], None]
) -> Iterator[str]:
    """Give history in pieces. It filters the view, so no filter can probe for what that lacks."""
    if form == "html":
        return _chronicle(view, wanted, on_progress)
    rows = list(view.history.scan(wanted))[::-1]

    def reports() -> Iterator[EntryReport]:
        for done, row in enumerate(rows):
            if done and done % 1_000 == 0:
                on_progress(done / len(rows))
            yield view.report(row)

    return exports.export(view.state, reports(), form, with_secrets=view.shows_secrets)


def _chronicle(view: View, wanted: Filter, on_progress: Callable[[float], None]) -> Iterator[str]:
    from acme_tui.exchange.chronicle.source import Source
    from acme_tui.exchange.chronicle.writing import chronicle

    source = Source(
        state=view.state,
        history=view.history.in_memory(),
        pages=[view.report_page(page) for page in view.state.pages.values()],
        wanted=replace(wanted, hide_undone=False, hide_marks=False),
        with_secrets=view.shows_secrets,
        player=view.player,
    )
    return chronicle(source, on_progress)


def roster_text(view: View, form: str) -> str:
    from acme_tui.exchange.characters import spreadsheet, traveller

    personas = view.state.listed if view.shows_secrets else view.state.party
    return spreadsheet.write(personas) if form == "csv" else traveller.write(personas)


def write_text(path: Path, pieces: Iterable[str]) -> None:
    write_whole(path, b"".join(map(str.encode, pieces)))
