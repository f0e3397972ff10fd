"""The arrangements that a search starts from: today's teams, and the party split into crews."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from acme_tui.campaign.future.search.arrangements import Arrangement, Problem, Team
from acme_tui.campaign.future.trials.board import BoardTrials
from acme_tui.campaign.saved.persona import Persona
from acme_tui.rules.refusal import Refusal

_MOST_CREWS = 6


def first_tries(problem: Problem, board: BoardTrials) -> Iterator[Arrangement]:
    """The `board` is as it stands."""
    ids = list(problem.projects)
    by_end = problem.in_order(sorted(ids, key=lambda goal: board.mean([goal])))
    own = {project: _own_team(problem, project) for project in ids}
    yield Arrangement(by_end, own, _lanes(problem, by_end))
    for people in _pools(problem):
        for count in range(1, min(len(ids), len(people), _MOST_CREWS) + 1):
            crews = _crews(problem, people, count)
            for order in (by_end, problem.in_order(reversed(by_end))):
                yield Arrangement(order, _dealt(problem, order, crews, own), _lanes(problem, order))


def _pools(problem: Problem) -> Iterator[list[Persona]]:
    """Everyone on offer; and then, if any are pinned or have outside work, the rest."""
    offered = dict.fromkeys(chain(*problem.people.values()))
    everyone = [problem.state.personas[persona] for persona in offered]
    yield everyone
    outside = [project.personas for project in problem.outside]
    if taken := set(chain(*outside, *problem.pinned.values())):
        yield [persona for persona in everyone if persona.id not in taken]


def _lanes(problem: Problem, order: Sequence[int]) -> dict[int, int]:
    """The last lanes first, since work outside the plan fills them from the first."""
    return {each: (-1 - place) % problem.at_once for place, each in enumerate(order)}


def _own_team(problem: Problem, project_id: int) -> Team:
    """Its pinned or present team; or anyone alone, if that is no longer allowed."""
    project = problem.projects[project_id]
    own = problem.pinned.get(project_id) or project.personas
    for team in (own, *([persona] for persona in problem.people[project_id])):
        if problem.staffed(project_id, frozenset(team)):
            return frozenset(team)
    raise Refusal(f"{project.name} can have no legal team. Unpin it, or add to the roster.")


def _crews(problem: Problem, people: Sequence[Persona], count: int) -> list[Team]:
    """Each has a leader, then a manager, and then they take turns to pick the most able."""
    by_level = sorted(people, key=lambda persona: (-persona.level, -persona.competency))
    crews, left = [[leader] for leader in by_level[:count]], by_level[count:]
    left.sort(key=lambda persona: -persona.competency - sum(toy.bonus for toy in persona.toys))
    while left and (crew := _next_to_pick(problem, crews)):
        wants_manager = not any(member.manager for member in crew)
        pick = min(left, key=lambda persona: persona.manager != wants_manager)
        left.remove(pick)
        crew.append(pick)
    return [frozenset(member.id for member in crew) for crew in crews]


def _next_to_pick(problem: Problem, crews: list[list[Persona]]) -> list[Persona] | None:
    """The smallest and then the weakest crew, of those whose leader can take one more."""
    if problem.state.house.plays("exp"):
        crews = [crew for crew in crews if len(crew) <= crew[0].level]
    return min(
        crews, key=lambda crew: (len(crew), sum(member.competency for member in crew)), default=None
    )


def _dealt(
    problem: Problem, order: Sequence[int], crews: Sequence[Team], own: Mapping[int, Team]
) -> dict[int, Team]:
    """Deal the projects to the crews in turn. One that may not have its crew keeps its team."""
    dealt = {each: crews[place % len(crews)] for place, each in enumerate(order)}
    return {
        each: crew if problem.staffed(each, crew) else own[each] for each, crew in dealt.items()
    }
