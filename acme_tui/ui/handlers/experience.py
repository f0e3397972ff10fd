"""Levels, ledgers and awards of EXPS."""

from functools import partial

from msgspec.structs import replace

from acme_tui.campaign.saved.persona import Persona
from acme_tui.operations.roster.experience import AwardExps, ConfirmLevel
from acme_tui.operations.typed_lists import as_list
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.common import (
    Performing,
    is_on,
    names,
    performing,
    selected_persona,
    toggle,
)
from acme_tui.ui.handlers.shares import ask_shares
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.personas import ledger_lines, sheet_lines
from acme_tui.ui.render.text import Drawing, Lines, lines
from acme_tui.ui.widgets.fields import list_of


def level_form(app: CampaignApp, seen: Persona, perform: Performing = performing) -> Form:
    level = app.campaign.preview(ConfirmLevel(who=seen)).level

    def operation(values: Values) -> ConfirmLevel:
        return ConfirmLevel(who=seen, **values)

    def preview(values: Values) -> Drawing:
        return partial(sheet_lines, app.campaign.preview(operation(values)), app.view.state.house)

    def field(name: str, held: list[str]) -> Field:
        hint = "gains a point for each new Level; blank: none"
        known = list_of([*held, *app.view.state.specialities])
        return Field(name, name.title(), hint=hint, complete=known, recall=held)

    rows = [field("interest", list(seen.interests)), field("expertise", list(seen.expertise))]
    title, submit = f"{seen.name} reaches Level {level}", perform(app, operation)
    return Form(title, rows, submit, verb="confirm", preview=preview)


def level_up(app: Referee) -> None:
    app.open(level_form(app, selected_persona(app)))


def show_ledger(app: CampaignApp) -> None:
    persona, load_view = selected_persona(app), app.view_in_full()

    def page() -> Drawing:
        view = load_view()
        return partial(ledger_lines, view.state, view.exps_ledger(persona))

    app.open(Reader(f"EXPS ledger of {persona.name}", page))


def award(app: Referee) -> None:
    """Just after a won DD task, the form holds the EXPS that it offers."""
    history, persona = app.view.history, app.campaign_screen.persona
    who, exps, reason, secret = as_list(persona.name) if persona else "party", "", "", False
    won_by: dict[str, int] = {}  # while the form is for that persona, it is the roll's grant
    for entry in map(history.entry, history.rows[:1]):
        if entry.rolls and entry.rolls[0].result.exps_offered and entry.rolls[0].persona:
            won = entry.rolls[0]
            who, exps, reason = as_list(won.who), str(won.result.exps_offered), won.task
            secret = entry.secret
            if entry.subkind == "task":
                won_by[who] = app.campaign.entry_id(entry)

    uneven: tuple[str, ...] = ()

    def operation(values: Values) -> AwardExps:
        return AwardExps(
            who=values["who"],
            exps=values["exps"],
            reason=values["reason"],
            shares=uneven,
            secret=is_on(values, "secret"),
            for_roll=won_by.get(values["who"]),
        )

    def keep_shares(typed: tuple[str, ...]) -> None:
        nonlocal uneven
        uneven = typed
        form.changed_elsewhere()

    def ask_uneven() -> None:
        try:
            shares = app.campaign.preview(operation(form.values))
        except Refusal:  # the shares may be for someone who is no longer named
            shares = app.campaign.preview(replace(operation(form.values), shares=()))
        ask_shares(app, shares, keep_shares)

    def preview(values: Values) -> Lines:
        shares = app.campaign.preview(operation(values))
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
        toggle("secret", "Secret", secret),
    ]
    form = Form(
        "Award EXPS",
        rows,
        performing(app, operation),
        verb="award",
        preview=preview,
        keys=[Key("ctrl+g", "uneven shares", ask_uneven)],
        start="exps" if exps else "",
    )
    app.open(form)
