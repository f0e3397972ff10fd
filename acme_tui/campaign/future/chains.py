"""Projects that wait for others: their order, and when each is likely to end."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import as_if_given
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.waiting import earlier_links
from acme_tui.rules import forecast

_TRIALS = 1_000


class ChainLink(Struct, frozen=True):
    """The times are seconds from now."""

    project: Project
    starts: int  # at even odds
    likely: int
    nine_in_ten: int
    decides: bool  # more of the time to the chain's end is spent on this link than on any other


def as_expected(progress: Progress) -> Progress:
    """With the gifts of the projects that it waits for."""
    if not progress.awaited:
        return progress
    state, project = progress.state, progress.project
    return Progress(as_if_given(state, earlier_links(state, project)), project)


def forecast_chain(state: State, end: Project) -> list[ChainLink]:
    """Each link up to `end`, from a seeded simulation. Empty if one of them has no duration,
    or a hidden sheet."""
    links = [Progress(state, each) for each in [*earlier_links(state, end), end]]
    starts: dict[int, list[int]] = {}
    ends: dict[int, list[int]] = {}
    for link in links:
        expected, key = as_expected(link), link.project.id
        prospect, schedule = expected.prospect, expected.schedule
        if schedule is None or link.veiled:
            return []
        if link.awaited:
            lengths = forecast.sampled_lengths(prospect, schedule)
        else:  # a first link has a forecast of its own, and the two must agree
            lengths = forecast.sampled_lengths(prospect, schedule, forecast.SIMULATED_ROLLS)
        waits = [[link.wait_for_dates] * _TRIALS, *(ends[each.id] for each in link.awaited)]
        starts[key] = [max(trial) for trial in zip(*waits, strict=True)]
        drawn = [lengths[trial * len(lengths) // _TRIALS] for trial in range(_TRIALS)]
        Random(len(starts)).shuffle(drawn)
        ends[key] = [start + length for start, length in zip(starts[key], drawn, strict=True)]
    decider = _deciding_link(links, starts, ends)
    return [_dated(link, starts[link.project.id], ends[link.project.id], decider) for link in links]


def finishes_alone(progress: Progress, by_roll: Sequence[float]) -> list[forecast.Finish]:
    """At even odds and at nine in ten, for a project that waits for no other."""
    assert progress.schedule
    found = forecast.finishes(progress.prospect, progress.schedule, by_roll, 0.5, 0.9)
    return [replace(finish, wait=finish.wait + progress.wait_for_dates) for finish in found]


def _dated(link: Progress, starts: list[int], ends: list[int], decider: int) -> ChainLink:
    if link.awaited:
        ordered = sorted(ends)
        likely, nine_in_ten = (forecast.by_odds(ordered, odds) for odds in (0.5, 0.9))
    else:
        by_roll = forecast.success_by_roll(link.prospect)
        likely, nine_in_ten = (finish.wait for finish in finishes_alone(link, by_roll))
    return ChainLink(
        link.project,
        starts=forecast.by_odds(sorted(starts), 0.5),
        likely=likely,
        nine_in_ten=nine_in_ten,
        decides=link.project.id == decider,
    )


def _deciding_link(
    links: list[Progress], starts: dict[int, list[int]], ends: dict[int, list[int]]
) -> int:
    """In each trial, walk back from the end through whichever link was waited for longest."""
    awaited = {link.project.id: [each.id for each in link.awaited] for link in links}
    spent: Counter[int] = Counter()
    for trial in range(_TRIALS):
        critical = [links[-1].project.id]
        while critical:
            key = critical[0]
            start = starts[key][trial]
            spent[key] += ends[key][trial] - start
            critical = [each for each in awaited[key] if ends[each][trial] == start]
    return spent.most_common(1)[0][0]


def waiting_links(state: State) -> dict[int, ChainLink]:
    """By id, the forecast of each project that is waiting for another."""
    every = [Progress(state, project) for project in state.projects.values()]
    waiting = [each.project for each in every if each.awaited and not each.finished]
    return {each.id: link for each in waiting for link in forecast_chain(state, each)[-1:]}
