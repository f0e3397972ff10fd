"""The form for a new or changed project, with its team's bonuses and its forecast live beneath."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace
from rich.text import Text

from acme_tui.campaign.future.best_team import best_team
from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.future.wording import odds_sentence
from acme_tui.campaign.past.secrets import strangers
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import NO_GIFTS, Member, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import show_gifts
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.base import read_optional
from acme_tui.operations.gifts import TypedGifts, read_gifts
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.projects.checks import ProjectOutlook
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.projects.terms import lab_names, show_labs
from acme_tui.operations.roster.subjects import read_subjects
from acme_tui.parsing.numbers import whole
from acme_tui.parsing.sheets import read_toys, show_field
from acme_tui.rules import limits
from acme_tui.rules.clock import Duration
from acme_tui.rules.projects import DIFFICULTIES, dd_of
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import listed
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.common import (
    Performing,
    is_on,
    notes_field,
    performing,
    personas_ticked,
    toggle,
)
from acme_tui.ui.handlers.gift_fields import gift_rows, subject_completer, typed_gifts
from acme_tui.ui.handlers.secret_default import SecretDefault
from acme_tui.ui.render.forecasts import chart_lines, team_summary, what_if_lines
from acme_tui.ui.render.teams import Candidates
from acme_tui.ui.render.text import Drawing, Lines, lines, unwrapped, wrapped
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.fields import Completer, list_of, one_of
from acme_tui.ui.widgets.picker import Picker

_USUAL_D100 = 50  # for a duration that has yet to be rolled


def _rows(state: State, seen: Project | None, picker: Picker, *, is_players: bool) -> FormRows:
    terms = seen or Project(0, name="", dd=1, first_dd=1, team=())
    others = [each.name for each in state.projects.values() if each.id != terms.id]
    after = ", ".join(state.projects[each].name for each in terms.after)
    name = Field("name", "Name", terms.name, leads_on=not seen)
    dd = Field("dd", "DD", str(seen.dd) if seen else "", "e.g. 200, or Hard")
    labs = list_of(lab_names(state))
    referees = [[notes_field(terms.notes), toggle("secret", "Secret", terms.secret)]]
    return [
        [name, replace(dd, complete=one_of(list(DIFFICULTIES)))],
        [
            Field("duration", "Duration", str(terms.duration or ""), "blank: roll 1d100"),
            Field("lab", "Lab", show_labs(terms), "by name, or yard +10", complete=labs),
        ],
        [
            _listed("field", ", ".join(terms.field), "skills that apply", subject_completer(state)),
            _listed("after", after, "a project to wait for", list_of(others)),
        ],
        Field("team", "", picker=picker),
        _choices(terms, is_new=seen is None, is_players=is_players),
        *([] if is_players else referees),
    ]


def _choices(terms: Project, *, is_new: bool, is_players: bool) -> list[Field]:
    choices = [toggle("quartiles", "Quartiles", terms.quartiles)]
    if is_new:
        choices.append(Field("start", "Start", options=("today", "planned")))
    if is_new and not is_players:
        choices.append(Field("duration_die", "d100", hint="for duration"))
    return choices


def _listed(name: str, value: str, hint: str, complete: Completer) -> Field:
    return Field(name, name.title(), value, hint, complete=complete, separator=", ")


def _what_will_happen(outlook: ProjectOutlook) -> list[str]:
    progress, project = outlook.progress, outlook.progress.project
    said = [f"Gives {gifts}."] if (gifts := show_gifts(project.gifts)) else []
    if project.stage == "planned" and project.after and progress.awaited:
        said.append(f"It starts by itself after {listed(each.name for each in progress.awaited)}.")
    if project.quartiles and not progress.quartiles:
        said.append("No member has project management, so there are no quartile rolls.")
    if project.duration is None:
        unit = outlook.duration_unit
        said.append(f"The duration will be 1d100 {unit}s." if unit else "It needs a duration.")
    return said


def _remarks(outlook: ProjectOutlook, *, may_override: bool) -> list[Text]:
    notes = unwrapped(lines(outlook.warnings, "warn") + lines(_what_will_happen(outlook), "faint"))
    if not outlook.team_fault:
        return notes
    way = " ^y allows it." if may_override else ""
    return lines([f"Illegal team: {' '.join(outlook.progress.faults)}{way}"], "bad") + notes


def _team_picker(state: State, candidates: Candidates, joining: Sequence[int]) -> Picker:
    """The team first, then the party, then the referee's own."""
    team = list(dict.fromkeys([*candidates.seats, *joining]))
    choices = [persona for persona in state.listed if persona.id in team or not persona.retired]
    choices.sort(key=lambda persona: (persona.id not in team, persona.npc))
    return Picker(
        choices, team, candidates.row, header=candidates.header, has_leader=True, id="team"
    )


class ProjectForm(Form):
    def __init__(
        self,
        owner: CampaignApp,
        seen: Project | None,
        joining: Sequence[int] = (),
        perform: Performing = performing,
    ) -> None:
        self.owner, self.seen, state = owner, seen, owner.view.state
        is_players = owner.view.player is not None
        self._gifts, self._override = TypedGifts(), bool(seen and seen.team_allowed)
        blank = AddProject(name="", dd="", leader="")
        self._secret_default = None if seen or is_players else SecretDefault(owner, blank)
        self._candidates = Candidates(state, seen)
        self._picker = _team_picker(state, self._candidates, joining)
        keys = [
            Key("ctrl+t", "best team", partial(self._pick_best, free_only=False)),
            Key("ctrl+g", "gifts", self._ask_gifts),
            Key("ctrl+f", "best free", partial(self._pick_best, free_only=True)),
            Key("ctrl+o", "what if", self._what_if),
            *([] if is_players else [Key("ctrl+y", "", self._toggle_override)]),
        ]
        super().__init__(
            f"Edit {seen.name}" if seen else "Add a project",
            _rows(state, seen, self._picker, is_players=is_players),
            perform(owner, self._operation),
            verb="propose" if is_players else "save",
            preview=self._forecast,
            slow=True,
            keys=keys,
            classes="tall",
        )

    def take_terms(self, team: Sequence[Member], gifts: TypedGifts) -> None:
        """Take those of a proposal's terms that no field holds."""
        self._candidates.seats, self._gifts = {seat.persona: seat for seat in team}, gifts

    def hints(self) -> list[Hint]:
        hints = super().hints()
        return [*hints[:3], ("=", "type a bonus"), *hints[3:]] if self.current.picker else hints

    def take_key(self, key: str) -> bool:
        persona, spelling = self._picker.selected, self._picker.spelling
        if key == "=" and self.current.picker and persona and not spelling.is_stray:
            spelling.clear()
            self._ask_stand_ins(persona)
            return True
        return super().take_key(key)

    def submit(self) -> None:
        """Save, but ask first if an open project would bring a new name to the players."""
        self.update_preview()  # Enter may have been typed ahead of the default for Secret
        view = self.owner.view
        names = strangers(view.state, view.history, self._picker.ticked)
        if names and not is_on(self.values, "secret"):
            self.ask(
                f"Players will see this, and learn of {', '.join(names)}.",
                "y",
                "save",
                super().submit,
            )
        else:
            super().submit()

    def refused(self, refusal: Refusal) -> None:
        if refusal.field == "members":
            way = " Overriding is ^y." if self.owner.view.player is None else ""
            refusal = Refusal(f"{refusal}{way}", field="team")
        super().refused(refusal)

    def update_preview(self) -> None:
        state = self.owner.view.state
        with suppress(Refusal):  # the preview says what is wrong with it
            self._candidates.field = read_subjects(state, self.values["field"])
        self._candidates.leader = state.personas.get(next(iter(self._picker.ticked), 0))
        self._picker.refresh()
        if self._secret_default and (leader := self._candidates.leader):
            self._secret_default.follow(self, AddProject(name="", dd="", leader=leader.name))
        super().update_preview()

    def _team_terms(self, values: Values) -> dict[str, Any]:
        team = personas_ticked(self.owner, values["team"])
        if not team:
            raise Refusal("Tick a team with space, or press ^t for the best one.", field="team")
        toys, competencies = list[str](), list[str]()
        for persona in team:
            seat = self._candidates.seats.get(persona.id, Member(persona.id))
            toys += [f"{persona.name}={toy}" for toy in seat.toys or ()]
            if seat.competency is not None:
                competencies.append(f"{persona.name}={seat.competency}")
        leader, *members = (persona.name for persona in team)
        return {
            "leader": leader,
            "members": tuple(members),
            "toys": tuple(toys),
            "competencies": tuple(competencies),
        }

    def _operation(self, values: Values) -> AddProject | EditProject:
        typed = self.changes_in(values) if self.seen else values
        terms: dict[str, Any] = {
            **{name: text for name, text in typed.items() if name not in ("team", "start")},
            **self._team_terms(values),
            "quartiles": is_on(values, "quartiles"),
            "secret": is_on(values, "secret"),
            "gifts": self._gifts,
            "override": self._override,
        }
        if self.seen:
            return EditProject(project=self.seen, whole_lists=True, **terms)
        return AddProject(planned=values["start"] == "planned", **terms)

    def _outlook(self, values: Values) -> ProjectOutlook:
        return self.owner.campaign.preview(self._operation(values))

    def _forecast(self, values: Values) -> Drawing | Lines:
        if not values["dd"].strip():
            return lines([", ".join(f"{name} {dd_of(name)}" for name in DIFFICULTIES)], "faint")
        outlook = self._outlook(values)
        progress, notes = (
            outlook.progress,
            _remarks(outlook, may_override=self.owner.view.player is None),
        )
        project = replace(progress.project, name=progress.project.name or "it")
        if not (self.seen or project.after or values["start"] == "planned"):
            project = replace(project, stage="started")  # as it will be, so that is not supposed
        forecast = forecast_of(Progress(progress.state, project))
        notes += unwrapped(lines([*forecast.counts, *forecast.assumes][:2], "faint"))

        def draw(width: int) -> Lines:
            dates = wrapped(odds_sentence(progress.state, forecast.dates), width, "key")
            summary = [team_summary(progress, forecast), *dates, *notes]
            rows = self.preview.size.height - len(summary)
            if not forecast.by_roll or rows < 3:
                return summary
            return summary + chart_lines(progress, forecast, width, rows)

        return draw

    def _pick_best(self, *, free_only: bool) -> None:
        state, ticked = self.owner.view.state, self._picker.ticked
        if not state.roster:
            raise Refusal("The roster is empty. Add a persona first.")
        anyone = str((state.party or state.roster)[0].id)  # the other terms are read with a team
        outlook = self._outlook(self.values if ticked else self.values | {"team": anyone})
        project = outlook.progress.project
        usual = Duration(_USUAL_D100, outlook.duration_unit or "month")
        project = replace(project, duration=project.duration or usual)
        self.owner.work_out(
            partial(best_team, state, project, self._candidates.seats, free_only=free_only),
            lambda best: self._picker.tick(best.personas),
        )

    def _toggle_override(self) -> None:
        self._override = not self._override
        self.changed_elsewhere()

    def _ask_gifts(self) -> None:
        state = self.owner.view.state
        before = self.seen.gifts if self.seen else NO_GIFTS

        def preview(values: Values) -> Lines:
            gifts = show_gifts(read_gifts(state, typed_gifts(values), before))
            return lines([f"Its success gives {gifts or 'nothing more than EXPS'}."], "faint")

        def submit(values: Values) -> Then:
            preview(values)  # refuses what cannot be read
            self._gifts = typed_gifts(values)
            return self.changed_elsewhere

        rows = gift_rows(state, read_gifts(state, self._gifts, before), of_project=True)
        self.owner.open(Form("What it gives", rows, submit, verb="use", preview=preview))

    def _ask_stand_ins(self, persona: Persona) -> None:
        seats = self._candidates.seats
        seat = seats.get(persona.id, Member(persona.id))

        def submit(values: Values) -> Then:
            read = partial(whole, what="The competency", low=0, high=limits.BONUS)
            seats[persona.id] = Member(
                persona.id,
                competency=read_optional("competency", values["competency"], read),
                toys=read_optional("toys", values["toys"], read_toys),
            )
            return self.changed_elsewhere

        rows = [
            Field("competency", "Competency", show_field(seat.competency), "blank: from the sheet"),
            Field("toys", "Toys", show_field(seat.toys), "blank: their own", separator=", "),
        ]
        self.owner.open(Form(f"{persona.name}, on this project alone", rows, submit, verb="use"))

    def _what_if(self) -> None:
        progress = self._outlook(self.values).progress
        if progress.project.stage == "succeeded":
            raise Refusal("It has succeeded; there is nothing left to compare.")
        self.owner.open(Reader("What if", partial(what_if_lines, progress)))
