"""Who is doing what, and when each will be free."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from acme_tui.campaign.future.dates import NO_DATES, Dates
from acme_tui.campaign.future.promises import Work, unfinished
from acme_tui.campaign.saved.records import Activity, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.waiting import waits_in_vain


class Occupation(Struct, frozen=True):
    what: Work
    starts: int
    ends: int | None  # at even odds; None if there is no telling
    rolls: Sequence[int] = ()
    simulated: bool = False
    stands_still: bool = False  # today, so its dates suppose that it goes on


def _rolls(state: State, work: Work, dates: Dates) -> list[int]:
    if isinstance(work, Activity):
        first = ActivityProgress(state, work).roll_time(0)
        last = state.now + dates.likely.wait if dates.likely else first
        return list(range(first, last + 1, work.period))
    progress = Progress(state, work)
    if progress.next_roll is not None:
        return progress.roll_times
    return [state.now + wait for wait in dates.rolls]


def _occupation(state: State, work: Work, dates: Dates) -> Occupation:
    return Occupation(
        work,
        starts=state.now + (dates.starts or 0),
        ends=state.now + dates.likely.wait if dates.likely else None,
        rolls=_rolls(state, work, dates),
        simulated=bool(dates.likely and dates.likely.simulated),
        stands_still=isinstance(work, Project) and Progress(state, work).next_roll is None,
    )


def _may_never_start(state: State, project: Project) -> bool:
    return project.stage == "planned" and (
        not project.starts_by_itself or waits_in_vain(state, project)
    )


def occupations(
    state: State, dates: Mapping[int, Dates] | None = None, *, of: int | None = None
) -> defaultdict[int, list[Occupation]]:
    """By persona id, with activities that nobody is on under 0.

    Their ends are known only with the future's `dates`. With `of`, only that persona's are sure to
    be there.
    """
    found: defaultdict[int, list[Occupation]] = defaultdict(list)
    for work in unfinished(state):
        if isinstance(work, Project) and _may_never_start(state, work):
            continue
        if not of or of in work.personas:
            occupation = _occupation(state, work, (dates or {}).get(work.id, NO_DATES))
            for persona_id in work.personas or (0,):
                found[persona_id].append(occupation)
    return found


def free_from(state: State, doing: Sequence[Occupation]) -> int | None:
    ends = [work.ends for work in doing if work.ends is not None]
    return max([state.now, *ends]) if len(ends) == len(doing) else None
