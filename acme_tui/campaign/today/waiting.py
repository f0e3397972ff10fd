"""Which projects wait for which."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress, awaited

T = TypeVar("T", bound=Hashable)


def earliest_first(ends: Iterable[T], earlier: Callable[[T], Iterable[T]]) -> list[T]:
    """The ends and all that they go back to. Each follows its `earlier` ones, but for a circle."""
    ordered: list[T] = []
    seen: set[T] = set()
    path: list[T] = []
    left = [iter(ends)]
    while left:
        step = next((each for each in left[-1] if each not in seen), None)
        if step is not None:
            seen.add(step)
            path.append(step)
            left.append(iter(earlier(step)))
            continue
        left.pop()
        if path:
            ordered.append(path.pop())
    return ordered


def earlier_links(state: State, project: Project) -> list[Project]:
    """All that it waits for, however far back. Each comes after what it waits for itself."""

    def earlier(project_id: int) -> list[int]:
        link = project if project_id == project.id else state.projects[project_id]
        return [each.id for each in awaited(state, link)]

    return [state.projects[link_id] for link_id in earliest_first([project.id], earlier)[:-1]]


def waiting_for(state: State, project: Project) -> list[Project]:
    return [
        other
        for other in state.projects.values()
        if project.id in other.waits_for and not Progress(state, other).finished
    ]


def last_link(state: State, project: Project) -> Project:
    """The end of the longest chain that goes on from this project."""
    ends = [project]
    while later := {each.id: each for end in ends for each in waiting_for(state, end)}:
        ends = list(later.values())
    return ends[-1]


def waits_in_vain(state: State, project: Project) -> bool:
    return any(link.stage == "abandoned" for link in earlier_links(state, project))
