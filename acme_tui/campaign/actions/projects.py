"""Planning, starting, changing, stalling and abandoning projects."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign import wording
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.progress import Progress, busy
from acme_tui.campaign.records import Member, Need, Project, Run
from acme_tui.campaign.state import State, named
from acme_tui.parsing.text import required
from acme_tui.rules import limits, projects
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.clock import Duration, show_span
from acme_tui.rules.dice import Given, throw
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.words import fold


class Plan(Struct, frozen=True):
    name: str
    difficulty: int | str
    team: tuple[Member, ...]
    duration: Duration | None = None
    duration_die: Given = ()
    lab: Bonus = Bonus(0)
    quartiles: bool = True
    notes: str = ""

    def project(self, project_id: int) -> Project:
        dd = projects.dd_of(self.difficulty)
        return Project(
            project_id, self.name, dd, dd, self.team, self.duration, self.lab, self.quartiles
        )


def save(draft: Draft, project: Project) -> Project:
    """Store a project, starting or stopping its run's clock to suit its stage and needs."""
    progress = Progress(draft.state, project)
    working = project.stage == "started" and not progress.open_needs
    if project.run and working != (project.run.since is not None):
        run = replace(
            project.run, worked=progress.worked, since=draft.state.now if working else None
        )
        project = replace(project, run=run)
    return draft.put(project)


def _log(draft: Draft, project: Project, text: str, **facts: Any) -> Project:
    project = save(draft, project)
    team = tuple(seat.persona for seat in project.team)
    draft.log("project", f"{project.name}: {text}", project=project.id, personas=team, **facts)
    return project


def _checked_name(state: State, project: Project) -> Project:
    name = required(project.name, "The name", limits.NAME, "name")
    if named((other for other in state.projects.values() if other.id != project.id), name):
        raise Refusal(
            f"There is already a project called {quoted(name)}. Pick another name.", field="name"
        )
    return replace(project, name=name)


def check_team(state: State, project: Project) -> None:
    ids = [seat.persona for seat in project.team]
    for persona_id in ids:
        if persona_id not in state.personas:
            raise Refusal(
                "One of that team was removed in another terminal. Pick the team again.",
                field="members",
            )
        if ids.count(persona_id) > 1:
            raise Refusal(
                f"{state.personas[persona_id].name} is on the team twice. Name each once.",
                field="members",
            )
    if faults := Progress(state, project).faults:
        raise Refusal(f"{' '.join(faults)} Change the leader or the members.", field="members")


def busy_warnings(state: State, project: Project) -> list[str]:
    taken = busy(state, apart_from=project.id)
    seats = [seat.persona for seat in project.team if seat.persona in taken]
    return [f"{state.personas[seat].name} is also on {taken[seat]}." for seat in seats]


def _team_names(state: State, project: Project) -> str:
    leader, *members = (persona.name for persona in Progress(state, project).personas)
    return f"led by {leader}" + (f", with {', '.join(members)}" if members else "")


def _bonus_line(state: State, project: Project) -> str:
    progress = Progress(state, project)
    return ", ".join(
        f"{each.name} {bonus:+}"
        for each, bonus in zip(progress.team, progress.bonuses, strict=True)
    )


def _keep_notes(draft: Draft, project: Project, notes: str) -> Project:
    if notes == project.notes:
        return project
    return _log(
        draft,
        replace(project, notes=notes),
        f"notes: {' '.join(notes.split()) or 'cleared'}",
        secret=True,
    )


def create(draft: Draft, plan: Plan, *, planned: bool = False) -> Project:
    project = _checked_name(draft.state, plan.project(draft.next_id))
    check_team(draft.state, project)
    lines = [_bonus_line(draft.state, project)]
    unit = projects.duration_unit(plan.difficulty)
    if plan.duration is None and unit:
        dice = throw(draft.rng, 1, 100, plan.duration_die, what="The duration")
        project = replace(project, duration=Duration(dice[0].face, unit))
        lines.append(f"Duration: d100 {unit}s, {wording.sourced(dice)}")
    elif plan.duration_die:
        raise Refusal(
            "No d100 is rolled for this duration. Leave the die out.", field="duration_die"
        )
    if not planned:
        project = _started(draft, project)
    terms = (
        f"DD {project.dd}, {project.duration or 'no duration yet'}, "
        f"{_team_names(draft.state, project)}"
    )
    project = _log(
        draft, project, f"{'planned' if planned else 'started'}. {terms}", lines=tuple(lines)
    )
    return _keep_notes(draft, project, plan.notes)


def _started(draft: Draft, project: Project) -> Project:
    if project.duration is None:
        raise Refusal(
            f"From DD {projects.PLOT_PROTECTED} up no duration is rolled. "
            f"Give {project.name} one to start it.",
            field="duration",
        )
    draft.warnings += busy_warnings(draft.state, project)
    run = Run(1, project.dd, draft.state.house.month_days)
    return replace(project, stage="started", run=run, started_at=draft.state.now)


def _in_stage(draft: Draft, seen: Project, verb: str, *stages: str) -> Project:
    project = draft.current(seen)
    if project.stage not in stages:
        progress = Progress(draft.state, project)
        waiting = (
            f" It needs {', '.join(progress.open_needs)}; mark that met."
            if progress.open_needs
            else ""
        )
        now = "paused" if project.stage == "paused" else progress.status
        raise Refusal(f"{project.name} is {now}, so it cannot be {verb}.{waiting}")
    return project


def start(draft: Draft, seen: Project) -> Project:
    if draft.current(seen).stage == "abandoned":
        return resume(draft, seen)
    project = _in_stage(draft, seen, "started", "planned")
    check_team(draft.state, project)
    return _log(draft, _started(draft, project), f"started. DD {project.dd}, {project.duration}")


def pause(draft: Draft, seen: Project) -> Project:
    return _log(
        draft, replace(_in_stage(draft, seen, "paused", "started"), stage="paused"), "paused"
    )


def resume(draft: Draft, seen: Project) -> Project:
    """After a pause, or after being abandoned: the work goes on from where it stopped, at its
    lowered DD.
    """
    project = _in_stage(draft, seen, "resumed", "paused", "abandoned")
    text = "resumed" if project.stage == "paused" else f"taken up again at DD {project.dd}"
    project = replace(project, ended_at=None)
    if project.run is None:
        return _log(draft, _started(draft, project), text)
    draft.warnings += busy_warnings(draft.state, project) + Progress(draft.state, project).faults
    return _log(draft, replace(project, stage="started"), text)


def abandon(draft: Draft, seen: Project) -> Project:
    project = _in_stage(draft, seen, "abandoned", "planned", "started", "paused")
    return _log(
        draft,
        replace(project, stage="abandoned", ended_at=draft.state.now),
        f"abandoned at DD {project.dd}",
    )


def check_not_elapsed(progress: Progress, duration: Duration) -> None:
    if duration.seconds(progress.run.month_days) <= progress.worked:
        raise Refusal(
            f"{show_span(progress.worked)} of this run have already elapsed. "
            "Give a length beyond that.",
            field="duration",
        )


def check_shorter(progress: Progress, duration: Duration, month_days: int) -> None:
    seconds = duration.seconds(month_days)
    if seconds >= progress.points[-1] and seconds > 1:  # one second stays one second
        last = progress.project.duration
        raise Refusal(
            f"{duration} is not shorter than {last}. Give a shorter duration.", field="duration"
        )


def shorten(draft: Draft, seen: Project, duration: Duration) -> Project:
    project = _in_stage(draft, seen, "shortened", "started", "paused")
    progress = Progress(draft.state, project)
    if progress.points_ahead[0] == progress.worked:
        raise Refusal(
            f"{project.name} has a roll due. Roll it first; a failure lets you shorten the run."
        )
    if not progress.run.failed_at:
        raise Refusal(
            "A run can be shortened only after a failed quartile. "
            "To overrule that, edit its duration."
        )
    check_shorter(progress, duration, progress.run.month_days)
    check_not_elapsed(progress, duration)
    return _log(
        draft,
        replace(project, duration=duration),
        f"run shortened from {project.duration} to {duration}",
    )


def edit(draft: Draft, seen: Project, fields: dict[str, Any]) -> Project:
    state, before = draft.state, draft.current(seen)
    after = _checked_name(state, draft.edited(seen, fields))
    if (
        before.stage == "succeeded"
        and replace(after, name=before.name, notes=before.notes) != before
    ):
        raise Refusal(f"{before.name} has succeeded. Only its name and notes can change.")
    overridden = " (overridden)" if before.run else ""
    changes = [f"renamed from {before.name}"] if after.name != before.name else []
    if after.dd != before.dd:
        changes.append(f"DD {before.dd}→{after.dd}{overridden}")
        after = replace(after, first_dd=after.first_dd if before.rolls_made else after.dd)
        if after.run and not after.run.failed_at:
            after = replace(after, run=replace(after.run, dd_at_start=after.dd))
    if after.duration != before.duration:
        if after.duration is None:
            raise Refusal("Give a duration.", field="duration")
        check_not_elapsed(Progress(state, before), after.duration)
        changes.append(f"duration {after.duration}{overridden}")
    if [seat.persona for seat in after.team] != [seat.persona for seat in before.team]:
        check_team(state, after)
        draft.warnings += busy_warnings(state, after)
        changes.append(f"now {_team_names(state, after)}")
    elif any(
        old != new and not state.personas[new.persona].npc
        for old, new in zip(before.team, after.team, strict=True)
    ):
        changes.append("competencies or toys changed")
    if after.lab != before.lab:
        changes.append(f"lab {after.lab}")
    if after.quartiles != before.quartiles:
        changes.append(f"quartiles {'on' if after.quartiles else 'off'}")
    project = replace(after, notes=before.notes)
    if project != before:
        text = "; ".join(changes) or "a referee persona's competency or toys changed"
        project = _log(
            draft, project, text, lines=(_bonus_line(state, project),), secret=not changes
        )
    return _keep_notes(draft, project, after.notes)


def add_need(draft: Draft, seen: Project, text: str) -> Project:
    project = _in_stage(draft, seen, "given a need", "planned", "started", "paused")
    need = Need(required(text, "The need", limits.NAME, "need"))
    if need in project.needs:
        raise Refusal(f"{project.name} already needs {need.text}.", field="need")
    return _log(draft, replace(project, needs=(*project.needs, need)), f"needs {need.text}")


def meet_need(draft: Draft, seen: Project, text: str) -> Project:
    """The open need with that text, or with a unique part of it."""
    project = draft.current(seen)
    waiting = Progress(draft.state, project).open_needs
    found = [need for need in waiting if need == text] or [
        need for need in waiting if fold(text) in fold(need)
    ]
    if len(found) != 1:
        choice = f"Name one of: {', '.join(waiting)}." if waiting else "It has none."
        raise Refusal(f"{quoted(text)} is not one open need of {project.name}. {choice}")
    needs = tuple(
        Need(need.text, met=True) if need.text == found[0] else need for need in project.needs
    )
    return _log(draft, replace(project, needs=needs), f"need met: {found[0]}")
