"""The arrangements that a search starts from: today's teams, and the party split into crews."""

from collections.abc import Iterator, Mapping, Sequence

from acme_tui.campaign.future.search.arrangements import Arrangement, Problem, Team
from acme_tui.campaign.future.trials.board import BoardTrials
from acme_tui.campaign.saved.persona import Persona
from acme_tui.rules.refusal import Refusal

_MOST_CREWS = 6


def first_tries(problem: Problem, board: BoardTrials) -> Iterator[Arrangement]:
    """The `board` is as it stands."""
    ids = list(problem.projects)
    by_end = problem.in_order(sorted(ids, key=lambda each: board.mean([each])))
    own = {each: _own_team(problem, each) for each in ids}
    yield Arrangement(by_end, own, _lanes(problem, by_end))
    offered = dict.fromkeys(persona for people in problem.people.values() for persona in people)
    everyone = [problem.state.personas[each] for each in offered]
    taken = {persona for each in problem.outside for persona in each.personas}
    taken |= {persona for team in problem.pinned.values() for persona in team}
    free = [each for each in everyone if each.id not in taken]
    for people in [everyone, free] if taken else [everyone]:
        for count in range(1, min(len(ids), len(people), _MOST_CREWS) + 1):
            crews = _crews(problem, people, count)
            for order in (by_end, problem.in_order(reversed(by_end))):
                yield Arrangement(order, _dealt(problem, order, crews, own), _lanes(problem, order))


def _lanes(problem: Problem, order: Sequence[int]) -> dict[int, int]:
    """The last lanes first, since work outside the plan fills them from the first."""
    return {each: (-1 - place) % problem.at_once for place, each in enumerate(order)}


def _own_team(problem: Problem, project_id: int) -> Team:
    """Or anyone alone, if that is no longer allowed."""
    project = problem.projects[project_id]
    own = problem.pinned.get(project_id) or project.personas
    for team in (own, *([each] for each in problem.people[project_id])):
        if problem.staffed(project_id, frozenset(team)):
            return frozenset(team)
    raise Refusal(f"{project.name} can have no legal team. Unpin it, or add to the roster.")


def _crews(problem: Problem, people: Sequence[Persona], count: int) -> list[Team]:
    """Each has a leader, then a manager, and then they take turns to pick the most able."""
    by_level = sorted(people, key=lambda each: (-each.level, -each.competency))
    crews, left = [[leader] for leader in by_level[:count]], by_level[count:]
    left.sort(key=lambda each: -each.competency - sum(toy.bonus for toy in each.toys))
    has_levels = problem.state.house.plays("exp")
    while left and (open_crews := [c for c in crews if not has_levels or len(c) <= c[0].level]):
        crew = min(open_crews, key=lambda each: (len(each), sum(p.competency for p in each)))
        wants_manager = not any(each.manager for each in crew)
        pick = min(left, key=lambda each: each.manager != wants_manager)
        left.remove(pick)
        crew.append(pick)
    return [frozenset(each.id for each in crew) for crew in crews]


def _dealt(
    problem: Problem, order: Sequence[int], crews: Sequence[Team], own: Mapping[int, Team]
) -> dict[int, Team]:
    """To the crews in turn. A project that may not have its crew keeps its own team."""
    dealt = {each: crews[place % len(crews)] for place, each in enumerate(order)}
    return {
        each: crew if problem.staffed(each, crew) else own[each] for each, crew in dealt.items()
    }
