"""Personas and their EXPS."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from acme_tui.campaign.ledger import ledger
from acme_tui.campaign.persona import BLANK, FIELDS, Persona
from acme_tui.operations.experience import AwardExps, ConfirmLevel
from acme_tui.operations.personas import AddPersona, EditPersona, RetirePersona
from acme_tui.operations.team_input import as_list
from acme_tui.parsing.sheets import show_field
from acme_tui.rules.experience import VOCATIONS
from acme_tui.rules.skills import CLASSIC
from acme_tui.ui.dialogs.form import Field, Form, Values
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.common import (
    LINE_BREAK,
    is_on,
    names,
    on_one_line,
    performing,
    selected_persona,
    toggle,
    with_line_breaks,
)
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.personas import characteristics_line, ledger_lines, sheet_lines
from acme_tui.ui.render.text import Drawing, Lines, lines
from acme_tui.ui.widgets.fields import list_of, one_of


def _sheet_field(app: Referee, name: str, persona: Persona | None) -> Field:
    label, value = FIELDS[name].label, getattr(persona or BLANK, name)
    if isinstance(value, bool):
        return toggle(name, label, value)
    text = on_one_line(show_field(value)) if persona else ""
    separator = ", " if isinstance(value, dict | tuple) else LINE_BREAK if name == "notes" else ""
    field = Field(name, label, text, FIELDS[name].hint, separator=separator)
    if name == "skills":
        return replace(field, complete=list_of([*app.view.state.skills, *CLASSIC]))
    if name == "vocation":
        return replace(field, complete=one_of(list(VOCATIONS)), whole=True)
    return field


def sheet_form(
    app: Referee,
    title: str,
    persona: Persona | None,
    becomes: Callable[[Values], Persona],
    save: Callable[[Values], None],
    *,
    start: str = "",
) -> Form:
    """Both callbacks get only the fields that were changed."""

    def preview(values: Values) -> Drawing | Lines:
        if not values["name"].strip():
            return lines(["Only the name is needed. Fill in either game's half, or both."], "faint")
        return partial(sheet_lines, becomes(with_line_breaks(form.changes_in(values))))

    def submit(values: Values) -> None:
        save(with_line_breaks(form.changes_in(values)))

    rows: list[list[Field]] = []
    for name, field in FIELDS.items():
        if field.editable:
            if not field.beside_last:
                rows.append([])
            rows[-1].append(_sheet_field(app, name, persona))
    form = Form(title, rows, submit, preview=preview, start=start, classes="tall")
    return form


def add(app: Referee) -> None:
    def operation(sheet: Values) -> AddPersona:
        return AddPersona(name=sheet.get("name", ""), sheet=sheet)

    def preview(sheet: Values) -> Persona:
        return app.campaign.preview(operation(sheet))

    app.open(sheet_form(app, "Add a persona", None, preview, performing(app, operation)))


def edit(app: Referee) -> None:
    seen = selected_persona(app)

    def operation(sheet: Values) -> EditPersona:
        return EditPersona(who=seen, sheet=sheet)

    def preview(sheet: Values) -> Persona:
        return app.campaign.preview(operation(sheet))

    app.open(sheet_form(app, f"Edit {seen.name}", seen, preview, performing(app, operation)))


def wounds(app: Referee) -> None:
    seen = selected_persona(app)

    def operation(values: Values) -> EditPersona:
        return EditPersona(who=seen, sheet=values)

    def preview(values: Values) -> Lines:
        wounded = app.campaign.preview(operation(values))
        return [characteristics_line(wounded)] if wounded.upp else []

    field = Field(
        "wounds",
        "Points lost",
        show_field(seen.wounds),
        "e.g. Str-3, End-2; blank heals",
        separator=", ",
    )
    app.open(Form(f"Wounds of {seen.name}", [field], performing(app, operation), preview=preview))


def retire(app: Referee) -> None:
    seen = selected_persona(app)
    app.perform(RetirePersona(who=seen, back=seen.retired))


def level_up(app: Referee) -> None:
    app.perform(ConfirmLevel(who=selected_persona(app)))


def show_ledger(app: Referee) -> None:
    persona, load_view = selected_persona(app), app.view_in_full()

    def page() -> Drawing:
        view = load_view()
        return partial(ledger_lines, view.state, ledger(view.history, persona.id))

    app.open(Reader(f"EXPS ledger of {persona.name}", page))


def _award(values: Values) -> AwardExps:
    return AwardExps(
        who=values["who"],
        exps=values["exps"],
        reason=values["reason"],
        shares=values["shares"],
        secret=is_on(values, "secret"),
    )


def award(app: Referee) -> None:
    """Just after a won DD task, the form holds the EXPS that it offers."""
    history, persona = app.view.history, app.campaign_screen.persona
    who, exps, reason, secret = as_list(persona.name) if persona else "party", "", "", False
    for entry in map(history.entry, history.rows[:1]):
        if entry.rolls and entry.rolls[0].result.exps_offered and entry.rolls[0].persona:
            won = entry.rolls[0]
            who, exps, reason, secret = (
                as_list(won.who),
                str(won.result.exps_offered),
                won.task,
                entry.secret,
            )

    def preview(values: Values) -> Lines:
        shares = app.campaign.preview(_award(values))
        return lines([", ".join(f"{share.who} {share.exps:+,}" for share in shares)], "faint")

    rows = [
        Field(
            "who",
            "To",
            who,
            "names, or party",
            complete=list_of([*names(app), "party"]),
            leads_on=True,
        ),
        Field("exps", "EXPS each", exps, "negative takes them away"),
        Field("reason", "Reason", reason),
        Field("shares", "Uneven", hint="e.g. Marek=200, Pell=50", complete=list_of(names(app))),
        toggle("secret", "Secret", secret),
    ]
    start = "exps" if exps else ""
    app.open(
        Form(
            "Award EXPS", rows, performing(app, _award), verb="award", preview=preview, start=start
        )
    )
