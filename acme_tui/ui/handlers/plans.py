"""A plan on the screen: to read, to adjust and to apply."""

from collections.abc import Iterable
from functools import partial

from rich.text import Text
from textual.widget import Widget

from acme_tui.campaign.future.answers import Plan, Step
from acme_tui.campaign.future.plans import plannable, plans_made
from acme_tui.campaign.future.wording import plan_sentences
from acme_tui.campaign.past.secrets import strangers
from acme_tui.campaign.saved.records import Project
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.dialog import Dialog, Key
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.advice import apply_changes
from acme_tui.ui.handlers.plan_wishes import Wishes
from acme_tui.ui.render.plans import PlanColumns, by_person, team_text
from acme_tui.ui.render.text import Lines, keyed, line, lines, wrapped
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.rows import Rows

_ROWS_AROUND = 7  # the frame, the keys, a message, and the list's rule and header
_SIDES, _MESSAGE_ROWS = 4, 2


def plan_projects(app: CampaignApp) -> None:
    def show(projects: list[Project]) -> None:
        if not projects:
            raise Refusal("There is nothing to plan: no unfinished project has a date.")
        app.open(Wishes(app, projects, lambda wishes, plan: app.open(PlanDialog(wishes, plan))))

    app.work_out(partial(plannable, app.view.state), show)


class PlanDialog(Dialog):
    leave_word = "back"

    def __init__(self, wishes: Wishes, plan: Plan) -> None:
        self._wishes, self._plan = wishes, plan
        self._columns = PlanColumns(wishes.state, plan, wishes.pinned)
        keys = [
            Key("enter", "apply" if wishes.table.view.shows_secrets else "", self._apply),
            Key(" ", "keep this team", self._keep),
            Key("t", "other team", self._pin),
            Key("r", "read it all", self._read),
        ]
        super().__init__("Plan", keys, "plan")
        self._summary = Pane(id="summary", focusable=False)
        self._tracks = Pane(id="tracks", focusable=False)
        self.rows: Rows[Step] = Rows(
            lambda step, width: self._columns.row(step, width),
            header=lambda width: self._columns.header(width),
            on_move=self._draw_tracks,
            id="steps",
        )
        self.rows.frame = self.box

    def body(self) -> Iterable[Widget]:
        return [self._summary, self._tracks, self.rows]

    def on_mount(self) -> None:
        self.set_focus(self.rows)
        self._show(self._plan)

    def _show(self, plan: Plan) -> None:
        selected = self.rows.selected.project.id if self.rows.selected else None
        places = [at for at, step in enumerate(plan.steps) if step.project.id == selected]
        self._plan, self._columns = plan, PlanColumns(self._wishes.state, plan, self._wishes.pinned)
        self.rows.show(plan.steps, cursor=next(iter(places), 0))
        self._summary.show(self._fitting_sentences)
        self.box.styles.max_height = self._height_needed()
        self._draw_tracks()

    def _height_needed(self) -> int:
        """So that on a tall screen it is not mostly blank."""
        width = self.app.size.width - _SIDES
        drawn = by_person(self._wishes.state, self._plan, None, width)
        rows = len(self._sentences(width)) + len(drawn) + len(self._plan.steps)
        return min(rows + _ROWS_AROUND + _MESSAGE_ROWS, self.app.size.height)

    def _sentences(self, width: int) -> list[Text]:
        plan = self._plan
        said = plan_sentences(self._wishes.state, plan.dates, plan.as_it_stands)
        found = [part for each in said for part in wrapped(each, width, "bold")]
        return found + wrapped(" ".join(plan.remarks), width, "faint")

    def _fitting_sentences(self, width: int) -> list[Text]:
        """The plan's sentences, in whatever room the bars and the list can spare."""
        drawn = by_person(self._wishes.state, self._plan, None, width)
        room = max(self.app.size.height - _ROWS_AROUND - len(drawn) - len(self._plan.steps), 5)
        said = self._sentences(width)
        return said if len(said) <= room else [*said[: room - 1], keyed([("r", "read the rest")])]

    def _draw_tracks(self) -> None:
        self._tracks.show(partial(by_person, self._wishes.state, self._plan, self.rows.selected))

    def _read(self) -> None:
        """Open the whole plan as a page, for a screen too small to show it."""
        state, plan = self._wishes.state, self._plan

        def page(width: int) -> Lines:
            teams = [
                f"{number} {step.project.name}: {team_text(state, step.project.personas)}"
                for number, step in enumerate(plan.steps, 1)
            ]
            drawn = by_person(state, plan, None, width)
            return [*self._sentences(width), line(), *drawn, line(), *lines(teams)]

        self._wishes.table.open(Reader("Plan", fixed_page(page)))

    def _keep(self) -> None:
        """Keeping a team changes nothing yet. Letting it go may."""
        pinned, project = self._wishes.pinned, self._plan.steps[self.rows.cursor].project
        if pinned.pop(project.id, None):
            self._plan_again()
        else:
            pinned[project.id] = project.personas
        self.rows.refresh()

    def _pin(self) -> None:
        self._wishes.pin(self._plan.steps[self.rows.cursor].project, self._plan_again)

    def _plan_again(self) -> None:
        self._wishes.plan(self._show)

    def _show_anew(self, plan: Plan) -> None:
        self._show(plan)
        self.say("Things have changed since, so here is the plan again. Enter applies it.")

    def _apply(self) -> None:
        wishes, view = self._wishes, self._wishes.table.view
        if plans_made.known(view.state, wishes.planned_for) != self._plan:
            wishes.plan(self._show_anew)
            return
        open_ones = [each.project for each in self._plan.steps if not each.project.secret]
        seated = [persona for project in open_ones for persona in project.personas]
        if view.shows_secrets and (names := strangers(view.state, view.history, seated)):
            self.ask(f"Players will learn of {', '.join(names)}.", "y", "apply", self._make_it_so)
        else:
            self._make_it_so()

    def _make_it_so(self) -> None:
        first = [each.project.name for each in self._plan.steps if each.project.stage == "started"]
        news = f"Plan applied. Under way: {', '.join(first)}." if first else "Plan applied."
        apply_changes(self._wishes.table, self._plan.changes, news)
        self.close()
        self._wishes.close()
