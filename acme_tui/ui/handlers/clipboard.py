"""Copying text to the referee's own clipboard, by OSC 52."""

from collections.abc import Callable

from acme_tui.service import exports, folders
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.campaigns import disk_errors_refused

_SAFE_BYTES = 3_000  # some terminals take no more than 4 KB once it is encoded, and never say so


def copy_text(app: CampaignApp, text: str, on_copied: Callable[[], object]) -> None:
    app.copy_to_clipboard(text)
    if len(text.encode()) <= _SAFE_BYTES or app.campaign.player is not None:
        on_copied()
        return

    def submit(values: Values) -> None:
        path = folders.output_path(values["file"].strip())
        with disk_errors_refused():
            exports.write_text(path, [text])
        app.say(f"Wrote {path}", "good")

    field = Field("file", "File", f"{app.campaign.folder.name}-copy.md")
    note = "It was sent to the clipboard, but many terminals cut or drop a copy this long."
    app.open(Form("Write it to a file too?", [field], submit, verb="write", note=note))
