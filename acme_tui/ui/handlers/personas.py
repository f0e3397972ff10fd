"""Adding, editing and retiring personas."""

import re
from collections.abc import Callable
from functools import partial

from acme_tui.campaign.saved.persona import BLANK, FIELDS, Persona
from acme_tui.operations.downtime.wounds import Wound
from acme_tui.operations.inbox.proposable import SHEET_FIELDS
from acme_tui.operations.roster.personas import AddPersona, EditPersona, RetirePersona
from acme_tui.parsing.sheets import show_field
from acme_tui.rules.experience import VOCATIONS
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.skills import CLASSIC
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.handlers.common import (
    Performing,
    performing,
    selected_persona,
    toggle,
)
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.personas import characteristics_line, sheet_lines
from acme_tui.ui.render.text import Drawing, Lines, lines
from acme_tui.ui.widgets.fields import one_of
from acme_tui.ui.widgets.levels import Levels


def _sheet_field(app: CampaignApp, name: str, persona: Persona | None) -> Field:
    label, value = FIELDS[name].label, getattr(persona or BLANK, name)
    if name == "npc" and not app.view.state.house.plays("exp"):
        label = "NPC"
    if isinstance(value, bool):
        return toggle(name, label, value)
    text, hint = show_field(value) if persona else "", FIELDS[name].hint
    if name in ("skills", "interests", "expertise"):
        state = app.view.state
        known = [*state.skills, *CLASSIC] if name == "skills" else state.specialities
        levels = Levels(value, FIELDS[name].read, known, hint, id=f"field-{name}")
        return Field(name, label, text, levels=levels)
    separator = ", " if isinstance(value, dict | tuple) else ""
    complete = one_of(list(VOCATIONS)) if name == "vocation" else None
    many_lines = name == "notes"
    return Field(
        name, label, text, hint, complete=complete, separator=separator, many_lines=many_lines
    )


def _is_offered(app: CampaignApp, name: str, persona: Persona | None) -> bool:
    state, field = app.view.state, FIELDS[name]
    if not state.house.plays(field.game):
        return False
    is_in_use = state.projects_in_play or getattr(persona or BLANK, name)
    if name in ("toys", "manager") and not is_in_use:
        return False
    if app.view.player is not None:
        return name in SHEET_FIELDS
    return field.editable and not field.players_own


def _sheet_rows(app: CampaignApp, persona: Persona | None) -> list[list[Field]]:
    rows: list[list[Field]] = []
    for name, field in FIELDS.items():
        if _is_offered(app, name, persona):
            if not field.beside_last or (name == "npc" and rows[-1][-1].name != "manager"):
                rows.append([])
            rows[-1].append(_sheet_field(app, name, persona))
    return rows


def sheet_form(
    app: CampaignApp,
    title: str,
    persona: Persona | None,
    becomes: Callable[[Values], Persona],
    save: Callable[[Values], Then],
    *,
    start: str = "",
) -> Form:
    """The form for a whole sheet. Both callbacks get only the fields that were changed."""
    house = app.view.state.house

    def preview(values: Values) -> Drawing | Lines:
        if not values["name"].strip():
            return lines(["Only the name is needed."], "faint")
        return partial(sheet_lines, becomes(form.changes_in(values)), house)

    def submit(values: Values) -> Then:
        return save(form.changes_in(values))

    rows = _sheet_rows(app, persona)
    verb = "save" if app.view.player is None else "propose"
    form = Form(title, rows, submit, verb=verb, preview=preview, start=start, classes="tall")
    return form


def add(app: Referee) -> None:
    def operation(sheet: Values) -> AddPersona:
        return AddPersona(name=sheet.get("name", ""), sheet=sheet)

    def preview(sheet: Values) -> Persona:
        return app.campaign.preview(operation(sheet))

    app.open(
        sheet_form(
            app, app.in_game_words("Add a persona"), None, preview, performing(app, operation)
        )
    )


def edit_form(app: CampaignApp, seen: Persona, perform: Performing = performing) -> Form:
    def operation(sheet: Values) -> EditPersona:
        return EditPersona(who=seen, sheet=sheet)

    def preview(sheet: Values) -> Persona:
        return app.campaign.preview(operation(sheet))

    return sheet_form(app, f"Edit {seen.name}", seen, preview, perform(app, operation))


def edit(app: Referee) -> None:
    app.open(edit_form(app, selected_persona(app)))


def write_journal(app: CampaignApp, persona: Persona | None = None) -> None:
    seen = persona or selected_persona(app)

    def operation(values: Values) -> EditPersona:
        today = app.view.state.personas.get(seen.id, seen)
        if today.journal != seen.journal and not form.was_just_refused:
            raise Refusal("Someone else has just changed it. Save again to replace theirs.")
        return EditPersona(who=today, sheet=values)

    field = Field("journal", "", seen.journal, FIELDS["journal"].hint, many_lines=True)
    submit = performing(app, operation, selects=False)
    form = Form(f"Journal of {seen.name}", [field], submit, classes="tall writing")
    app.open(form)


def wounds(app: Referee) -> None:
    seen = selected_persona(app)

    def operation(values: Values) -> Wound:
        return Wound(who=seen, **values)

    app.campaign.preview(operation({}))  # refuses a persona with no UPP

    def preview(values: Values) -> Lines:
        wounded = app.campaign.preview(operation(values))
        return [characteristics_line(wounded), *lines(wounded.warnings, "faint")]

    def has_dice(values: Values) -> bool:
        return bool(values["dice"] or re.search(r"\d[dD]", values["hit"] + values["heal"]))

    rows: FormRows = [
        [
            Field("hit", "Hit", hint="e.g. Str 4, End 2D"),
            Field("heal", "Heal", hint="e.g. Str 2, or all"),
        ],
        Field("dice", "Dice", hint="blank: rolled", shown=has_dice),
        Field("recovery", "Recovers in", hint="e.g. 3 days; the rest then heals"),
    ]
    submit = performing(app, operation, selects=False)
    app.open(Form(f"Wounds of {seen.name}", rows, submit, preview=preview))


def retire(app: Referee) -> None:
    seen = selected_persona(app)
    app.perform(RetirePersona(who=seen, back=seen.retired))
