"""The small changes by which a search goes from one arrangement to the next."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from acme_tui.campaign.future.search.arrangements import Arrangement, Problem, Team

Teams = dict[int, Team]  # those that a move changes


class Moves:
    def __init__(self, problem: Problem, rng: Random) -> None:
        self._problem, self._rng, self._ids = problem, rng, list(problem.projects)
        self._of_teams: list[Callable[[Mapping[int, Team], int], Teams]] = [
            self._one_seat,
            self._one_seat,
            self._one_seat_of_a_crew,
            self._one_seat_of_a_crew,
            self._trade_everywhere,
            self._take_over,
            self._take_over,
            self._trade_projects,
            self._join_forces,
            self._split_up,
        ]

    def next_to(self, arrangement: Arrangement) -> Arrangement | None:
        """None if the move that was drawn gives a team that is not allowed."""
        rng, problem = self._rng, self._problem
        project = rng.choice(self._ids)
        if problem.at_once > 1 and rng.random() < 0.15:
            lanes = {**arrangement.lanes, project: rng.randrange(problem.at_once)}
            return replace(arrangement, lanes=lanes)
        if rng.random() < 0.15:
            return self._reordered(arrangement, project)
        changed = rng.choice(self._of_teams)(arrangement.teams, project)
        allowed = {each: team for each, team in changed.items() if problem.staffed(each, team)}
        if project not in allowed:
            return None
        moved = replace(arrangement, teams={**arrangement.teams, **allowed})
        return self._reordered(moved, project) if rng.random() < 0.25 else moved

    def _reordered(self, arrangement: Arrangement, project: int) -> Arrangement:
        order = [other for other in arrangement.order if other != project]
        order.insert(self._rng.randrange(len(order) + 1), project)
        return replace(arrangement, order=self._problem.in_order(order))

    def _seat(self, team: Team, project: int) -> tuple[Team, Team]:
        """Who comes, and who goes. Either may be nobody."""
        outsiders = [persona for persona in self._problem.people[project] if persona not in team]
        comes = frozenset(self._rng.sample(outsiders, min(len(outsiders), 1)))
        goes, draw = frozenset([self._rng.choice(sorted(team))]), self._rng.random()
        if draw < 0.2:
            return frozenset(), goes
        has_room = self._problem.staffed(project, team | comes)
        return comes, frozenset() if has_room and draw < 0.7 else goes

    def _one_seat(self, teams: Mapping[int, Team], project: int) -> Teams:
        comes, goes = self._seat(teams[project], project)
        return {project: teams[project] - goes | comes}

    def _one_seat_of_a_crew(self, teams: Mapping[int, Team], project: int) -> Teams:
        """Change one seat on every project with this team. The newcomer leaves other crews."""
        crew = teams[project]
        comes, goes = self._seat(crew, project)
        return {
            each: crew - goes | comes if team == crew else team - comes | goes
            for each, team in teams.items()
            if team == crew or (comes & team and team.isdisjoint(crew))
        }

    def _trade_everywhere(self, teams: Mapping[int, Team], project: int) -> Teams:
        pair = {
            self._rng.choice(sorted(teams[project])),
            self._rng.choice(self._problem.people[project] or sorted(teams[project])),
        }
        return {each: team ^ pair for each, team in teams.items() if len(team & pair) == 1}

    def _take_over(self, teams: Mapping[int, Team], project: int) -> Teams:
        return {project: teams[self._rng.choice(self._ids)]}

    def _trade_projects(self, teams: Mapping[int, Team], project: int) -> Teams:
        other = self._rng.choice(self._ids)
        return {project: teams[other], other: teams[project]}

    def _join_forces(self, teams: Mapping[int, Team], project: int) -> Teams:
        """It gets the largest team that a draw from two teams allows."""
        people = sorted(teams[project] | teams[self._rng.choice(self._ids)])
        self._rng.shuffle(people)
        return {project: self._largest(project, people)}

    def _split_up(self, teams: Mapping[int, Team], project: int) -> Teams:
        """It takes some of another's people, and of those on neither, to work beside it."""
        other = self._rng.choice(self._ids)
        people = sorted(teams[project] | teams[other])
        spare = [persona for persona in self._problem.people[project] if persona not in people]
        people += self._rng.sample(spare, self._rng.randint(0, min(len(spare), len(people))))
        self._rng.shuffle(people)
        cut = (len(people) + self._rng.randint(-1, 2)) // 2
        halves = {
            other: self._largest(other, people[cut:]),
            project: self._largest(project, people[:cut]),
        }
        if teams[other] != teams[project] or self._rng.random() < 0.5:
            return halves
        crew = [each for each, team in teams.items() if team == teams[project]]
        return {each: halves[self._rng.choice([project, other])] for each in crew} | halves

    def _largest(self, project: int, people: Sequence[int]) -> Team:
        """As many of the first as may work together."""
        draws = (frozenset(people[:size]) for size in range(len(people), 0, -1))
        return next((team for team in draws if self._problem.staffed(project, team)), frozenset())
