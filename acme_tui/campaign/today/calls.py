"""The calls for a roll that are open."""

from collections.abc import Iterable

from acme_tui.campaign.saved.records import Call, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import is_due
from acme_tui.campaign.today.players import is_player
from acme_tui.campaign.today.progress import Progress


def waiting(state: State, player: str | None = None) -> list[Call]:
    """Those not yet answered, oldest first. An answer for a project is kept until its roll."""
    calls = [call for call in state.calls.values() if not call.dice]
    return [call for call in calls if player is None or is_player(owner(state, call), player)]


def for_project(state: State, project: Project) -> dict[int, Call]:
    """By persona id."""
    return {call.persona: call for call in state.calls.values() if call.project == project.id}


def is_stale(state: State, call: Call) -> bool:
    """Whether what it was for can no longer be rolled."""
    if call.project:
        progress = Progress(state, state.projects[call.project])
        seated = state.personas[call.persona] in progress.personas
        return progress.status != "due" or not seated or progress.project.secret
    if call.activity and not is_due(state, state.activities[call.activity]):
        return True
    return state.personas[call.persona].retired or state.personas[call.persona].npc


def owner(state: State, call: Call) -> str | None:
    return state.personas[call.persona].player


def first_entry_of(calls: Iterable[Call]) -> int | None:
    """For the entry that answers or ends them."""
    return min((call.first_entry for call in calls), default=None)
