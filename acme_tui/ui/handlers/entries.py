"""Acting on the entry selected in the log."""

from functools import partial
from typing import Any

from acme_tui.campaign.past.wholes import as_one
from acme_tui.campaign.past.wording import details
from acme_tui.campaign.saved.entries import Entry
from acme_tui.operations.base import Operation
from acme_tui.operations.journal.marks import Hide, Reveal, Star
from acme_tui.operations.journal.notes import Annotate
from acme_tui.rules.refusal import Refusal
from acme_tui.ui import commands
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.clipboard import copy_text
from acme_tui.ui.handlers.common import is_on, toggle
from acme_tui.ui.handlers.history import log_screen
from acme_tui.ui.referee import Referee


def selected_entry(app: Referee) -> Entry:
    if row := log_screen(app).rows.selected:
        return app.view.history.entry(row)
    raise Refusal("No entry is selected. Press esc to show them all.")


def remark_on(app: Referee, entry: Entry, operation: Operation[Any, Any]) -> None:
    """The cursor stays on the entry, where the remark shows."""
    app.perform(operation)
    log_screen(app).select(entry.id)


def annotate(app: Referee) -> None:
    entry = selected_entry(app)
    entry_id = app.campaign.entry_id(entry)

    def submit(values: Values) -> None:
        remark_on(
            app,
            entry,
            Annotate(entry=entry_id, text=values["text"], secret=is_on(values, "secret")),
        )

    # A note on an uncertain roll tends to say how it went.
    rows = [Field("text", "Note"), toggle("secret", "Secret", entry.uncertain)]
    app.open(Form("Annotate this entry", rows, submit))


def reveal(app: Referee) -> None:
    entry = selected_entry(app)
    remark_on(app, entry, Reveal(entry=app.campaign.entry_id(entry)))


def _copy(app: Referee, entry: Entry, more: list[str], said: str) -> None:
    text = "\n".join([f"{app.view.state.date(entry.at)}  {entry.text}", *more])
    copy_text(app, text, partial(app.say, said, "good"))


def copy_for_players(app: Referee) -> None:
    parts = app.view.history.parts(selected_entry(app))
    seen = list(filter(None, map(app.campaign.as_players_see, parts)))
    if not seen:
        key = app.keymap.key(commands.COPY_WHOLE_ENTRY)
        raise Refusal(f"Players see none of that entry. {key} copies it anyway.")
    shown = as_one(app.view.state, seen)
    _copy(app, shown, details(shown), "Copied, as players may see it.")


def copy_whole(app: Referee) -> None:
    entry = as_one(app.view.state, app.view.history.parts(selected_entry(app)))
    _copy(app, entry, app.view.history.details(entry), "Copied, secrets and all.")


def hide(app: Referee) -> None:
    entry = selected_entry(app)
    remark_on(app, entry, Hide(entry=app.campaign.entry_id(entry)))


def star(app: Referee) -> None:
    entry = selected_entry(app)
    part = next((each for each in app.view.history.parts(entry) if each.starred), entry)
    remark_on(app, entry, Star(entry=app.campaign.entry_id(part), off=part.starred))
