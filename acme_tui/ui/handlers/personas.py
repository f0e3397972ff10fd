"""Personas and their EXPS."""

from collections.abc import Callable
from typing import Any

from acme_tui.campaign import summaries
from acme_tui.campaign.actions import experience, personas
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.persona import Fields, Persona, read_fields
from acme_tui.operations import team_input as teams
from acme_tui.operations.task_input import campaign_skills
from acme_tui.parsing import numbers
from acme_tui.parsing.sheets import show_field
from acme_tui.rules import limits
from acme_tui.rules.experience import VOCATIONS
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.skills import CLASSIC
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.dialogs.form import Field, Form, Values
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.common import (
    names,
    notes_field,
    screen,
    selected_persona,
    toggle,
    with_line_breaks,
)
from acme_tui.ui.render.personas import ledger_lines, sheet_lines
from acme_tui.ui.render.text import Drawing, Lines, lines
from acme_tui.ui.widgets.fields import list_of, one_of


def sheet_form(
    app: RefereeApp,
    title: str,
    persona: Persona | None,
    becomes: Callable[[Fields], Persona],
    submit: Callable[[Fields], object],
    start: str = "",
) -> Form:
    """Both callbacks get only the fields that were changed."""

    def field(name: str, label: str, hint: str = "", **more: Any) -> Field:
        return Field(
            name,
            label,
            show_field(getattr(persona, name)) if persona else "",
            hint,
            **more,
        )

    def fields() -> Fields:
        return read_fields(with_line_breaks(({} if persona else {"name": ""}) | form.changed))

    def preview(values: Values) -> Drawing | Lines:
        if not values["name"].strip():
            return lines(["Only the name is needed. Fill in either game's half, or both."], "faint")
        shown = becomes(fields())
        return lambda width: sheet_lines(shown, width)

    def save(values: Values) -> None:
        submit(fields())

    skills = list_of([*campaign_skills(app.table.shown), *CLASSIC])
    rows: list[Field | list[Field]] = [
        [field("name", "Name"), field("player", "Player")],
        [field("upp", "UPP", "e.g. 779C99"), field("wounds", "Wounds", "e.g. Str-3, End-2")],
        field("skills", "Skills", "e.g. Pilot-2, Vacc Suit-0", complete=skills),
        [
            field(
                "vocation",
                "Vocation",
                "e.g. mechanic",
                complete=one_of(list(VOCATIONS)),
                whole=True,
            ),
            field("level", "Level", "1"),
        ],
        [field("competency", "Competency", "0"), field("exps", "EXPS", "the Level's threshold")],
        field("toys", "Toys", "e.g. vet computer +20, book +10"),
        [
            toggle("manager", "Manager", bool(persona and persona.manager)),
            toggle("npc", "Referee's", bool(persona and persona.npc)),
        ],
        notes_field(persona.notes if persona else ""),
    ]
    form = Form(title, rows, save, preview=preview, start=start, classes="tall")
    return form


def add(app: RefereeApp) -> None:
    def submit(fields: Fields) -> None:
        screen(app).select(app.commit(lambda draft: personas.add(draft, fields)).value.id)

    app.open(
        sheet_form(
            app,
            "Add a persona",
            None,
            lambda fields: app.table.rehearse(lambda draft: personas.add(draft, fields)),
            submit,
        )
    )


def edit(app: RefereeApp) -> None:
    seen = selected_persona(app)

    def action(fields: Fields) -> Callable[[Draft], Persona]:
        return lambda draft: personas.edit(draft, seen, fields)

    app.open(
        sheet_form(
            app,
            f"Edit {seen.name}",
            seen,
            lambda fields: app.table.rehearse(action(fields)),
            lambda fields: app.commit(action(fields)),
        )
    )


def wounds(app: RefereeApp) -> None:
    seen = selected_persona(app)

    def action(values: Values) -> Callable[[Draft], Persona]:
        return lambda draft: personas.edit(draft, seen, read_fields(values))

    def preview(values: Values) -> Drawing:
        wounded = app.table.rehearse(action(values))
        return lambda width: sheet_lines(wounded, width)[: bool(wounded.upp)]

    def submit(values: Values) -> None:
        app.commit(action(values))

    field = Field(
        "wounds", "Points lost", show_field(seen.wounds), "e.g. Str-3, End-2; blank heals"
    )
    app.open(Form(f"Wounds of {seen.name}", [field], submit, preview=preview))


def retire(app: RefereeApp) -> None:
    seen = selected_persona(app)
    app.commit(lambda draft: personas.retire(draft, seen, retired=not seen.retired))


def level_up(app: RefereeApp) -> None:
    seen = selected_persona(app)
    app.commit(lambda draft: experience.confirm_level(draft, seen))


def ledger(app: RefereeApp) -> None:
    app.need_unmasked()
    persona, state, history = selected_persona(app), app.table.state, app.table.whole_history()

    def page() -> Drawing:
        found = summaries.ledger(history(), persona.id)
        return lambda width: ledger_lines(state, found, width)

    app.open(Reader(f"EXPS ledger of {persona.name}", page))


def award(app: RefereeApp) -> None:
    """Just after a won DD task, the form holds the EXPS that it offers."""
    history, persona = app.table.shown_history, screen(app).persona
    latest = history.entry(history.rows[0]).rolls[:1]
    offer = latest[0] if latest and latest[0].result.exps_offered and latest[0].persona else None

    def amounts(values: Values) -> list[tuple[Persona, int]]:
        with blame_field("who"):
            paid = teams.read_personas(app.table.shown, values["who"])
            if not paid:
                raise Refusal("Name who gets them, or type party.")
        with blame_field("exps"):
            each = numbers.whole(values["exps"] or "0", "EXPS", -limits.EXPS, limits.EXPS)
        with blame_field("shares"):
            uneven = teams.read_shares(teams.split_names(app.table.shown, values["shares"]), paid)
        return [(app.table.state.personas[one.id], uneven.get(one.id, each)) for one in paid]

    def preview(values: Values) -> Lines:
        return lines([", ".join(f"{one.name} {exps:+,}" for one, exps in amounts(values))], "faint")

    def submit(values: Values) -> None:
        app.commit(
            lambda draft: experience.award(
                draft, amounts(values), values["reason"], secret=values["secret"] == "yes"
            )
        )

    who = offer.who if offer else persona.name if persona else "party"
    rows = [
        Field(
            "who",
            "To",
            who,
            "names, or party",
            complete=list_of([*names(app), "party"]),
            leads_on=True,
        ),
        Field(
            "exps",
            "EXPS each",
            str(offer.result.exps_offered) if offer else "",
            "negative takes them away",
        ),
        Field("reason", "Reason", offer.task if offer else ""),
        Field("shares", "Uneven", hint="e.g. Marek=200, Pell=50", complete=list_of(names(app))),
        toggle("secret", "Secret", bool(offer and history.rows[0].secret)),
    ]
    app.open(
        Form(
            "Award EXPS", rows, submit, verb="award", preview=preview, start="exps" if offer else ""
        )
    )
