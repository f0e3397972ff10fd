"""The calls for a roll that are open."""

from collections.abc import Iterable

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Call, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import is_due
from acme_tui.campaign.today.players import is_player
from acme_tui.campaign.today.progress import Progress


def waiting(state: State, player: str | None = None) -> list[Call]:
    """Those not yet answered, oldest first. A project or a contest keeps each until its roll."""
    calls = [call for call in state.calls.values() if not (call.dice or call.result)]
    return [call for call in calls if player is None or is_player(owner(state, call), player)]


def for_project(state: State, project: Project) -> dict[int | None, Call]:
    """The calls for that project's roll, by persona id."""
    return {call.persona: call for call in state.calls.values() if call.project == project.id}


def in_group(state: State, group: int | None) -> list[Call]:
    return [call for call in state.calls.values() if group and call.group == group]


def roller(state: State, call: Call) -> Persona | str:
    return state.personas[call.persona] if call.persona else call.name


def name_of(state: State, call: Call) -> str:
    return state.personas[call.persona].name if call.persona else call.name


def owner(state: State, call: Call) -> str | None:
    persona = state.personas.get(call.persona or 0)
    return persona.player if persona and not persona.npc else None


def is_stale(state: State, call: Call) -> bool:
    """Whether what it was for can no longer be rolled."""
    if call.against:
        sides = [roller(state, side) for side in in_group(state, call.group)]
        return any(isinstance(side, Persona) and side.retired for side in sides)
    persona = state.personas[call.persona or 0]
    if call.project:
        return not _may_roll_for(Progress(state, state.projects[call.project]), persona)
    if call.activity and not is_due(state, state.activities[call.activity]):
        return True
    return persona.retired or persona.npc


def _may_roll_for(progress: Progress, persona: Persona) -> bool:
    return progress.status == "due" and persona in progress.personas and not progress.project.secret


def first_entry_of(calls: Iterable[Call]) -> int | None:
    """The entry that made the first of them, which whatever answers or ends them is part of."""
    return min((call.first_entry for call in calls), default=None)
