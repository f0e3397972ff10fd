"""Every single change that is worth trying on one project. Each is legal."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.future.changes import Rearrangement, ToyMove, changes_to
from acme_tui.campaign.future.promises import Work
from acme_tui.campaign.future.staffing import following, in_each_seat, is_going, with_team
from acme_tui.campaign.future.trials.board import BoardTrials
from acme_tui.campaign.future.trials.comparison import overlap
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Activity, Need, Project
from acme_tui.campaign.today.progress import Progress, researcher
from acme_tui.campaign.today.waiting import earlier_links
from acme_tui.rules import limits
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.competency import toys_for
from acme_tui.rules.teams import Researcher
from acme_tui.rules.words import fold

_WORTH_AVOIDING = 0.02  # the share of trials in which someone would be on two projects at once
_TOYS_TRIED = 4
_MERITS: Sequence[Callable[[Researcher], tuple[int, ...]]] = (
    lambda person: (person.competency, person.toys),
    lambda person: (person.competency + person.toys,),
    lambda person: (person.manager, person.competency + person.toys),
    lambda person: (person.level, person.manager, person.competency),
)


class Candidate(Struct, frozen=True):
    words: str
    project: Project
    subject: Hashable  # of two changes to a project with one subject, only the better is told
    changes: Rearrangement
    joiner: int | None = None


class SingleChanges:
    def __init__(self, board: BoardTrials, project: Project, people: Sequence[Persona]) -> None:
        self._board, self._state, self._project = board, board.state, project
        self._progress, self._people = Progress(board.state, project), people
        self._team, self._names = project.personas, board.state.short_names
        self._earlier = {link.id for link in earlier_links(board.state, project)}

    def __iter__(self) -> Iterator[Candidate]:
        yield from self._within_the_team()
        for joiner in self._strongest_outsiders():
            yield from self._joining(joiner)
        yield from self._toys()
        yield from self._labs()
        if not self._project.quartiles:
            managed = replace(self._project, quartiles=True)
            yield self._own(f"{managed.name} rolls at each quartile", "quartiles", managed)

    def _own(self, words: str, subject: Hashable, changed: Project) -> Candidate:
        return Candidate(words, self._project, subject, changes_to(self._state, changed))

    def _within_the_team(self) -> Iterator[Candidate]:
        state, project = self._state, self._project
        for member in self._team:
            name, others = self._names[member], [each for each in self._team if each != member]
            if changed := with_team(state, project, others):
                yield self._own(f"{name} leaves {project.name}", member, changed)
        # The leader matters only as the one who gets the toys that it gives.
        if not project.gifts.toys:
            return
        for member in self._team[1:]:
            if changed := with_team(state, project, self._team, leader=member):
                yield self._own(f"{self._names[member]} leads {project.name}", member, changed)

    def _other_work(self, persona: int) -> list[Project]:
        """What they would be on at the same time."""
        return [
            other
            for other in self._board.work.values()
            if isinstance(other, Project)
            and persona in other.personas
            and is_going(other)
            and overlap(self._board, self._project.id, other.id) >= _WORTH_AVOIDING
        ]

    def _strongest_outsiders(self) -> list[Researcher]:
        """The best three in each merit, of everyone and of those who are free."""
        others = [persona for persona in self._people if persona.id not in self._team]
        outsiders = [researcher(self._state, other, self._project.field) for other in others]
        free = [outsider for outsider in outsiders if not self._other_work(outsider.id)]
        best = {
            outsider.id: outsider
            for group in (free, outsiders)
            for merit in _MERITS
            for outsider in sorted(group, key=merit, reverse=True)[:3]
        }
        return list(best.values())

    def _joining(self, joiner: Researcher) -> Iterator[Candidate]:
        project = self._project
        left = [self._without(other, joiner.id) for other in self._other_work(joiner.id)]
        if None in left:
            return
        if self._brings_quartiles(joiner):
            project = replace(project, quartiles=True)
        if left and not is_going(project):  # or they would leave their work for nothing
            project = replace(project, stage="started", follows=())
        for replaced, changed in self._ways_to_seat(joiner.id, project):
            changes = changes_to(self._state, changed, *filter(None, left))
            words = self._joins(joiner, changed, replaced)
            yield Candidate(words, self._project, joiner.id, changes, joiner.id)

    def _brings_quartiles(self, joiner: Researcher) -> bool:
        return joiner.manager and not self._progress.quartiles

    def _ways_to_seat(self, joiner: int, project: Project) -> Iterator[tuple[int | None, Project]]:
        """Each with whom they replace, which is tried only if one more is illegal or has a cost."""
        state, size = self._state, len(self._team)
        if joined := with_team(state, project, [*self._team, joiner]):
            yield None, joined
            if state.house.critical_for(size) == state.house.critical_for(size + 1):
                return
        yield from in_each_seat(state, project, joiner)

    def _joins(self, joiner: Researcher, changed: Project, replaced: int | None) -> str:
        verb = f"replaces {self._names[replaced]} on" if replaced else "joins"
        words = f"{self._names[joiner.id]} {verb} {changed.name}"
        roles = []
        if changed.team[0].persona == joiner.id:
            roles.append("leader")
        if self._brings_quartiles(joiner):
            roles.append("manager")
        if roles:
            words += f" as {' and '.join(roles)}"
        if changed.stage != self._project.stage:
            words += ", and it starts today"
        return words

    def _without(self, other: Project, persona: int) -> Project | None:
        """The other project without them, or else waiting its turn. None if it can do neither."""
        staying = [member for member in other.personas if member != persona]
        if smaller := with_team(self._state, other, staying):
            return smaller
        if other.id in self._earlier or not self._is_under_way(self._earlier):
            return None
        return following(other, (*other.turn_after, self._project.id))

    def _is_under_way(self, project_ids: Iterable[int]) -> bool:
        """Nothing is made to wait for what only the referee would set going."""
        return all(is_going(self._state.projects[project]) for project in project_ids)

    def _toys(self) -> Iterator[Candidate]:
        """Hand each of the best toys to whoever has the most, and to whoever has the least."""
        project, names = self._project, self._names
        held = [
            (toy, persona.id)
            for persona in self._people
            for toy in dict.fromkeys(toys_for(persona.toys, project.field))
        ]
        seats = zip(self._progress.team, project.team, strict=True)
        takers = sorted((each.toys, each.id) for each, seat in seats if seat.toys is None)
        for toy, giver in sorted(held, key=lambda each: -each[0].bonus)[:_TOYS_TRIED]:
            others = [taker for _, taker in takers if taker != giver]
            for taker in dict.fromkeys(others[-1:] + others[:1]):
                what = f"{toy.name or 'a toy'} ({toy.bonus:+})"
                words = f"{names[giver]} hands {what} to {names[taker]}"
                move = Rearrangement(toy=ToyMove(toy, giver, taker))
                yield Candidate(words, project, (toy, giver), move)

    def _labs(self) -> Iterator[Candidate]:
        project, used = self._project, set(map(fold, self._project.labs))
        for lab in self._state.labs.values():
            if fold(lab.name) not in used:
                changed = replace(project, labs=(*project.labs, lab.name))
                words = f"{project.name} uses {lab.name} ({lab.bonus:+})"
                yield self._own(words, fold(lab.name), changed)
        for name, promises in list(self._board.promises.labs.items()):
            for promise in promises:
                if promise.bonus and self._may_count_on(promise.giver):
                    yield from self._coming_lab(promise.bonus, promise.giver, is_used=name in used)

    def _coming_lab(self, lab: Bonus, giver: Work, *, is_used: bool) -> Iterator[Candidate]:
        """Use it once it is built, or wait for it."""
        project = changed = self._project
        what, name = f"{lab.name} ({lab.bonus:+})", fold(lab.name)
        if not is_used:
            changed = replace(project, labs=(*project.labs, lab.name))
            yield self._own(f"{project.name} uses {what} once it is built", name, changed)
        if need := self._need_for(giver):
            changed = replace(changed, needs=(*project.needs, need))
            yield self._own(f"{project.name} waits for {what}", name, changed)

    def _may_count_on(self, giver: Work) -> bool:
        """A secret giver's lab would be named to the players."""
        return giver.id != self._project.id and (self._project.secret or not giver.secret)

    def _need_for(self, giver: Work) -> Need | None:
        """What would make it wait for that work."""
        is_named = any(need.text == giver.name for need in self._project.needs)
        if is_named or len(self._progress.open_needs) >= limits.NEEDS:
            return None
        if isinstance(giver, Activity):
            return None if giver.task else Need(giver.name, on=giver.next_at)
        return Need(giver.name, project=giver.id) if self._may_wait_for(giver) else None

    def _may_wait_for(self, giver: Project) -> bool:
        chain = {giver.id, *(link.id for link in earlier_links(self._state, giver))}
        is_ordered = giver.id in self._earlier or self._project.id in chain
        return self._is_under_way(chain) and not is_ordered
