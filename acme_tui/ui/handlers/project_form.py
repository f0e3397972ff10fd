"""The form for a new or changed project, with its team's bonuses and its forecast live beneath."""

from contextlib import suppress
from functools import partial

from rich.text import Text

from acme_tui.campaign import planning
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.records import Project
from acme_tui.operations import team_input
from acme_tui.operations.projects import (
    AddProject,
    EditProject,
    ProjectOutlook,
    read_difficulty,
    read_lab,
)
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.projects import DIFFICULTIES, dd_of
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.form import Field, Form, FormRows, Values
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.common import (
    is_on,
    names,
    notes_field,
    performing,
    toggle,
    with_line_breaks,
)
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.forecasts import forecast_lines, what_if_lines
from acme_tui.ui.render.projects import team_lines
from acme_tui.ui.render.text import Drawing, Lines, beside, lines, unwrapped
from acme_tui.ui.widgets.fields import list_of, one_of


def _rows(referee: Referee, seen: Project | None) -> FormRows:
    state, everyone = referee.view.state, names(referee)
    terms = seen or Project(0, name="", dd=1, first_dd=1, team=())
    leader, *members = [persona.name for persona in Progress(state, terms).personas] or [""]
    toys = team_input.show_toys(state, terms.team)
    competencies = team_input.show_competencies(state, terms.team)
    choices = [toggle("quartiles", "Quartiles", terms.quartiles)]
    if seen is None:
        choices.append(Field("start", "Start", options=("today", "planned")))
        choices.append(Field("duration_die", "d100", hint="for duration"))
    return [
        [
            Field("name", "Name", terms.name),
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
            Field("duration", "Duration", str(terms.duration or ""), "blank: roll 1d100"),
            Field(
                "lab", "Lab", str(terms.lab) if terms.lab != Bonus(0) else "", "e.g. drive room +10"
            ),
        ],
        Field("leader", "Leader", leader, complete=one_of(everyone), whole=True),
        Field(
            "members",
            "Members",
            ", ".join(members),
            "names, or parts of them, with commas",
            complete=list_of(everyone),
            separator=", ",
            whole=True,
        ),
        [
            Field(
                "toys",
                "Toys",
                toys,
                "e.g. Ysolde=book +10",
                complete=list_of(everyone),
                separator=", ",
            ),
            Field(
                "competencies",
                "Comp.",
                competencies,
                "e.g. Marek=12",
                complete=list_of(everyone),
                separator=", ",
            ),
        ],
        choices,
        notes_field(terms.notes),
    ]


def _remarks(outlook: ProjectOutlook) -> list[Text]:
    progress = outlook.progress
    notes = lines([" ".join(outlook.warnings)], "warn") if outlook.warnings else []
    if not outlook.team_fault and (others := planning.could_join(progress)):
        room = progress.team[0].level + 1 - len(progress.team)
        notes += lines(
            [f"Room for {room} more: {', '.join(each.name for each in others[:8])}"], "faint"
        )
    if progress.project.quartiles and not progress.quartiles:
        notes += lines(
            ["No member has project management, so there are no quartile rolls."], "faint"
        )
    if progress.project.duration is None:
        unit = outlook.duration_unit
        text = (
            f"The duration will be 1d100 {unit}s."
            if unit
            else "It cannot start without a duration."
        )
        notes += lines([text], "faint")
    if outlook.team_fault:
        return lines([f"Illegal team: {outlook.team_fault}"], "bad") + unwrapped(notes)
    return unwrapped(notes)


class ProjectForm(Form):
    def __init__(self, referee: Referee, seen: Project | None) -> None:
        self.referee, self.seen = referee, seen
        keys = [
            Key("ctrl+t", "best team", partial(self._pick_best, free_only=False)),
            Key("ctrl+f", "best free", partial(self._pick_best, free_only=True)),
            Key("ctrl+o", "what if", self._what_if),
        ]
        super().__init__(
            f"Edit {seen.name}" if seen else "Add a project",
            _rows(referee, seen),
            performing(referee, self._operation),
            preview=self._forecast,
            slow=True,
            keys=keys,
            classes="tall",
        )
        # Until the list is edited, it follows the leader: one who is replaced stays on in it.
        self._untouched_members = self.values["members"] if seen else None

    def _operation(self, values: Values) -> AddProject | EditProject:
        if self.seen is None:
            typed = with_line_breaks(values)
            del typed["quartiles"], typed["start"]
            return AddProject(
                **typed, quartiles=is_on(values, "quartiles"), planned=values["start"] == "planned"
            )
        changed = with_line_breaks(self.changes_in(values))
        return EditProject(
            project=self.seen,
            name=changed.get("name"),
            dd=changed.get("dd"),
            leader=changed.get("leader"),
            members=None if values["members"] == self._untouched_members else values["members"],
            toys=changed.get("toys"),
            competencies=changed.get("competencies"),
            whole_lists=True,
            duration=changed.get("duration"),
            lab=changed.get("lab"),
            quartiles=is_on(values, "quartiles"),
            notes=changed.get("notes"),
        )

    def _outlook(self, values: Values) -> ProjectOutlook:
        return self.referee.campaign.preview(self._operation(values))

    def go_to(self, name: str, *, select: bool = True) -> None:
        if self.current.name == "leader" and self.values["members"] == self._untouched_members:
            with suppress(Refusal):  # the preview already says what is wrong with the name
                members = self._outlook(self.values).progress.personas[1:]
                self._untouched_members = ", ".join(persona.name for persona in members)
                self.inputs["members"].set_text(self._untouched_members)
        super().go_to(name, select=select)

    def _forecast(self, values: Values) -> Drawing | Lines:
        if not values["dd"].strip():
            return lines([", ".join(f"{name} {dd_of(name)}" for name in DIFFICULTIES)], "faint")
        if not values["leader"].strip():
            raise Refusal("Name a leader, or press ctrl+t for the best team.")
        outlook = self._outlook(values)
        progress, notes = outlook.progress, _remarks(outlook)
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

    def _pick_best(self, *, free_only: bool) -> None:
        (leader, *members), _ = planning.suggest_team(
            self.referee.view.state,
            dd_of(read_difficulty(self.values["dd"])),
            read_lab(self.values["lab"]).bonus,
            free_only=free_only,
            project=self.seen.id if self.seen else None,
        )
        self.inputs["leader"].set_text(leader.name)
        self.inputs["members"].set_text(", ".join(member.name for member in members))
        self._untouched_members = None

    def _what_if(self) -> None:
        progress = self._outlook(self.values).progress
        if progress.project.stage == "succeeded":
            raise Refusal("It has succeeded; there is nothing left to compare.")
        self.referee.open(Reader("What if", partial(what_if_lines, progress)))
