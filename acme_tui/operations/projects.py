"""Making a project, and changing its terms."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from acme_tui.campaign import wording
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.gifts import show_gifts
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.records import Member, Project
from acme_tui.campaign.reports import ProjectReport, Report, report_project
from acme_tui.campaign.state import State, named
from acme_tui.operations import project_steps, team_input
from acme_tui.operations.base import Operation, read_optional
from acme_tui.operations.gifts import TypedGifts, read_gifts
from acme_tui.operations.project_steps import check_team, log_project, read_duration, team_names
from acme_tui.operations.project_terms import read_after, read_difficulty, read_labs, show_labs
from acme_tui.operations.subjects import read_subjects, unheld
from acme_tui.operations.team_input import TypedList
from acme_tui.parsing import numbers
from acme_tui.parsing.text import paragraphs, required
from acme_tui.rules import limits, projects, teams
from acme_tui.rules.clock import Duration, Unit
from acme_tui.rules.dice import throw
from acme_tui.rules.refusal import Refusal, blame_field, quoted


class ProjectOutlook(Report, frozen=True, kw_only=True):
    """A project as it would be, even with a team that would be refused."""

    progress: Progress
    team_fault: str
    duration_unit: Unit | None  # of the d100, if no duration is given


def _outlook(state: State, project: Project, target: int | str) -> ProjectOutlook:
    fault = ""
    try:
        check_team(state, project)
    except Refusal as refusal:
        fault = str(refusal)
    progress = Progress(state, project)
    return ProjectOutlook(
        progress=progress,
        team_fault=fault,
        duration_unit=projects.duration_unit(target),
        warnings=(*progress.double_bookings, *unheld(state, project.field)),
    )


def _checked_name(state: State, project: Project) -> Project:
    name = required(project.name, "The name", limits.NAME, "name")
    if named((other for other in state.projects.values() if other.id != project.id), name):
        raise Refusal(
            f"There is already a project called {quoted(name)}. Pick another name.", field="name"
        )
    return replace(project, name=name)


def _checked_order(state: State, project: Project) -> None:
    with blame_field("after"):
        project_steps.refuse_circle(state, project)


def _allowed(state: State, project: Project, *, override: bool) -> Project:
    progress = Progress(state, replace(project, team_allowed=False))
    illegal = bool(teams.team_faults(progress.team, state.house))
    return replace(project, team_allowed=override and illegal)


def _allowed_mark(state: State, project: Project) -> str:
    """It would tell players something of a referee persona's Level."""
    hidden = any(persona.npc for persona in Progress(state, project).personas)
    return " (overridden)" if project.team_allowed and not hidden else ""


def _bonus_line(state: State, project: Project) -> str:
    progress = Progress(state, project)
    return ", ".join(
        f"{each.name} {bonus:+}"
        for each, bonus in zip(progress.team, progress.bonuses, strict=True)
    )


def _log_notes(draft: Draft, project: Project, notes: str) -> ProjectReport:
    project = draft.current(project)
    if notes == project.notes:
        return report_project(Progress(draft.state, project))
    text = f"notes: {' '.join(notes.split()) or 'cleared'}"
    return log_project(draft, replace(project, notes=notes), text, secret=True)


class AddProject(Operation[ProjectReport, ProjectOutlook], frozen=True, kw_only=True):
    """Make a project, and start it today unless it is `planned`."""

    name: str
    dd: str
    leader: str
    members: TypedList = ()
    toys: TypedList = ()
    competencies: TypedList = ()
    duration: str = ""
    duration_die: str = ""
    lab: str = ""
    quartiles: bool = True
    notes: str = ""
    planned: bool = False
    field: str = ""
    after: TypedList = ()
    gifts: TypedGifts = TypedGifts()
    override: bool = False  # allow a team that is illegal

    def _project(self, draft: Draft) -> Project:
        dd = projects.dd_of(read_difficulty(self.dd))
        personas = team_input.read_team(draft, self.leader, self.members)
        team = tuple(Member(persona.id) for persona in personas)
        lab, labs = read_labs(draft.state, self.lab)
        with blame_field("field"):
            field = read_subjects(draft.state, self.field)
        project = Project(
            draft.next_id,
            name=self.name,
            dd=dd,
            first_dd=dd,
            team=team_input.with_stand_ins(draft.state, team, self.toys, self.competencies),
            duration=read_duration(draft.state, self.duration),
            lab=lab,
            labs=labs,
            quartiles=self.quartiles,
            field=field,
            after=read_after(draft.state, self.after),
            gifts=read_gifts(draft.state, self.gifts),
        )
        return _allowed(draft.state, project, override=self.override)

    def preview(self, draft: Draft) -> ProjectOutlook:
        return _outlook(draft.state, self._project(draft), read_difficulty(self.dd))

    def run(self, draft: Draft) -> ProjectReport:
        state = draft.state
        project = _checked_name(state, self._project(draft))
        check_team(state, project)
        lines = [_bonus_line(state, project)]
        unit = projects.duration_unit(read_difficulty(self.dd))
        given = read_optional("duration_die", self.duration_die, partial(numbers.dice, sides=100))
        if project.duration is None and unit:
            dice = throw(draft.rng, 1, 100, given or (), what="The duration")
            project = replace(project, duration=Duration(dice[0].face, unit))
            lines.append(f"Duration: d100 {unit}s, {wording.sourced(dice)}")
        elif given:
            raise Refusal(
                "No d100 is rolled for this duration. Leave the die out.", field="duration_die"
            )
        if project.after or not self.planned:
            started = project_steps.started(state, project)  # which refuses one with no duration
            project = project if Progress(state, project).awaited else started
        duration = project.duration or "no duration yet"
        text = f"{project.stage}. DD {project.dd}, {duration}, {team_names(state, project)}"
        text += _allowed_mark(state, project)
        if project.after:
            text += f", after {_after_names(state, project)}"
        log_project(draft, project, text, lines=tuple(lines))
        for warning in unheld(state, project.field):
            draft.warn(warning)
        return _log_notes(draft, project, paragraphs(self.notes))


class EditProject(Operation[ProjectReport, ProjectOutlook], frozen=True, kw_only=True):
    """Change the terms that are given. Unless `members` is, a replaced leader stays a member."""

    project: str | Project
    name: str | None = None
    dd: str | None = None
    leader: str | None = None
    members: TypedList | None = None
    joining: tuple[str, ...] = ()
    leaving: tuple[str, ...] = ()
    toys: TypedList | None = None
    competencies: TypedList | None = None
    whole_lists: bool = False  # `toys` and `competencies` also clear those that they leave out
    duration: str | None = None
    lab: str | None = None
    quartiles: bool | None = None
    notes: str | None = None
    field: str | None = None
    after: TypedList | None = None
    gifts: TypedGifts = TypedGifts()
    override: bool = False  # allow a team that is illegal

    def _team(self, draft: Draft, seen: Project) -> tuple[Member, ...]:
        personas = team_input.change_team(
            draft,
            seen,
            leader=self.leader,
            members=self.members,
            joining=self.joining,
            leaving=self.leaving,
        )
        seats = {seat.persona: seat for seat in seen.team}
        team = tuple(seats.get(persona.id, Member(persona.id)) for persona in personas)
        if self.whole_lists and self.toys is not None:
            team = tuple(replace(seat, toys=None) for seat in team)
        if self.whole_lists and self.competencies is not None:
            team = tuple(replace(seat, competency=None) for seat in team)
        return team_input.with_stand_ins(
            draft.state, team, self.toys or (), self.competencies or ()
        )

    def _edited(self, draft: Draft) -> Project:
        current = draft.project(self.project)
        seen = self.project if isinstance(self.project, Project) else current
        fields: dict[str, Any] = {"team": self._team(draft, seen)}
        if self.name is not None:
            fields["name"] = self.name
        if self.dd is not None:
            fields["dd"] = projects.dd_of(read_difficulty(self.dd))
        if self.duration is not None:
            fields["duration"] = read_duration(draft.state, self.duration)
        if self.lab is not None:
            fields["lab"], fields["labs"] = read_labs(draft.state, self.lab, seen.labs)
        if self.field is not None:
            with blame_field("field"):
                fields["field"] = read_subjects(draft.state, self.field)
        if self.after is not None:
            fields["after"] = read_after(draft.state, self.after)
        fields["gifts"] = read_gifts(draft.state, self.gifts, seen.gifts)
        if self.quartiles is not None:
            fields["quartiles"] = self.quartiles
        if self.notes is not None:
            fields["notes"] = paragraphs(self.notes)
        project = draft.edited(seen, fields)
        _checked_order(draft.state, project)
        if self.override or _seated(project) != _seated(current):
            return _allowed(draft.state, project, override=self.override)
        return project

    def preview(self, draft: Draft) -> ProjectOutlook:
        project = self._edited(draft)
        return _outlook(draft.state, project, project.dd)

    def run(self, draft: Draft) -> ProjectReport:
        state, before = draft.state, draft.project(self.project)
        after = _checked_name(state, self._edited(draft))
        if (
            before.stage == "succeeded"
            and replace(after, name=before.name, notes=before.notes) != before
        ):
            raise Refusal(f"{before.name} has succeeded. Only its name and notes can change.")
        if after.duration != before.duration:
            if after.duration is None:
                raise Refusal("Give a duration.", field="duration")
            project_steps.check_not_elapsed(Progress(state, before), after.duration)
        if before.run and set(after.after) - set(before.after):
            raise Refusal(
                f"{before.name} has already started. To make it wait for another project, "
                "add that as a need.",
                field="after",
            )
        if _seated(after) != _seated(before):
            check_team(state, after)
        project = replace(after, notes=before.notes)
        if project.dd != before.dd:
            project = _with_new_dd(project)
        if project != before:
            changes = _public_changes(state, before, project)
            text = "; ".join(changes) or _secret_change(before, project)
            log_project(
                draft, project, text, lines=(_bonus_line(state, project),), secret=not changes
            )
        return _log_notes(draft, project, after.notes)


def _seated(project: Project) -> list[int]:
    return [seat.persona for seat in project.team]


def _after_names(state: State, project: Project) -> str:
    return " and ".join(state.projects[each].name for each in project.after)


def _secret_change(before: Project, after: Project) -> str:
    if after.gifts != before.gifts:
        return f"will give {show_gifts(after.gifts) or 'nothing'}"
    if after.team_allowed != before.team_allowed:
        return "its team is allowed (overridden)"
    return "a referee persona's competency or toys changed"


def _with_new_dd(project: Project) -> Project:
    """A DD changed before any roll is the one that the project, or its run, began with."""
    if not project.rolls_made:
        project = replace(project, first_dd=project.dd)
    if project.run and not project.run.failed_at:
        project = replace(project, run=replace(project.run, dd_at_start=project.dd))
    return project


def _public_changes(state: State, before: Project, after: Project) -> list[str]:
    overridden = " (overridden)" if before.run else ""
    changes = []
    if after.name != before.name:
        changes.append(f"renamed from {before.name}")
    if after.dd != before.dd:
        changes.append(f"DD {before.dd}→{after.dd}{overridden}")
    if after.duration != before.duration:
        changes.append(f"duration {after.duration}{overridden}")
    if _seated(after) != _seated(before):
        changes.append(f"now {team_names(state, after)}{_allowed_mark(state, after)}")
    elif any(not state.personas[seat.persona].npc for seat in set(after.team) - set(before.team)):
        changes.append("competencies or toys changed")
    if (after.lab, after.labs) != (before.lab, before.labs):
        changes.append(f"lab {show_labs(after) or 'none'}")
    if after.field != before.field:
        changes.append(f"field {', '.join(after.field) or 'none'}")
    if after.after != before.after:
        changes.append(f"after {_after_names(state, after) or 'nothing'}")
    if after.quartiles != before.quartiles:
        changes.append(f"quartiles {'on' if after.quartiles else 'off'}")
    return changes
