"""Notes, sessions, undo and the house rules."""

from functools import cache

from acme_tui.campaign import summaries
from acme_tui.campaign.actions import journal
from acme_tui.campaign.actions import undo as undoing
from acme_tui.campaign.secrets import players_history, players_state
from acme_tui.exchange.exports import recap_markdown
from acme_tui.parsing import settings
from acme_tui.rules.house import HOUSE_RULES
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.background import Latest
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.form import Field, Form, Values
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.common import screen, toggle
from acme_tui.ui.render.log import recap_lines
from acme_tui.ui.render.text import Lines, line, lines


def undo(app: RefereeApp) -> None:
    app.commit(undoing.undo, unless_stale=True)


def redo(app: RefereeApp) -> None:
    app.commit(undoing.redo, unless_stale=True)


def note(app: RefereeApp) -> None:
    """On the board it joins the selected project's story; on the roster it can join the persona's
    history.
    """
    persona, project = screen(app).persona, screen(app).project
    subject = project or persona

    def submit(values: Values) -> None:
        secret, linked = values["secret"] == "yes", values.get("linked") == "yes"
        who, what = (persona, project) if linked else (None, None)
        app.commit(
            lambda draft: journal.note(
                draft, values["text"], secret=secret, persona=who, project=what
            )
        )

    link = [toggle("linked", f"About {subject.name[:24]}", bool(project))] if subject else []
    rows: list[Field | list[Field]] = [Field("text", "Note"), [toggle("secret", "Secret"), *link]]
    app.open(Form("Make a note", rows, submit))


def session(app: RefereeApp) -> None:
    ending = app.table.state.clock.in_session
    app.commit(journal.end_session if ending else journal.start_session)
    if ending:
        recap(app)


def recap(app: RefereeApp) -> None:
    state, history, whole = app.table.shown, app.table.whole_history(), app.table.history.detached()
    number = state.clock.session
    if not number:
        raise Refusal(
            "There has been no session yet. "
            f"Press {app.keymap.key('journal.session')} to start one."
        )
    loaded = cache(history)

    def turn(by: int) -> None:
        nonlocal number
        number = min(max(number + by, 1), state.clock.session)
        reader.turn_to(0)

    def copy() -> None:
        def text() -> str:
            return recap_markdown(
                summaries.recap(players_state(state), players_history(whole), number)
            )

        def copied(markdown: str) -> None:
            app.copy_to_clipboard(markdown)
            reader.message.show([line(("Copied as Markdown, without secrets.", "good"))])

        Latest(reader, reader.refused).run(text, copied)

    keys = [
        Key("y", "copy for players", copy),
        Key("left", "earlier", lambda: turn(-1)),
        Key("right", "later", lambda: turn(1)),
    ]
    reader = Reader("Recap", lambda: recap_lines(summaries.recap(state, loaded(), number)), keys)
    app.open(reader)


def house_rules(app: RefereeApp) -> None:
    seen = app.table.state.house

    def field(key: str, label: str) -> Field:
        value = getattr(seen, key)
        if isinstance(value, bool):
            return toggle(key, label, value)
        return Field(
            key,
            label,
            settings.show_setting(seen, key),
            "e.g. Gremlins; Funding cut" if key == "own_failures" else "",
        )

    def submit(values: Values) -> None:
        wanted = {}
        for key, text in form.changed.items():
            with blame_field(key):
                wanted[key] = settings.read_setting(key, text)
        app.commit(lambda draft: journal.change_house_rules(draft, seen, wanted))

    def preview(values: Values) -> Lines:
        return [
            line(HOUSE_RULES[form.current.name].meaning),
            *lines(["A change affects what happens next, never the past."], "faint"),
        ]

    form = Form(
        "House rules",
        [field(key, rule.label) for key, rule in HOUSE_RULES.items()],
        submit,
        preview=preview,
        classes="tall",
    )
    form.previews_focus = True
    app.open(form)
