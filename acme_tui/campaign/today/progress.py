"""Where a project stands: everything that follows from its record, its team and the clock."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Member, Need, Project, Run
from acme_tui.campaign.saved.state import State
from acme_tui.rules import forecast, projects, teams
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.competency import competency_terms, toys_for
from acme_tui.rules.profile import DM
from acme_tui.rules.words import subject

Status = Literal["planned", "active", "stalled", "due", "succeeded", "abandoned"]


UNNAMED_STOCK = "materiel"  # what players hear of a need for a secret stock
UNNAMED_PROJECT = "a turn of events"  # and of one for a secret project


def toys_of(persona: Persona, seat: Member, field: Sequence[str]) -> tuple[Bonus, ...]:
    return toys_for(persona.toys if seat.toys is None else seat.toys, field)


def researcher(
    state: State, persona: Persona, field: Sequence[str], seat: Member | None = None
) -> teams.Researcher:
    seat = seat or Member(persona.id)
    competency, terms = seat.competency, tuple[DM, ...]()
    if competency is None and field:
        terms = competency_terms(persona.sheet, field, state.house.competency_per_skill)
    if competency is None:
        competency = sum(term.value for term in terms) if terms else persona.competency
    return teams.Researcher(
        id=persona.id,
        name=persona.name,
        level=persona.level,
        competency=competency,
        toys=sum(toy.bonus for toy in toys_of(persona, seat, field)),
        manager=persona.manager,
        terms=terms,
    )


def show_need(state: State, need: Need) -> str:
    if need.stock:
        return f"{need.amount:,} {need.stock}"
    if need.on is not None and need.text != state.date(need.on):
        return f"{need.text}, on {state.day(need.on)}"
    return state.projects[need.project].name if need.project else need.text


def awaited(state: State, project: Project) -> list[Project]:
    """The projects that must succeed before its work can go on.

    One that it follows only for the sake of its people frees them by being abandoned too.
    """
    others = [state.projects[project_id] for project_id in dict.fromkeys(project.waits_for)]
    unfinished = [other for other in others if other.stage != "succeeded"]
    return [
        other
        for other in unfinished
        if other.stage != "abandoned" or other.id in project.must_wait_for
    ]


def holding_back(state: State, project: Project) -> list[Project]:
    """Those that keep it from starting, or from resuming. A need only stalls it."""
    return awaited(state, replace(project, needs=()))


class Progress(Struct, frozen=True, dict=True):
    state: State
    project: Project

    @cached_property
    def personas(self) -> list[Persona]:
        return [self.state.personas[seat.persona] for seat in self.project.team]

    @cached_property
    def team(self) -> list[teams.Researcher]:
        return [
            researcher(self.state, persona, self.project.field, seat)
            for persona, seat in zip(self.personas, self.project.team, strict=True)
        ]

    @cached_property
    def lab(self) -> Bonus:
        return self.state.lab_total(self.project.lab, self.project.labs)

    @cached_property
    def awaited(self) -> list[Project]:
        return awaited(self.state, self.project)

    @property
    def last_awaited(self) -> list[Project]:
        """The projects that it waits for, less those that another of them waits for."""
        earlier = {each for other in self.awaited for each in other.waits_for}
        return [other for other in self.awaited if other.id not in earlier]

    @property
    def wait_for_dates(self) -> int:
        dates = [need.on for need in self.project.needs if need.on is not None and not need.met]
        return max([self.state.now, *dates]) - self.state.now

    @property
    def retired(self) -> list[Persona]:
        return [] if self.finished else [persona for persona in self.personas if persona.retired]

    @property
    def veiled(self) -> bool:
        """Whether a member's sheet is hidden, and with it the team's bonuses, odds and faults."""
        return any(persona.hidden for persona in self.personas)

    @property
    def faults(self) -> list[str]:
        if self.veiled:
            return []
        gone = [persona.name for persona in self.personas if persona.retired]
        retired = [f"{subject(gone, 'has', 'have')} retired."] if gone else []
        if self.project.team_allowed:
            return retired
        return teams.team_faults(self.team, self.state.house) + retired

    @property
    def bonuses(self) -> list[int]:
        return teams.bonuses(self.team, self.lab.bonus)

    @property
    def prospect(self) -> forecast.Prospect:
        return forecast.Prospect(
            self.project.dd, tuple(self.bonuses), self.state.house.critical_for(len(self.team))
        )

    @property
    def chance(self) -> float:
        return teams.team_chance(self.project.dd, self.team, self.lab.bonus, self.state.house)

    @property
    def exps_at_stake(self) -> int:
        return 0 if self.finished else self.project.dd * self.state.house.exps_per_dd

    @property
    def finished(self) -> bool:
        return self.project.stage in ("succeeded", "abandoned")

    @property
    def under_way(self) -> bool:
        return self.project.stage in ("started", "paused")

    @property
    def open_needs(self) -> list[str]:
        return [show_need(self.state, need) for need in self.project.needs if not need.met]

    @property
    def quartiles(self) -> bool:
        return self.project.quartiles and any(persona.manager for persona in self.personas)

    @property
    def run(self) -> Run:
        """Its run; or for a planned project, the run that would start today."""
        return self.project.run or Run(1, self.project.dd, self.state.house.month_days)

    @property
    def worked(self) -> int:
        if self.run.since is None:
            return self.run.worked
        return self.run.worked + self.state.now - self.run.since

    @cached_property
    def points(self) -> tuple[int, ...]:
        duration = self.project.duration
        return (
            projects.roll_points(duration, self.run.month_days, self.quartiles) if duration else ()
        )

    @cached_property
    def points_ahead(self) -> list[int]:
        if self.project.stage == "succeeded":
            return []
        return [
            point
            for point in self.points
            if point >= self.worked and point not in self.run.failed_at
        ]

    @property
    def roll_times(self) -> list[int]:
        """When the rolls left in this run fall, if the work goes on from today."""
        return [self.state.now + point - self.worked for point in self.points_ahead]

    @property
    def expected_roll_times(self) -> list[int]:
        """As `roll_times`, after any dates that it needs. None while it waits for a project."""
        return [] if self.awaited else [at + self.wait_for_dates for at in self.roll_times]

    @property
    def next_roll(self) -> int | None:
        return None if self.run.since is None else self.roll_times[0]

    @property
    def status(self) -> Status:
        stage = self.project.stage
        if stage != "started":
            return "stalled" if stage == "paused" else stage
        if self.next_roll is None:
            return "stalled"
        return "due" if self.next_roll == self.state.now else "active"

    def roll_label(self, ahead: int = 0) -> str:
        """`Q2`, or `run 2 Q1`: the next roll, or one that many after it."""
        per_run = len(self.points)
        later, place = divmod(per_run - len(self.points_ahead) + ahead, per_run)
        number = self.run.number + later
        if per_run == 1:
            return f"run {number}"
        return f"Q{place + 1}" if number == 1 else f"run {number} Q{place + 1}"

    @property
    def schedule(self) -> forecast.Schedule | None:
        if not self.project.duration or not self.points_ahead:
            return None
        waits = tuple(point - self.worked for point in self.points_ahead)
        run = self.run
        return forecast.Schedule(
            waits=waits,
            duration=self.project.duration,
            dd_at_start=run.dd_at_start,
            month_days=run.month_days,
            later_month_days=self.state.house.month_days,
            quartiles=self.quartiles,
        )


_BOARD_ORDER: tuple[Status, ...] = ("due", "active", "stalled", "planned", "succeeded", "abandoned")


def board(state: State) -> list[Progress]:
    """Every project, the most pressing first."""
    every = [Progress(state, project) for project in state.projects.values()]
    return sorted(
        every,
        key=lambda each: (_BOARD_ORDER.index(each.status), each.next_roll or 0, -each.project.id),
    )


def busy(state: State, apart_from: int | None = None) -> dict[int, str]:
    """The personas at work on a project, with its name."""
    return {
        seat.persona: project.name
        for project in state.projects.values()
        if project.stage == "started" and project.id != apart_from
        for seat in project.team
    }
