"""Exporting history or the roster to a file."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from acme_tui.campaign.history import Filter
from acme_tui.campaign.secrets import players_state
from acme_tui.exchange import exports
from acme_tui.exchange.characters import spreadsheet, traveller
from acme_tui.rules.refusal import Refusal
from acme_tui.store import paths
from acme_tui.store.files import write_whole
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.background import Latest
from acme_tui.ui.dialogs.form import Field, Form, Values
from acme_tui.ui.render.text import Lines, lines

_FORMATS = {
    "Markdown chronicle": ("log", "md"),
    "history as CSV": ("log", "csv"),
    "history as JSON": ("log", "json"),
    "roster as Traveller text": ("roster", "txt"),
    "roster as CSV": ("roster", "csv"),
}
_READERS = ("players", "referee")
_SCOPES = ("everything", "as the log is filtered")


def export(app: RefereeApp) -> None:
    def path(values: Values) -> Path:
        what, ending = _FORMATS[values["what"]]
        return paths.output_path(
            values["file"].strip()
            or f"{app.table.save.folder.name}-{what}-{values['for']}.{ending}"
        )

    def preview(values: Values) -> Lines:
        secrets = (
            "Secrets are left out." if values["for"] == "players" else "It holds your secrets."
        )
        return lines(
            [f"{'Replaces' if path(values).exists() else 'Writes'} {path(values)}", secrets],
            "faint",
        )

    def submit(values: Values) -> None:
        (what, ending), players, target = (
            _FORMATS[values["what"]],
            values["for"] == "players",
            path(values),
        )
        state, history = app.table.state, app.table.history.detached()
        wanted = app.log_filter if values["scope"] == _SCOPES[1] else Filter()

        def on_progress(done: int, total: int) -> None:
            if done:
                app.call_from_thread(app.say, f"Exporting: {done:,} of {total:,} entries")

        def pieces() -> Iterable[str]:
            if what == "log":
                return exports.export(
                    state, history, ending, wanted, players=players, on_progress=on_progress
                )
            listed = players_state(state).party if players else state.personas.values()
            return [(spreadsheet if ending == "csv" else traveller).write(listed)]

        def write() -> None:
            try:
                write_whole(target, "".join(pieces()).encode())
            except OSError as error:
                raise Refusal(
                    f"{target} was not written: {error.strerror}. Pick another place."
                ) from None

        app.say("Exporting…")
        Latest(app, app.refused).run(write, lambda _: app.say(f"Wrote {target}", "good"))

    filtered = replace(app.log_filter, hide_undone=False) != Filter() and app.frame.kind == "log"
    rows = [
        Field(
            "what",
            "What",
            "roster as Traveller text" if app.frame.kind == "roster" else "",
            options=list(_FORMATS),
        ),
        Field("for", "For", options=_READERS),
        Field("scope", "Entries", _SCOPES[filtered], options=_SCOPES),
        Field("file", "File", hint="blank: as named below"),
    ]
    app.open(Form("Export", rows, submit, verb="export", preview=preview))
