"""The form for a new or changed project, with its team's bonuses and its forecast live beneath."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from acme_tui.campaign import planning
from acme_tui.campaign.actions import projects
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.records import Member, Project
from acme_tui.operations import project_input as typed_projects
from acme_tui.operations import team_input as teams
from acme_tui.parsing import sheets
from acme_tui.rules.projects import DIFFICULTIES, dd_of, duration_unit
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.form import Field, Form, Values
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.common import names, notes_field, screen, toggle, with_line_breaks
from acme_tui.ui.render.forecasts import forecast_lines, what_if_lines
from acme_tui.ui.render.projects import team_lines
from acme_tui.ui.render.text import Drawing, Lines, beside, line, lines
from acme_tui.ui.widgets.fields import list_of, one_of


class ProjectForm(Form):
    def __init__(self, referee: RefereeApp, seen: Project | None) -> None:
        self.referee, self.seen = referee, seen
        keys = [
            Key("ctrl+t", "best team", lambda: self._pick_best(free_only=False)),
            Key("ctrl+f", "best free", lambda: self._pick_best(free_only=True)),
            Key("ctrl+o", "what if", self._what_if),
        ]
        title = f"Edit {seen.name}" if seen else "Add a project"
        super().__init__(
            title,
            self._layout(),
            self._save,
            preview=self._forecast,
            slow=True,
            keys=keys,
            classes="tall",
        )
        self._untouched_members: str | None = self.values["members"]

    def _layout(self) -> list[Field | list[Field]]:
        seen, state, everyone = self.seen, self.referee.table.state, names(self.referee)
        team = [state.personas[seat.persona].name for seat in seen.team] if seen else [""]
        seats = seen.team if seen else ()
        last = [toggle("quartiles", "Quartiles", seen.quartiles if seen else True)]
        if seen is None:
            last += [
                Field("start", "Start", options=("today", "planned")),
                Field("duration_die", "d100", hint="for duration"),
            ]
        return [
            [
                Field("name", "Name", seen.name if seen else ""),
                Field(
                    "dd",
                    "DD",
                    str(seen.dd) if seen else "",
                    "e.g. 200, or Hard",
                    complete=one_of(list(DIFFICULTIES)),
                    whole=True,
                ),
            ],
            [
                Field(
                    "duration",
                    "Duration",
                    str(seen.duration or "") if seen else "",
                    "blank: roll 1d100",
                ),
                Field(
                    "lab",
                    "Lab",
                    str(seen.lab) if seen and seen.lab.bonus else "",
                    "e.g. drive room +10",
                ),
            ],
            Field("leader", "Leader", team[0], complete=one_of(everyone), whole=True),
            Field(
                "members",
                "Members",
                ", ".join(team[1:]),
                "names, or parts of them, with commas",
                complete=list_of(everyone),
                whole=True,
            ),
            [
                Field(
                    "toys",
                    "Toys",
                    teams.show_toys(state, seats),
                    "e.g. Ysolde=book +10",
                    complete=list_of(everyone),
                ),
                Field(
                    "competencies",
                    "Comp.",
                    teams.show_competencies(state, seats),
                    "e.g. Marek=12",
                    complete=list_of(everyone),
                ),
            ],
            last,
            notes_field(seen.notes if seen else ""),
        ]

    def _members(self, values: Values) -> str:
        """Until the list is edited, a leader who is replaced stays on as a member."""
        if not self.seen or values["members"] != self._untouched_members:
            return values["members"]
        state = self.referee.table.state
        with blame_field("leader"):
            leader = state.persona(values["leader"])
        return ", ".join(
            state.personas[seat.persona].name
            for seat in self.seen.team
            if seat.persona != leader.id
        )

    def go_to(self, name: str, *, select: bool = True) -> None:
        if self.current.name == "leader" and self.values["members"] == self._untouched_members:
            with suppress(Refusal):  # the preview already says what is wrong with the name
                self._untouched_members = self._members(self.values)
                self.inputs["members"].set_text(self._untouched_members)
        super().go_to(name, select=select)

    def _team(self, values: Values) -> tuple[Member, ...]:
        state = self.referee.table.state
        if not values["leader"].strip():
            raise Refusal("Name a leader, or press ctrl+t for the best team.", field="leader")
        members, toys, competencies = (
            teams.split_names(state, text)
            for text in (self._members(values), values["toys"], values["competencies"])
        )
        return teams.read_team(state, values["leader"], members, toys, competencies)

    def _plan(self, values: Values) -> projects.Plan:
        typed_projects.read_difficulty(values)  # asked for before the team, as on the form
        state, quartiles = self.referee.table.state, values["quartiles"] == "yes"
        return typed_projects.read_plan(
            state, with_line_breaks(values), self._team(values), quartiles=quartiles
        )

    def _changes(self, values: Values) -> dict[str, Any]:
        changed = {name: text for name, text in values.items() if text != self.fields[name].value}
        fields = typed_projects.read_changes(self.referee.table.state, with_line_breaks(changed))
        if changed.keys() & {"leader", "members", "toys", "competencies"}:
            fields["team"] = self._team(values)
        return fields | {"quartiles": values["quartiles"] == "yes"}

    def _progress(self, values: Values) -> Progress:
        project = (
            replace(self.seen, **self._changes(values))
            if self.seen
            else self._plan(values).project(0)
        )
        return Progress(self.referee.table.state, project)

    def _forecast(self, values: Values) -> Drawing | Lines:
        if not values["dd"].strip():
            return lines(
                [", ".join(f"{name} {dd}" for name, (dd, *_) in DIFFICULTIES.items())], "faint"
            )
        progress = self._progress(values)
        state, project = progress.state, progress.project
        try:
            projects.check_team(state, project)
            room = progress.team[0].level + 1 - len(progress.team)
            others = ", ".join(each.name for each in planning.could_join(progress)[:8])
            notes = lines(projects.busy_warnings(state, project)[:1], "warn")
            notes += lines([f"Room for {room} more: {others}"] * bool(others), "faint")
        except Refusal as refusal:
            notes = [line((f"Illegal team: {refusal}", "bad"))]
        if project.duration is None:
            unit = duration_unit(typed_projects.read_difficulty(values))
            notes += lines(
                [
                    f"The duration will be 1d100 {unit}s."
                    if unit
                    else "It cannot start without a duration."
                ],
                "faint",
            )
        for note in notes:
            note.no_wrap = "Illegal" not in note.plain
        forecast = planning.forecast_of(progress)

        def draw(width: int) -> Lines:
            half, rows = width // 2, max(self.preview.size.height - len(notes), 6)
            chart = (
                forecast_lines(progress, forecast, width - half - 2, rows)
                if forecast.by_roll
                else []
            )
            return notes + beside(team_lines(progress, half), chart, half + 2, width)

        return draw

    def _save(self, values: Values) -> None:
        app, seen = self.referee, self.seen
        if seen:
            changes = self._changes(values)
            app.commit(lambda draft: projects.edit(draft, seen, changes))
        else:
            plan, planned = self._plan(values), values["start"] == "planned"
            screen(app).select(
                app.commit(lambda draft: projects.create(draft, plan, planned=planned)).value.id
            )

    def _pick_best(self, *, free_only: bool) -> None:
        dd, lab = (
            dd_of(typed_projects.read_difficulty(self.values)),
            sheets.read_bonus(self.values["lab"], "The lab"),
        )
        state, own = self.referee.table.state, self.seen.id if self.seen else None
        (leader, *members), _ = planning.suggest_team(
            state, dd, lab.bonus, free_only=free_only, project=own
        )
        self.inputs["leader"].set_text(leader.name)
        self.inputs["members"].set_text(", ".join(member.name for member in members))
        self._untouched_members = None

    def _what_if(self) -> None:
        progress = self._progress(self.values)
        if progress.project.stage == "succeeded":
            raise Refusal("It has succeeded; there is nothing left to compare.")
        self.referee.open(Reader("What if", lambda: what_if_lines(progress)))
