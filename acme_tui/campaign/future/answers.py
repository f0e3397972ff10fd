"""What is asked of a plan, and what advice and plans hand out."""

from msgspec import Struct

from acme_tui.campaign.future.changes import Rearrangement
from acme_tui.campaign.future.dates import Dates
from acme_tui.campaign.saved.records import Project


class Advice(Struct, frozen=True):
    words: str
    project: str  # the one that it helps, which is the goal or bears on it
    saves: float  # seconds off the goal's mean
    dates: Dates  # the goal's, once it is taken
    costs: list[str]  # sentences about other work
    assumes: list[str]
    changes: Rearrangement

    @property
    def in_full(self) -> str:
        return " ".join([f"{self.words}.", *self.costs])


class Wanted(Struct, frozen=True):
    projects: tuple[int, ...]
    at_once: int = 1  # the most that one persona is on
    asked: tuple[int, ...] = ()  # referee personas who may be used
    pinned: tuple[tuple[int, tuple[int, ...]], ...] = ()  # a project, and its team, leader first


class Step(Struct, frozen=True):
    project: Project  # as the plan leaves it
    dates: Dates
    as_it_stands: Dates


class Plan(Struct, frozen=True):
    steps: list[Step]  # the first to start first
    outside: list[Step]  # other projects, whose people it waits for
    dates: Dates  # for the last success
    as_it_stands: Dates
    remarks: list[str]  # sentences: what it supposed, added and worked around
    changes: Rearrangement
