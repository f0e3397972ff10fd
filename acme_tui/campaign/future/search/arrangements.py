"""An arrangement is an order and a team for each project. This turns one into a board."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.future.answers import Wanted
from acme_tui.campaign.future.promises import unfinished
from acme_tui.campaign.future.staffing import following, is_going, on_offer, with_team
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import awaited, holding_back
from acme_tui.campaign.today.waiting import earliest_first, waits_in_vain

Team = frozenset[int]


class Arrangement(Struct, frozen=True):
    """Two projects that share a persona and a lane go one after the other, in this order."""

    order: tuple[int, ...]
    teams: Mapping[int, Team]
    lanes: Mapping[int, int]  # there are as many as one persona may have projects at once


class Problem:
    """What every arrangement must keep to."""

    def __init__(self, state: State, projects: Sequence[Project], wanted: Wanted) -> None:
        self.state, self.at_once = state, wanted.at_once
        self.projects = {project.id: replace(project, follows=()) for project in projects}
        self.pinned = {each: team for each, team in wanted.pinned if each in self.projects}
        self.outside = self._going_on_outside()
        self.people = {
            project.id: [persona.id for persona in on_offer(state, project, projects, wanted.asked)]
            for project in projects
        }
        self._staffed: dict[tuple[int, Team], Project | None] = {}
        self._waits = {project.id: self._awaited(project) for project in state.projects.values()}
        self._after = {
            project.id: self._planned_before(project) for project in (*projects, *self.outside)
        }

    def _going_on_outside(self) -> list[Project]:
        """The projects that are not in the plan, and will keep their people."""
        return [
            work
            for work in unfinished(self.state)
            if isinstance(work, Project) and work.id not in self.projects and is_going(work)
            if not waits_in_vain(self.state, work)
        ]

    def _awaited(self, project: Project) -> list[int]:
        return [other.id for other in awaited(self.state, self.projects.get(project.id, project))]

    def _planned_before(self, project: Project) -> list[int]:
        return [other for other in self._earlier(project.id, {}) if other in self.projects]

    def _earlier(self, project_id: int, follows: Mapping[int, list[int]]) -> list[int]:
        def waits(each: int) -> list[int]:
            return [*self._waits[each], *follows.get(each, ())]

        return earliest_first([project_id], waits)[:-1]

    def in_order(self, order: Iterable[int]) -> tuple[int, ...]:
        """The order, with each project moved behind those that it has to wait for."""
        return tuple(earliest_first(order, self._after.__getitem__))

    def staffed(self, project_id: int, team: Team) -> Project | None:
        """None if it may not have that team."""
        if (project_id, team) not in self._staffed:
            self._staffed[project_id, team] = self._staff(self.projects[project_id], team)
        return self._staffed[project_id, team]

    def _staff(self, project: Project, team: Team) -> Project | None:
        if pinned := self.pinned.get(project.id):
            leader = None if pinned[0] == project.team[0].persona else pinned[0]
            return with_team(self.state, project, pinned, leader) if team == set(pinned) else None
        if not team.issubset(self.people[project.id]):
            return None
        return with_team(self.state, project, sorted(team))

    def arranged(self, arrangement: Arrangement) -> list[Project]:
        """The projects as they would be once it is applied. Its teams must all be allowed."""
        found = []
        for project_id, earlier in self._turns(arrangement).items():
            project = self.staffed(project_id, arrangement.teams[project_id])
            assert project
            project = following(project, tuple(earlier))
            if not (earlier or (project.after and holding_back(self.state, project))):
                project = replace(project, stage="started")
            found.append(project)
        return found

    def _turns(self, arrangement: Arrangement) -> dict[int, list[int]]:
        """For each project, all those that have one of its people first."""
        teams, lanes = arrangement.teams, arrangement.lanes
        follows: dict[int, list[int]] = {}
        for each in arrangement.order:
            follows[each] = [
                other
                for other in follows
                if lanes[other] == lanes[each] and not teams[other].isdisjoint(teams[each])
            ]
        self._put_outside_work_first(arrangement, follows)
        return follows

    def _put_outside_work_first(
        self, arrangement: Arrangement, follows: dict[int, list[int]]
    ) -> None:
        teams, lanes = arrangement.teams, arrangement.lanes
        booked: defaultdict[int, int] = defaultdict(int)  # lanes that outside work has taken
        for other in self.outside:
            seats = {(each, booked[each] % self.at_once) for each in other.personas}
            booked.update({each: booked[each] + 1 for each in other.personas})
            for each in arrangement.order:
                shares = any((persona, lanes[each]) in seats for persona in teams[each])
                if shares and not self._comes_after(other.id, each, follows):
                    follows[each].insert(0, other.id)

    def _comes_after(self, outside: int, planned: int, follows: dict[int, list[int]]) -> bool:
        return bool(self._after[outside]) and planned in self._earlier(outside, follows)
