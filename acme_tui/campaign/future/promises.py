"""What unfinished projects and activities will give, and whose rolls that will change."""

from collections import defaultdict

from msgspec import Struct

from acme_tui.campaign.saved.records import NO_GIFTS, Activity, Gifts, Project
from acme_tui.campaign.saved.state import State
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.competency import competency_terms, in_field, toys_for
from acme_tui.rules.words import fold

Work = Project | Activity


class Promise(Struct, frozen=True):
    """A lab, a toy for one persona, or what changes one persona's sheet."""

    giver: Work
    persona: int | None = None
    bonus: Bonus | None = None
    sheet: Gifts = NO_GIFTS


def unfinished(state: State) -> list[Work]:
    return [
        *(each for each in state.projects.values() if each.stage not in ("succeeded", "abandoned")),
        *(each for each in state.activities.values() if each.stage == "active"),
    ]


def turn(work: Work) -> tuple[int, int]:
    """Its place among those that fall due at the same moment."""
    if isinstance(work, Project):
        return 1, work.id
    return (2 if work.task else 0), work.id


class Promises:
    def __init__(self, state: State) -> None:
        self._state = state
        self.labs: defaultdict[str, list[Promise]] = defaultdict(list)  # by folded name
        self.stocks: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)  # giver, amount
        self.costs: defaultdict[str, list[tuple[Activity, int]]] = defaultdict(list)  # the party's
        self._toys: defaultdict[int, list[Promise]] = defaultdict(list)
        self._sheets: defaultdict[int, list[Promise]] = defaultdict(list)
        for giver in unfinished(state):
            if giver.gifts != NO_GIFTS:
                self._add(giver)
            if isinstance(giver, Activity) and giver.task and not giver.paid_by:
                for cost in giver.costs:
                    self.costs[fold(cost.stock)].append((giver, cost.amount))

    def _add(self, giver: Work) -> None:
        gifts, personas = giver.gifts, giver.personas
        for lab in gifts.labs:
            self.labs[fold(lab.name)].append(Promise(giver, bonus=lab))
        for move in gifts.stocks:
            self.stocks[fold(move.stock)].append((giver.id, move.amount))
        for leader in personas[:1]:
            self._toys[leader] += [Promise(giver, leader, toy) for toy in gifts.toys]
        if gifts.skills or gifts.heals:
            sheet = Gifts(skills=gifts.skills, heals=gifts.heals)
            for persona in personas:
                self._sheets[persona].append(Promise(giver, persona, sheet=sheet))

    def to(self, work: Work) -> list[Promise]:
        """Those that would change its odds."""
        found = self._to_project(work) if isinstance(work, Project) else self._to_activity(work)
        return [promise for promise in found if promise.giver.id != work.id]

    def _to_activity(self, activity: Activity) -> list[Promise]:
        rollers = activity.personas if activity.task else ()
        return [promise for persona in rollers for promise in self._sheets[persona]]

    def _to_project(self, project: Project) -> list[Promise]:
        found = [promise for name in project.labs for promise in self.labs[fold(name)]]
        for seat in project.team:
            if seat.toys is None:
                found += self._toys_for(seat.persona, project)
            if seat.competency is None and project.field:
                lessons = self._sheets[seat.persona]
                found += [lesson for lesson in lessons if self._teaches(lesson, project)]
        return found

    def _toys_for(self, persona: int, project: Project) -> list[Promise]:
        toys = self._toys[persona]
        return [toy for toy in toys if toy.bonus and toys_for([toy.bonus], project.field)]

    def _teaches(self, promise: Promise, project: Project) -> bool:
        """Any first skill does, since competency is then worked out from the sheet."""
        skills, state = promise.sheet.skills, self._state
        if any(in_field(name, project.field) for name in skills):
            return True
        sheet = state.personas[promise.persona or 0].sheet
        terms = competency_terms(sheet, project.field, state.house.competency_per_skill)
        return bool(skills) and not terms
