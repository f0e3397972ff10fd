"""Ticking what the party wants, and the plan for it."""

from collections.abc import Callable, Iterable
from functools import partial

from rich.text import Text
from textual.widget import Widget

from acme_tui.campaign.future.answers import Plan, Step, Wanted
from acme_tui.campaign.future.plans import plan_for, plannable, plans_made
from acme_tui.campaign.future.promises import personas_of
from acme_tui.campaign.future.staffing import with_team
from acme_tui.campaign.future.wording import plan_sentences
from acme_tui.campaign.past.secrets import strangers
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Project
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Dialog, Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers.advice import apply_changes
from acme_tui.ui.render.plans import PlanColumns, by_person, team_text
from acme_tui.ui.render.teams import Candidates
from acme_tui.ui.render.text import Lines, fit, keyed, line, lines, widest, wrapped
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.picker import Picker, ids_in
from acme_tui.ui.widgets.rows import Rows

_ROWS_OF_A_SHORT_LIST = 9
_ROWS_AROUND = 7  # the frame, the keys, a message, and the list's rule and header


def plan_projects(app: CampaignApp) -> None:
    def show(projects: list[Project]) -> None:
        if not projects:
            raise Refusal("There is nothing to plan: no unfinished project has a date.")
        app.open(Wishes(app, projects))

    app.work_out(partial(plannable, app.view.state), show)


class Wishes(Chooser[Project | Persona]):
    """The projects to plan, and beneath them the referee personas who could help."""

    def __init__(self, app: CampaignApp, projects: list[Project]) -> None:
        self.table, self.state, self._projects = app, app.view.state, projects
        self._helpers = [each for each in self.state.roster if each.npc and not each.hidden]
        self._ticked = {each.id for each in projects if not each.secret}
        self.pinned: dict[int, tuple[int, ...]] = {}
        self._at_once, self.planned_for = 1, Wanted(())
        items: list[Project | Persona] = [*projects, *self._helpers]
        super().__init__("What does the party want?", items, self._row, header=self._terms)
        if len(items) > _ROWS_OF_A_SHORT_LIST:
            self.add_class("tall", "list")
        self.keys.append(Key("enter", "plan", lambda: self.plan(self._show_plan)))
        self.offer(" ", "tick", self._tick)
        self.keys.append(Key("a", "all or none", self._tick_all))
        self.offer("t", "pin a team", lambda item: self.pin(item, self.update))
        self.keys += [
            Key("+", "", partial(self._change_at_once, 1)),
            Key("-", "", partial(self._change_at_once, -1)),
        ]

    def _row(self, item: Project | Persona, width: int) -> Text:
        mark = ("[x] ", "good") if item.id in self._ticked else ("[ ] ", "faint")
        if isinstance(item, Persona):
            return line(mark, (fit(f"with the help of {item.name}", width - 4), "secret"))
        name = widest((each.name for each in self._projects), 8, width // 2)
        pinned = self.pinned.get(item.id)
        team = "kept: " * bool(pinned) + team_text(self.state, pinned or personas_of(item))
        team = fit("secret; " * item.secret + team, width - name - 6)
        return line(mark, fit(item.name, name), "  ", (team, "" if pinned else "faint"))

    def _terms(self, width: int) -> Text:
        most = f"Each persona is on {counted(self._at_once, 'project')} at a time.  "
        shown = most if len(most) + 16 <= width else f"{self._at_once} at a time  "
        return line(shown, keyed([("+", "more"), ("-", "fewer")]))

    @property
    def is_changed(self) -> bool:
        return bool(self.pinned)

    def _tick(self, item: Project | Persona) -> None:
        self._ticked ^= {item.id}

    def _tick_all(self) -> None:
        projects = {each.id for each in self._projects}
        open_ones = {each.id for each in self._projects if not each.secret}
        self._ticked = (
            self._ticked - projects if self._ticked & projects else self._ticked | open_ones
        )
        self.update()

    def _change_at_once(self, by: int) -> None:
        self._at_once = min(max(self._at_once + by, 1), limits.PLANNED)
        self.update()

    def pin(self, project: Project | Persona, then: Callable[[], None]) -> None:
        """It starts from the team that the project has, or is pinned to."""
        if isinstance(project, Persona):
            raise Refusal("Move to a project, to pin its team.")
        candidates = Candidates(self.state, project.id)
        candidates.field, candidates.seats = project.field, {s.persona: s for s in project.team}
        team = self.pinned.get(project.id) or personas_of(project)
        people = [each for each in self.state.roster if not each.hidden]
        picker = Picker(
            sorted(people, key=lambda each: (each.id not in team, each.npc)),
            [each for each in team if not self.state.personas[each].retired],
            candidates.row,
            header=candidates.header,
            has_leader=True,
            id="team",
        )

        def submit(values: Values) -> Then:
            picked = ids_in(values["team"])
            staffed = with_team(self.state, project, picked)
            if picked and not staffed:
                raise Refusal("That team is too large for its highest Level to lead.", field="team")
            self.pinned.pop(project.id, None)
            if staffed:
                led = with_team(self.state, project, picked, picked[0]) or staffed
                self.pinned[project.id] = personas_of(led)
                self._ticked.add(project.id)
            return then

        note = "The plan keeps this team. Tick nobody to leave it to the plan."
        fields = [Field("team", "", picker=picker)]
        self.table.open(Form(f"The team of {project.name}", fields, submit, verb="pin", note=note))

    @property
    def wanted(self) -> Wanted:
        return Wanted(
            tuple(each.id for each in self._projects if each.id in self._ticked),
            self._at_once,
            tuple(each.id for each in self._helpers if each.id in self._ticked),
            tuple(self.pinned.items()),
        )

    def plan(self, show: Callable[[Plan], None]) -> None:
        wanted = self.planned_for = self.wanted
        if not wanted.projects:
            raise Refusal("Tick a project with space.")
        self.state = self.table.view.state
        self.table.work_out(partial(plan_for, self.state, wanted), show)

    def _show_plan(self, plan: Plan) -> None:
        self.table.open(PlanDialog(self, plan))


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
        self._draw_tracks()

    def _sentences(self, width: int) -> list[Text]:
        plan = self._plan
        said = plan_sentences(self._wishes.state, plan.dates, plan.as_it_stands)
        found = [part for each in said for part in wrapped(each, width, "bold")]
        return found + wrapped(" ".join(plan.remarks), width, "faint")

    def _fitting_sentences(self, width: int) -> list[Text]:
        """They take whatever room the bars and the list can spare."""
        drawn = by_person(self._wishes.state, self._plan, None, width)
        room = max(self.app.size.height - _ROWS_AROUND - len(drawn) - len(self._plan.steps), 5)
        said = self._sentences(width)
        return said if len(said) <= room else [*said[: room - 1], keyed([("r", "read the rest")])]

    def _draw_tracks(self) -> None:
        self._tracks.show(partial(by_person, self._wishes.state, self._plan, self.rows.selected))

    def _read(self) -> None:
        """For a screen too small to show it whole."""
        state, plan = self._wishes.state, self._plan

        def page(width: int) -> Lines:
            teams = [
                f"{number} {step.project.name}: {team_text(state, personas_of(step.project))}"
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
            pinned[project.id] = personas_of(project)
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
        seated = [persona for project in open_ones for persona in personas_of(project)]
        if view.shows_secrets and (names := strangers(view.state, view.history, seated)):
            self.ask(f"Players will learn of {', '.join(names)}.", "y", "apply", self._make_it_so)
        else:
            self._make_it_so()

    def _make_it_so(self) -> None:
        first = [each.project.name for each in self._plan.steps if each.project.stage == "started"]
        news = "Plan applied." + f" Under way: {', '.join(first)}." * bool(first)
        apply_changes(self._wishes.table, self._plan.changes, news)
        self.close()
        self._wishes.close()
