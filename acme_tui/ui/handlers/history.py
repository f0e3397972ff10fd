"""Finding things in the log, and acting on an entry."""

from collections.abc import Callable

from msgspec.structs import replace

from acme_tui.campaign.actions import journal
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import KINDS, OUTCOMES, Entry, Row
from acme_tui.campaign.filters import read_filter, show_filter
from acme_tui.campaign.history import Filter
from acme_tui.campaign.secrets import for_players
from acme_tui.campaign.wording import details
from acme_tui.operations.task_input import campaign_skills
from acme_tui.parsing import times
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.dialogs.form import Field, Form, Values
from acme_tui.ui.handlers.common import names, selected_persona, selected_project, toggle
from acme_tui.ui.render.text import Lines, lines
from acme_tui.ui.screens.log import LogScreen
from acme_tui.ui.widgets.fields import one_of

_ANY = "any"


def _log(app: RefereeApp) -> LogScreen:
    log = app.go_to("log")
    assert isinstance(log, LogScreen)
    return log


def _selected(app: RefereeApp) -> Row:
    if row := _log(app).rows.selected:
        return app.table.source(row)
    raise Refusal("No entry is selected. Press esc to show them all.")


def search(app: RefereeApp) -> None:
    app.opening(_log(app).start_search())


def of_persona(app: RefereeApp) -> None:
    wanted = Filter(persona=selected_persona(app).id)
    _log(app).narrow(wanted)


def of_project(app: RefereeApp) -> None:
    wanted = Filter(project=selected_project(app).id)
    _log(app).narrow(wanted)


def toggle_undone(app: RefereeApp) -> None:
    _log(app).narrow(replace(app.log_filter, hide_undone=not app.log_filter.hide_undone))


def filter_log(app: RefereeApp) -> None:
    state = app.table.shown
    now, example = show_filter(state, app.log_filter), times.EXAMPLES[state.settings.calendar]

    def named(name: str, choices: list[str]) -> Field:
        return Field(
            name, name.title(), now.get(name, ""), _ANY, complete=one_of(choices), whole=True
        )

    def read(values: Values) -> Filter:
        typed = {
            name: "" if name in ("kind", "outcome") and text == _ANY else text
            for name, text in values.items()
        }
        return replace(read_filter(state, typed), hide_undone=values["hide"] == "yes")

    def preview(values: Values) -> Lines:
        return lines(
            [
                counted(
                    len(app.table.shown_history.find(read(values))),
                    "entry matches.",
                    "entries match.",
                )
            ],
            "faint",
        )

    rows: list[Field | list[Field]] = [
        [
            named("persona", names(app)),
            named("project", [project.name for project in state.projects.values()]),
        ],
        [
            named("skill", campaign_skills(state)),
            Field("search", "Words", now.get("search", ""), _ANY),
        ],
        [
            Field("kind", "Kind", now.get("kind", _ANY), options=(_ANY, *KINDS)),
            Field("outcome", "Outcome", now.get("outcome", _ANY), options=(_ANY, *OUTCOMES)),
        ],
        [
            Field("since", "From", now.get("since", ""), f"e.g. {example}"),
            Field("until", "Until", now.get("until", ""), _ANY),
        ],
        [
            Field("session", "Session", now.get("session", ""), _ANY),
            toggle("hide", "Hide undone", app.log_filter.hide_undone),
        ],
    ]
    app.open(
        Form(
            "Filter the log",
            rows,
            lambda values: _log(app).narrow(read(values)),
            verb="filter",
            preview=preview,
        )
    )


def go_to_date(app: RefereeApp) -> None:
    calendar = app.table.shown.settings.calendar

    def submit(values: Values) -> None:
        until, log, history = (
            times.end_of(values["date"], calendar),
            _log(app),
            app.table.shown_history,
        )
        while history.rows[-1].at > until and history.load_older():
            pass
        log.redraw()
        log.rows.move_to(
            next(
                (at for at, row in enumerate(log.rows.items) if row.at <= until),
                len(log.rows.items),
            )
        )

    app.open(
        Form(
            "Go to a date",
            [Field("date", "Date", hint=f"e.g. {times.EXAMPLES[calendar]}")],
            submit,
            verb="go",
        )
    )


def _remark(app: RefereeApp, row: Row, action: Callable[[Draft], Entry]) -> None:
    """The cursor stays on the entry, where the remark shows."""
    app.commit(action)
    if not app.table.masked:
        _log(app).select(row.id)


def annotate(app: RefereeApp) -> None:
    row = _selected(app)

    def submit(values: Values) -> None:
        _remark(
            app,
            row,
            lambda draft: journal.annotate(
                draft, row.id, values["text"], secret=values["secret"] == "yes"
            ),
        )

    # A note on an uncertain roll tends to say how it went.
    uncertain = any(roll.result.told for roll in app.table.history.entry(row).rolls)
    app.open(
        Form(
            "Annotate this entry",
            [Field("text", "Note"), toggle("secret", "Secret", uncertain)],
            submit,
        )
    )


def reveal(app: RefereeApp) -> None:
    row = _selected(app)
    if app.table.history.revealed(row):
        raise Refusal("That entry is already revealed.")
    _remark(app, row, lambda draft: journal.reveal(draft, row.id))


def _copy(app: RefereeApp, at: int, texts: list[str], said: str) -> None:
    app.copy_to_clipboard("\n".join([f"{app.table.state.date(at)}  {texts[0]}", *texts[1:]]))
    app.say(said, "good")


def copy_entry(app: RefereeApp) -> None:
    row, history = _selected(app), app.table.history
    shown = for_players(history.entry(row), revealed=history.revealed(row))
    if shown is None:
        raise Refusal(
            "Players see none of that entry. "
            f"{app.keymap.key('history.copy_whole_entry')} copies it anyway."
        )
    _copy(app, row.at, [shown.text, *details(shown)], "Copied, as players may see it.")


def copy_whole_entry(app: RefereeApp) -> None:
    row = _selected(app)
    _copy(app, row.at, [row.text, *app.table.history.details(row)], "Copied, secrets and all.")
