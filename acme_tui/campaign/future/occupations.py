"""Who is doing what, and when each will be free."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from acme_tui.campaign.future.planning import forecast_of
from acme_tui.campaign.saved.records import Activity, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.progress import Progress


class Occupation(Struct, frozen=True):
    what: Project | Activity
    starts: int
    ends: int | None  # at even odds; None if there is no telling
    rolls: Sequence[int] = ()


def _of_project(progress: Progress, *, forecasts: bool) -> Occupation:
    project, now = progress.project, progress.state.now
    held_up = project.stage == "paused" or any(
        not (need.met or need.project or need.on is not None) for need in project.needs
    )
    if held_up:
        return Occupation(project, now, None)
    rolls = progress.expected_roll_times
    if progress.veiled or not forecasts:
        return Occupation(project, now, rolls[-1] if rolls else None, rolls)
    forecast = forecast_of(progress)
    waits = [link.starts for link in forecast.chain if link.project.id == project.id]
    ends = now + forecast.likely.wait if forecast.likely else None
    return Occupation(project, now + max([progress.wait_for_dates, *waits]), ends, rolls)


def _of_activity(progress: ActivityProgress) -> Occupation:
    rolls = [progress.roll_time(ahead) for ahead in range(progress.likely_rolls or 1)]
    ends = rolls[-1] if progress.likely_rolls else None
    return Occupation(progress.activity, progress.state.now, ends, rolls)


def occupations(
    state: State, *, forecasts: bool = True, of: int | None = None
) -> defaultdict[int, list[Occupation]]:
    """By persona id, with activities that nobody is on under 0.

    Without `forecasts` it is quick, and a project ends with its current run. With `of`, only that
    persona's are sure to be there.
    """
    found: defaultdict[int, list[Occupation]] = defaultdict(list)
    for project in state.projects.values():
        progress = Progress(state, project)
        if of and all(seat.persona != of for seat in project.team):
            continue
        if progress.under_way or (project.stage == "planned" and project.after):
            occupation = _of_project(progress, forecasts=forecasts)
            for seat in project.team:
                found[seat.persona].append(occupation)
    for activity in state.activities.values():
        if activity.stage == "active" and (not of or of in activity.personas):
            occupation = _of_activity(ActivityProgress(state, activity))
            for persona_id in activity.personas or (0,):
                found[persona_id].append(occupation)
    return found


def free_from(state: State, doing: Sequence[Occupation]) -> int | None:
    ends = [each.ends for each in doing if each.ends is not None]
    return max([state.now, *ends]) if len(ends) == len(doing) else None
