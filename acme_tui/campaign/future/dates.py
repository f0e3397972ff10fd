"""What the model of the future hands out. Times are seconds from now."""

from msgspec import Struct

from acme_tui.rules.forecast import Prospect

SIMULATED = "Dates past the current run come from a seeded simulation."


class Finish(Struct, frozen=True):
    wait: int
    simulated: bool


class Dates(Struct, frozen=True):
    """Each is None if the work does not get so far with those odds."""

    starts: int | None  # at even odds
    likely: Finish | None  # even odds
    nine_in_ten: Finish | None
    mean: float | None  # of the trials in which it finishes
    rolls: tuple[int, ...] = ()  # those left in this run, if their days and odds are certain

    @property
    def simulated(self) -> bool:
        return any(finish.simulated for finish in (self.likely, self.nine_in_ten) if finish)


NO_DATES = Dates(None, None, None, None)


class ChainLink(Struct, frozen=True):
    name: str
    dates: Dates
    decides: bool  # more of the time to the chain's end is spent on this link than on any other


class Forecast(Struct, frozen=True):
    dates: Dates
    by_roll: list[float]
    prospect: Prospect  # of the next roll, with the gifts that it will have by then
    chain: list[ChainLink] = []  # if it waits for a project, or one waits for it
    held_up_by: str = ""  # the other work that takes most of the time to its own end
    counts: list[str] = []  # sentences: what is still to come, and was counted
    assumes: list[str] = []  # sentences: what was supposed, or why there is no date
