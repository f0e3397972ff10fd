"""Setting, changing and ticking off reminders."""

from operator import attrgetter

from acme_tui.campaign.saved.records import Reminder
from acme_tui.campaign.today.schedule import show_period
from acme_tui.operations.downtime.reminders import RemoveReminder, SetReminder, TickOff
from acme_tui.parsing.sheets import show_field
from acme_tui.rules.clock import DAY
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import is_on, performing, stock_label, toggle
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Lines, line
from acme_tui.ui.widgets.fields import list_of


def _selected_reminder(app: Referee) -> Reminder:
    stop = app.campaign_screen.rows.selected
    if stop and isinstance(stop.what, Reminder):
        return stop.what
    raise Refusal("That is not a reminder. Select one first.")


def edit_reminder(app: Referee) -> None:
    add_reminder(app, _selected_reminder(app))


def remove_reminder(app: Referee) -> None:
    app.perform(RemoveReminder(reminder=_selected_reminder(app)))


def _what_players_see(values: Values) -> tuple[str, str]:
    if is_on(values, "public"):
        return "Players see it coming.", "faint"
    if values["stock"].strip():
        return "Unless it is Public, the balance that players see leaves it out.", "warn"
    return "Players never see it.", "faint"


def add_reminder(app: Referee, seen: Reminder | None = None) -> None:
    state = app.view.state

    def operation(values: Values) -> SetReminder:
        return SetReminder(
            name=values["name"],
            when=values["when"],
            every=values["every"],
            stock=values["stock"],
            public=is_on(values, "public"),
            quiet=is_on(values, "quiet"),
            replacing=seen,
        )

    def preview(values: Values) -> Lines:
        does = "be logged" if is_on(values, "quiet") else "stop the clock"
        when = ""
        if (values["when"] + values["every"]).strip():
            when = f" on {state.date(app.campaign.preview(operation(values)).at)}"
        return [line((f"It will {does}{when}. ", "faint"), _what_players_see(values))]

    terms, example = seen or Reminder(0, "", 0), state.day(state.now + 30 * DAY)
    stocks = list_of([stock.name for stock in state.party_stocks])
    moves = show_field(terms.stocks)
    rows: FormRows = [
        Field("name", "Reminder", terms.name, "e.g. ship payment", leads_on=not seen),
        Field("when", "When", state.date(seen.at) if seen else "", f"e.g. 2 weeks, or {example}"),
        Field("every", "Then every", show_period(terms), "e.g. 2 weeks, monthly; blank: just once"),
        Field("stock", stock_label(state), moves, "e.g. credits -500", complete=stocks),
        [toggle("public", "Public", terms.public), toggle("quiet", "Quiet", terms.quiet)],
    ]
    title = "Edit a reminder" if seen else "Add a reminder"
    app.open(Form(title, rows, performing(app, operation), preview=preview))


def tick_off(app: Referee) -> None:
    notices = sorted(app.view.state.notices.values(), key=attrgetter("at"))
    if not notices:
        raise Refusal("No reminder is waiting to be ticked off.")
    app.perform(TickOff(notice=notices[0]))
