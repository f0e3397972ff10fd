"""Ticking what the party wants planned, and pinning teams."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from acme_tui.campaign.future.answers import Plan, Wanted
from acme_tui.campaign.future.plans import plan_for
from acme_tui.campaign.future.staffing import with_team
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Project
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.render.plans import team_text
from acme_tui.ui.render.teams import Candidates
from acme_tui.ui.render.text import fit, keyed, line, widest
from acme_tui.ui.widgets.picker import Picker, ids_in

_ROWS_OF_A_SHORT_LIST = 9


class Wishes(Chooser[Project | Persona]):
    """The projects to plan, and beneath them the referee personas who could help."""

    def __init__(
        self, app: CampaignApp, projects: list[Project], show: Callable[["Wishes", Plan], None]
    ) -> None:
        self.table, self.state, self._projects = app, app.view.state, projects
        self._helpers = [each for each in self.state.roster if each.npc and not each.hidden]
        self._ticked = {each.id for each in projects if not each.secret}
        self.pinned: dict[int, tuple[int, ...]] = {}
        self._at_once, self.planned_for = 1, Wanted(())
        items: list[Project | Persona] = [*projects, *self._helpers]
        super().__init__("What does the party want?", items, self._row, header=self._terms)
        if len(items) > _ROWS_OF_A_SHORT_LIST:
            self.add_class("tall", "list")
        self.keys.append(Key("enter", "plan", lambda: self.plan(partial(show, self))))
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
        team = team_text(self.state, pinned or item.personas)
        if pinned:
            team = f"kept: {team}"
        if item.secret:
            team = f"secret; {team}"
        team = fit(team, width - name - 6)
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
        """Ask for a team to keep, starting from the one that it has or is pinned to."""
        if isinstance(project, Persona):
            raise Refusal("Move to a project, to pin its team.")
        candidates = Candidates(self.state, project)
        candidates.field = project.field
        team = self.pinned.get(project.id) or project.personas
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
                self.pinned[project.id] = led.personas
                self._ticked.add(project.id)
            return then

        note = "The plan keeps this team. Tick nobody to leave it to the plan."
        fields = [Field("team", "", picker=picker)]
        self.table.open(Form(f"The team of {project.name}", fields, submit, verb="pin", note=note))

    def plan(self, show: Callable[[Plan], None]) -> None:
        wanted = self.planned_for = Wanted(
            tuple(each.id for each in self._projects if each.id in self._ticked),
            self._at_once,
            tuple(each.id for each in self._helpers if each.id in self._ticked),
            tuple(self.pinned.items()),
        )
        if not wanted.projects:
            raise Refusal("Tick a project with space.")
        self.state = self.table.view.state
        self.table.work_out(partial(plan_for, self.state, wanted), show)
