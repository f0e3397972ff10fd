"""Changing a project's terms or its team."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import ProjectReport
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import show_gifts
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.base import Operation, those_given
from acme_tui.operations.gifts import TypedGifts, read_gifts
from acme_tui.operations.projects import project_steps, team_input
from acme_tui.operations.projects.checks import (
    ProjectOutlook,
    allowed,
    allowed_mark,
    bonus_line,
    check_team,
    checked_name,
    checked_order,
    log_notes,
    outlook,
    public_names,
)
from acme_tui.operations.projects.needs import protect_by_plot
from acme_tui.operations.projects.project_steps import log_project, read_duration, team_names
from acme_tui.operations.projects.terms import (
    lab_warnings,
    read_after,
    read_difficulty,
    read_labs,
    show_labs,
)
from acme_tui.operations.roster.subjects import read_subjects
from acme_tui.operations.typed_lists import TypedList
from acme_tui.parsing.text import paragraphs
from acme_tui.rules import projects
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.words import listed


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
    secret: bool | None = None

    def _team(self, draft: Draft, seen: Project) -> tuple[Member, ...]:
        personas = team_input.change_team(
            draft,
            seen,
            leader=self.leader,
            members=self.members,
            joining=self.joining,
            leaving=self.leaving,
        )
        seats = {seat.persona: self._kept_of(seat) for seat in seen.team}
        team = tuple(seats.get(persona.id, Member(persona.id)) for persona in personas)
        return team_input.with_stand_ins(
            draft.state, team, self.toys or (), self.competencies or ()
        )

    def _kept_of(self, seat: Member) -> Member:
        """The seat without the stand-ins that a whole list replaces."""
        if self.whole_lists and self.toys is not None:
            seat = replace(seat, toys=None)
        if self.whole_lists and self.competencies is not None:
            seat = replace(seat, competency=None)
        return seat

    def _terms(self, state: State, seen: Project) -> dict[str, Any]:
        """The terms that were typed, by their fields in the record."""
        fields = those_given(name=self.name, quartiles=self.quartiles, secret=self.secret)
        if self.dd is not None:
            fields["dd"] = projects.dd_of(read_difficulty(self.dd))
        if self.duration is not None:
            fields["duration"] = read_duration(state, self.duration)
        if self.lab is not None:
            fields["lab"], fields["labs"] = read_labs(state, self.lab, seen.labs)
        if self.field is not None:
            with blame_field("field"):
                fields["field"] = read_subjects(state, self.field)
        if self.after is not None:
            fields["after"] = read_after(state, self.after)
        fields["gifts"] = read_gifts(state, self.gifts, seen.gifts)
        if self.notes is not None:
            fields["notes"] = paragraphs(self.notes)
        return fields

    def _edited(self, draft: Draft) -> Project:
        current = draft.project(self.project)
        seen = self.project if isinstance(self.project, Project) else current
        fields = {"team": self._team(draft, seen), **self._terms(draft.state, seen)}
        project = draft.edited(seen, fields)
        checked_order(draft.state, project)
        if self.override or project.personas != current.personas:
            return allowed(draft.state, project, override=self.override)
        return project

    def preview(self, draft: Draft) -> ProjectOutlook:
        project = self._edited(draft)
        return outlook(
            draft.state, project, project.dd, lab_warnings(project, self.lab, self.gifts)
        )

    def run(self, draft: Draft) -> ProjectReport:
        state, before = draft.state, draft.project(self.project)
        after = checked_name(state, self._edited(draft))
        project = replace(after, notes=before.notes, secret=before.secret)
        _check_edit(state, before, project)
        if project.dd != before.dd:
            project = _with_new_dd(project)
            if before.rolls_made:
                draft.warn(
                    "Its earlier rolls keep their DD. "
                    f"If it was wrong from the start, undo this and correct #{project.id}."
                )
        log_edit(draft, project)
        _log_secrecy(draft, draft.current(project), secret=after.secret)
        if self.dd and not Progress(state, project).finished:
            protect_by_plot(draft, project, self.dd)
        for warning in lab_warnings(project, self.lab, self.gifts):
            draft.warn(warning)
        return log_notes(draft, project, after.notes)


def _check_edit(state: State, before: Project, after: Project) -> None:
    if before.stage == "succeeded" and replace(after, name=before.name) != before:
        raise Refusal(
            f"{before.name} has succeeded. Only its name, notes and secrecy can change. For a "
            "wrong DD or team, correct its first entry or its rolls in the log."
        )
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
    if after.personas != before.personas:
        check_team(state, after)


def log_edit(draft: Draft, project: Project) -> None:
    """Store a project with other terms, and log how they differ."""
    state, before = draft.state, draft.current(project)
    if project != before:
        changes = _public_changes(state, before, project)
        text = "; ".join(changes) or _secret_change(before, project)
        log_project(draft, project, text, lines=(bonus_line(state, project),), secret=not changes)


def _log_secrecy(draft: Draft, project: Project, *, secret: bool) -> None:
    if secret == project.secret:
        return
    state, changed = draft.state, replace(project, secret=secret)
    if secret:
        log_project(draft, changed, "secret from now on", secret=True)
        if others := _open_projects_naming(state, project):
            names = listed(others)
            draft.warn(f"Older entries of {names} may name it, and players still see those.")
        return
    log_project(draft, changed, "shown to the players, with its past", secret=True)
    team = Progress(state, project).personas
    if hidden := [state.short_names[persona.id] for persona in team if persona.npc]:
        draft.warn(f"Players now see {', '.join(hidden)} on its team.")


def _open_projects_naming(state: State, project: Project) -> list[str]:
    return [
        other.name
        for other in state.projects.values()
        if not other.secret
        and project.id in (*other.after, *(need.project for need in other.needs))
    ]


def _secret_change(before: Project, after: Project) -> str:
    if after.gifts != before.gifts:
        return f"will give {show_gifts(after.gifts) or 'nothing'}"
    if after.after != before.after:
        return "the secret projects that it waits for changed"
    if after.follows != before.follows:
        return "the secret projects that it follows changed"
    if after.team_allowed != before.team_allowed:
        return "its team is allowed (overridden)"
    return "a referee persona's competency or toys changed"


def _with_new_dd(project: Project) -> Project:
    """Make a new DD the one that the project, or its run, began with, if that has had no roll."""
    if not project.rolls_made:
        project = replace(project, first_dd=project.dd)
    if project.run and not project.run.failed_at:
        project = replace(project, run=replace(project.run, dd_at_start=project.dd))
    return project


def _public_changes(state: State, before: Project, after: Project) -> list[str]:
    return [
        *_changes_of_goal(before, after),
        *_changes_of_team(state, before, after),
        *_changes_of_means(before, after),
        *_changes_of_timing(state, before, after),
    ]


def _changes_of_goal(before: Project, after: Project) -> Iterator[str]:
    overridden = " (overridden)" if before.run else ""
    if after.name != before.name:
        yield f"renamed from {before.name}"
    if after.dd != before.dd:
        yield f"DD {before.dd}→{after.dd}{overridden}"
    if after.duration != before.duration:
        yield f"duration {after.duration}{overridden}"


def _changes_of_team(state: State, before: Project, after: Project) -> Iterator[str]:
    if after.personas != before.personas:
        yield f"now {team_names(state, after)}{allowed_mark(state, after)}"
    elif any(not state.personas[seat.persona].npc for seat in set(after.team) - set(before.team)):
        yield "competencies or toys changed"


def _changes_of_means(before: Project, after: Project) -> Iterator[str]:
    if (after.lab, after.labs) != (before.lab, before.labs):
        yield f"lab {show_labs(after) or 'none'}"
    if after.field != before.field:
        yield f"field {', '.join(after.field) or 'none'}"


def _changes_of_timing(state: State, before: Project, after: Project) -> Iterator[str]:
    if (earlier := public_names(state, after.after)) != public_names(state, before.after):
        yield f"after {earlier or 'nothing'}"
    if (followed := public_names(state, after.follows)) != public_names(state, before.follows):
        yield "waits its turn" if followed else "no longer waits its turn"
    if after.quartiles != before.quartiles:
        yield f"quartiles {'on' if after.quartiles else 'off'}"
