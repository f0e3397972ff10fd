"""Exporting history or the roster to a file."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from acme_tui.campaign.past.history import Filter
from acme_tui.service import exports, folders
from acme_tui.service.own_copies import own_copy_paths, write_own_copies
from acme_tui.service.view import View
from acme_tui.ui.background import Latest
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.campaigns import disk_errors_refused
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Lines, lines

_FORMATS = {
    "Markdown chronicle": ("log", "md"),
    "web page chronicle": ("log", "html"),
    "history as CSV": ("log", "csv"),
    "history as JSON": ("log", "json"),
    "roster as Traveller text": ("roster", "txt"),
    "roster as CSV": ("roster", "csv"),
}
_EACH_PLAYER = "each player"
_READERS = {
    "players": "Secrets are left out.",
    "referee": "It holds your secrets.",
    _EACH_PLAYER: "Each holds what only that player may know. Send them one by one.",
}
_EVERYTHING, _AS_FILTERED = "everything", "as the log is filtered"


def _path(app: Referee, values: Values) -> Path:
    what, ending = _FORMATS[values["what"]]
    reader = "" if values["for"] == _EACH_PLAYER else f"-{values['for']}"
    usual = f"{app.campaign.folder.name}-{what}{reader}.{ending}"
    return folders.output_path(values["file"].strip() or usual)


def _named(paths: list[Path]) -> str:
    return f"{paths[0]} and {len(paths) - 1} more like it" if paths[1:] else str(paths[0])


def _preview(app: Referee, values: Values) -> Lines:
    paths = [_path(app, values)]
    if values["for"] == _EACH_PLAYER:
        paths = list(own_copy_paths(app.view.state, paths[0]).values())
    verb = "Replaces" if any(path.exists() for path in paths) else "Writes"
    return lines([f"{verb} {_named(paths)}", _READERS[values["for"]]], "faint")


def _submit(app: Referee, values: Values) -> None:
    (what, ending), path = _FORMATS[values["what"]], _path(app, values)
    wanted = app.log_filter if values["scope"] == _AS_FILTERED else Filter()

    def on_progress(share: float) -> None:
        app.call_from_thread(app.say, f"Exporting: {share:.0%}")

    def text_of(view: View) -> Iterable[str]:
        if what == "log":
            return exports.history_text(view, ending, wanted, on_progress)
        return [exports.roster_text(view, ending)]

    write = _writer(app, values["for"], path, text_of)

    def written() -> str:
        with disk_errors_refused():
            return f"Wrote {_named(write())}"

    app.say("Exporting…")
    Latest(app, app.refused).run(written, partial(app.say, role="good"))


def _writer(
    app: Referee, reader: str, path: Path, text_of: Callable[[View], Iterable[str]]
) -> Callable[[], list[Path]]:
    """Work for another thread, which gives the files that it wrote."""
    campaign = app.campaign
    if reader == _EACH_PLAYER:
        paths = own_copy_paths(app.view.state, path)
        return partial(write_own_copies, campaign.folder, paths, text_of)
    if reader == "players":
        load_view = campaign.view_in_full(for_players=True)
    else:
        load_view = campaign.referees_export()

    def write() -> list[Path]:
        exports.write_text(path, text_of(load_view()))
        return [path]

    return write


def export(app: Referee) -> None:
    filtered = app.log_filter.narrows and app.frame.kind == "log"
    what = "roster as Traveller text" if app.frame.kind == "roster" else ""
    rows = [
        Field("what", "What", what, options=list(_FORMATS)),
        Field("for", "For", options=list(_READERS)),
        Field(
            "scope",
            "Entries",
            _AS_FILTERED if filtered else _EVERYTHING,
            options=(_EVERYTHING, _AS_FILTERED),
        ),
        Field("file", "File", hint="blank: as named below"),
    ]
    app.open(
        Form("Export", rows, partial(_submit, app), verb="export", preview=partial(_preview, app))
    )
