"""Starting and stopping activities, and giving people their downtime."""

from collections.abc import Mapping

from rich.text import Text

from acme_tui.campaign.future.dates import Dates
from acme_tui.campaign.future.forecasts import future_of
from acme_tui.campaign.future.occupations import occupations
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import NO_GIFTS, Activity, Project
from acme_tui.campaign.today.activities import is_due
from acme_tui.campaign.today.progress import board
from acme_tui.operations.downtime.activities import AddActivity, RepeatActivity, StopActivity
from acme_tui.rules.clock import show_span
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.activity_roll import open_activity_roll
from acme_tui.ui.handlers.common import (
    Performing,
    is_on,
    names_ticked,
    owner_field,
    performing,
    selected_persona,
    toggle,
)
from acme_tui.ui.handlers.gift_fields import gift_rows, typed_gifts
from acme_tui.ui.handlers.project_form import ProjectForm
from acme_tui.ui.handlers.roll_fields import task_field
from acme_tui.ui.handlers.time import pass_time
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.activities import activity_lines
from acme_tui.ui.render.text import Drawing, Lines, fit, fit_name, line, lines
from acme_tui.ui.screens.who import WhoScreen
from acme_tui.ui.widgets.picker import Picker


def activity_form(
    app: CampaignApp, persona: Persona | None, perform: Performing = performing
) -> Form:
    state, is_players = app.view.state, app.view.player is not None

    def operation(values: Values) -> AddActivity:
        counts = {name: values[name] for name in ("successes", "tries") if values["task"].strip()}
        return AddActivity(
            name=values["name"],
            takes=values["takes"],
            who=names_ticked(app, values["who"]),
            task=values["task"],
            successes=counts.get("successes", ""),
            tries=counts.get("tries", ""),
            secret=is_on(values, "secret"),
            gifts=typed_gifts(values),
            costs=values.get("costs", ""),
            paid_by=values.get("paid_by", ""),
        )

    def preview(values: Values) -> Drawing | Lines:
        if not values["takes"].strip():
            return lines(["With no task, it succeeds when its time is up."], "faint")
        outlook = app.campaign.preview(operation(values))
        warnings = lines(outlook.warnings, "warn")

        def draw(width: int) -> Lines:
            rows = form.preview.size.height - len(warnings)
            return warnings + activity_lines(outlook.progress, width, rows)

        return draw

    def has_task(values: Values) -> bool:
        return bool(values["task"].strip())

    doing = occupations(state)

    def candidate(each: Persona, width: int) -> Text:
        busy = ", ".join(other.what.name for other in doing[each.id])
        return line(fit_name(each.name, 24), (fit(busy, width - 24), "warn"))

    *gifts, last = gift_rows(state, NO_GIFTS, of_project=False)
    secret = [] if is_players else [toggle("secret", "Secret")]
    pays = persona.name if persona and is_players and state.stocks_of(persona.id) else ""
    costs = [
        Field("costs", "Costs", hint="each period: credits 100"),
        owner_field(app, "paid_by", "Paid by", pays, shown=lambda values: bool(values["costs"])),
    ]
    rows: FormRows = [
        [
            Field("name", "Name", hint="e.g. First aid course", leads_on=True),
            Field("takes", "Takes", hint="e.g. 6 weeks"),
        ],
        task_field(app, "", hint="rolled each time that has passed; blank: no roll"),
        [
            Field("successes", "Successes", hint="1", shown=has_task),
            Field("tries", "Tries", hint="no limit", shown=has_task),
        ],
        *gifts,
        *([[last, *secret]] if isinstance(last, Field) else [last, *secret]),
        *([costs] if state.stocks else []),
        Field(
            "who",
            "",
            picker=Picker(state.roster, [persona.id] if persona else [], candidate, id="who"),
        ),
    ]
    submit, verb = perform(app, operation, selects=False), "propose" if is_players else "start"
    form = Form("Start an activity", rows, submit, verb=verb, preview=preview, classes="tall")
    return form


def add(app: Referee) -> None:
    app.open(activity_form(app, app.campaign_screen.persona))


def repeat(app: Referee) -> None:
    """The selected persona's own come first, and then the latest."""
    state, persona = app.view.state, app.campaign_screen.persona
    past = [each for each in state.activities.values() if each.stage != "active"]
    past.sort(key=lambda each: (not (persona and persona.id in each.personas), -each.first_entry))

    def row(activity: Activity, width: int) -> Text:
        who = ", ".join(state.short_names[each] for each in activity.personas)
        return line(fit(activity.name, 30), (fit(f" {activity.takes}  {who}", width - 30), "faint"))

    chooser = Chooser("Start again", past, row, empty="No activity has ended yet.")
    chooser.offer(
        "enter", "start", lambda each: app.perform(RepeatActivity(activity=each)), closes=True
    )
    app.open(chooser)


def _selected_work(app: Referee) -> Project | Activity | None:
    assert isinstance(app.frame, WhoScreen)
    return app.frame.work


def stop(app: Referee) -> None:
    if not isinstance(work := _selected_work(app), Activity):
        raise Refusal("Select an activity. A project is paused or abandoned on the board.")
    app.perform(StopActivity(activity=work))


def carry_on(app: Referee) -> None:
    work, state = _selected_work(app), app.view.state
    if isinstance(work, Project):
        app.go_to("board").select(work.id)
    elif work is None:
        add(app)
    elif is_due(state, work):
        open_activity_roll(app, work)
    else:
        pass_time(app, state.date(work.next_at))


def join_project(app: Referee) -> None:
    persona, state = selected_persona(app), app.view.state
    open_ones = [each.project for each in board(state) if not each.finished]
    others = [each for each in open_ones if all(seat.persona != persona.id for seat in each.team)]
    choices = [*((each.name, each) for each in others), ("A new project", None)]

    def pick(choice: tuple[str, Project | None]) -> None:
        app.open(ProjectForm(app, choice[1], [persona.id]))

    chooser = Chooser(
        f"Put {persona.name} on", choices, lambda each, width: line(fit(each[0], width))
    )
    app.open(chooser.offer("enter", "pick", pick, closes=True))


def pass_downtime(app: Referee) -> None:
    """Offer to pass the time until the last of the party is likely to be free."""
    state = app.view.state

    def offer(dates: Mapping[int, Dates]) -> None:
        doing = occupations(state, dates)
        party = [0, *(each.id for each in state.party)]  # 0 has the activities that nobody is on
        ends = [each.ends or 0 for persona in party for each in doing[persona]]
        left = max([state.now, *ends]) - state.now
        pass_time(app, show_span(left) if left else "", through=True)

    app.work_out(lambda: future_of(state).dates, offer)
