"""Exporting history or the roster to a file."""

from functools import partial
from pathlib import Path

from acme_tui.campaign.past.history import Filter
from acme_tui.service import exports, folders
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


_READERS = ("players", "referee")


_EVERYTHING, _AS_FILTERED = "everything", "as the log is filtered"


def _path(app: Referee, values: Values) -> Path:
    what, ending = _FORMATS[values["what"]]
    usual = f"{app.campaign.folder.name}-{what}-{values['for']}.{ending}"
    return folders.output_path(values["file"].strip() or usual)


def _preview(app: Referee, values: Values) -> Lines:
    path = _path(app, values)
    secrets = "Secrets are left out." if values["for"] == "players" else "It holds your secrets."
    return lines([f"{'Replaces' if path.exists() else 'Writes'} {path}", secrets], "faint")


def _submit(app: Referee, values: Values) -> None:
    (what, ending), path = _FORMATS[values["what"]], _path(app, values)
    wanted = app.log_filter if values["scope"] == _AS_FILTERED else Filter()
    if values["for"] == "players":
        load_view = app.campaign.view_in_full(for_players=True)
    else:
        load_view = app.campaign.referees_export()

    def on_progress(share: float) -> None:
        app.call_from_thread(app.say, f"Exporting: {share:.0%}")

    def write() -> str:
        with disk_errors_refused():
            if what == "log":
                exports.write_text(
                    path, exports.history_text(load_view(), ending, wanted, on_progress)
                )
            else:
                exports.write_text(path, [exports.roster_text(load_view(), ending)])
        return f"Wrote {path}"

    app.say("Exporting…")
    Latest(app, app.refused).run(write, partial(app.say, role="good"))


def export(app: Referee) -> None:
    filtered = app.log_filter.narrows and app.frame.kind == "log"
    what = "roster as Traveller text" if app.frame.kind == "roster" else ""
    rows = [
        Field("what", "What", what, options=list(_FORMATS)),
        Field("for", "For", options=_READERS),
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
