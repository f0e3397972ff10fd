"""In words: what a plan leaves out, and why things as they stand may look quicker."""

from collections import Counter
from collections.abc import Sequence

from acme_tui.campaign.future.trials.board import BoardTrials
from acme_tui.campaign.future.trials.comparison import overlap
from acme_tui.campaign.future.trials.future import Future
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.rules.words import listed

_MOST_NAMED = 3


def _some(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} others"]
    return listed(names)


def left_out(today: Future) -> list[str]:
    names = [
        work.name
        for work in today.board.work.values()
        if isinstance(work, Project) and not work.secret and not today.has_date(work.id)
    ]
    return [f"Leaves out {_some(names)}, for which there is no date."] if names else []


def unused(state: State, asked: Sequence[int], planned: Sequence[Project]) -> list[str]:
    seated = {persona for project in planned for persona in project.personas}
    names = [state.short_names[persona] for persona in asked if persona not in seated]
    return [f"No plan with {_some(names)} was found to be sooner."] if names else []


def _loads(board: BoardTrials, projects: Sequence[Project]) -> Counter[int]:
    """The most projects that each persona would usually be on at once."""
    loads: Counter[int] = Counter()
    for project in projects:
        beside = [other for other in projects if overlap(board, project.id, other.id) >= 0.5]
        load = Counter(persona for other in beside for persona in other.personas)
        loads |= Counter({member: load[member] for member in project.personas})
    return loads


def on_how_it_stands(board: BoardTrials, projects: Sequence[Project], at_once: int) -> list[str]:
    state, loads = board.state, _loads(board, projects)
    said = []
    if busy := [state.short_names[each] for each, load in loads.items() if load > at_once]:
        said.append(f"As it stands, {_some(busy)} would be on more at once than a plan allows.")
    if gone := [state.personas[each].name for each in loads if state.personas[each].retired]:
        said.append(f"As it stands counts the retired {_some(gone)}, and a plan cannot.")
    return said
