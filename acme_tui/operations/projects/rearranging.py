"""Taking a piece of advice, or applying a plan, as one action."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.future.changes import ProjectChange, Rearrangement, ToyMove
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress, holding_back
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.projects.checks import check_team
from acme_tui.operations.projects.editing import log_edit
from acme_tui.operations.projects.needs import add_need
from acme_tui.operations.projects.project_steps import log_stage, refuse_circle, set_going
from acme_tui.operations.projects.stages import check_stage
from acme_tui.operations.roster.personas import edit_persona
from acme_tui.rules.refusal import Refusal

_MAY_CHANGE = ("team", "team_allowed", "labs", "quartiles", "follows")
_STALE = "That was worked out before another terminal's change. Ask for it again."


class ApplyChanges(DicelessOperation[Report], frozen=True, kw_only=True):
    changes: Rearrangement

    def run(self, draft: Draft) -> Report:
        for change in self.changes.projects:
            _change_project(draft, change)
        for change in self.changes.projects:  # half of a new order may make a circle with the old
            refuse_circle(draft.state, draft.current(change.was))
        if self.changes.toy:
            _move_toy(draft, self.changes.toy)
        return Report()


def _is_stale(state: State, current: Project, change: ProjectChange) -> bool:
    """Whether the project has changed since, or anyone or anything that it names has gone."""
    if any(getattr(current, name) != getattr(change.was, name) for name in ("stage", *_MAY_CHANGE)):
        return True
    personas = map(state.personas.get, change.becomes.personas)
    return not all([*personas, *map(state.projects.get, change.becomes.follows)])


def _change_project(draft: Draft, change: ProjectChange) -> None:
    state, was, becomes = draft.state, change.was, change.becomes
    current = draft.current(was)
    check_stage(Progress(state, current), "planned", "started", "paused", verb="rearranged")
    if _is_stale(state, current, change):
        raise Refusal(_STALE)
    project = replace(current, **{name: getattr(becomes, name) for name in _MAY_CHANGE})
    if project.team != current.team:
        check_team(state, project)
    log_edit(draft, project)
    project = draft.current(was)
    if (was.stage, becomes.stage) == ("started", "paused"):
        log_stage(draft, replace(project, stage="paused"))
    elif was.stage != becomes.stage == "started" and not holding_back(state, project):
        log_stage(draft, set_going(state, project))
    for need in becomes.needs[len(was.needs) :]:
        add_need(draft, draft.current(was), need)


def _move_toy(draft: Draft, move: ToyMove) -> None:
    personas = draft.state.personas
    if not {move.giver, move.taker} <= set(personas) or move.toy not in personas[move.giver].toys:
        raise Refusal(_STALE)
    for persona in move.made(draft.state):
        edit_persona(draft, personas[persona.id], {"toys": persona.toys})
