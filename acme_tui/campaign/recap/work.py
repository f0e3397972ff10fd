"""Projects and activities in a recap."""

from acme_tui.campaign.past.outcomes import attempt_outcome
from acme_tui.campaign.recap import phrases
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.older_facts import is_recovery
from acme_tui.campaign.saved.state import State

_ENDS = {
    "succeeded": ("completes", "complete", "is complete"),
    "failed": ("fails", "fail", "fails"),
    "stopped": ("gives up", "give up", "is given up"),
}


def attempts_told(state: State, entries: list[Entry]) -> str:
    """Of one project."""
    name = f"Work on {state.projects[entries[0].project or 0].name}"
    outcomes = list(filter(None, map(attempt_outcome, entries)))
    first, last = outcomes[0], outcomes[-1]
    if last.success:
        failures = len(outcomes) - 1
        setbacks = "a setback" if failures == 1 else f"{phrases.number(failures)} setbacks"
        told = f"{name} succeeds, after {setbacks}" if failures else f"{name} succeeds"
    else:
        reason = f" ({last.reason})" if last.reason and len(outcomes) == 1 else ""
        setbacks = "a setback" if first is last else f"{phrases.number(len(outcomes))} setbacks"
        told = f"{name} has {setbacks}{reason}"
        if last.dd_after < first.dd:
            told += f", but its DD falls from {first.dd} to {last.dd_after}"
    exps = sum(share.exps for entry in entries for share in entry.shares)
    return f"{told}. The team earns {exps:,} EXPS" if exps and state.house.plays("exp") else told


def project_told(state: State, entries: list[Entry]) -> str:
    """Its start, its needs and its end. Edits and pauses are not worth telling."""
    entry = entries[-1]
    project = state.projects[entry.project or 0]
    if entry.subkind in ("need", "need_met"):
        said = entry.text.removeprefix(f"{project.name}: ")
        needs = entry.subkind == "need" and said != entry.text
        return f"{project.name} {said}" if needs else entry.text
    if entry.subkind == "project":
        is_end = project.stage == "abandoned" and project.ended_at == entry.at
        return f"Work on {project.name} is abandoned" if is_end else ""
    if entry.subkind == "new_project" and project.started_at != entry.at:
        return f"Plans are made for {project.name}"
    leader = phrases.name(state, entry.personas[0])
    return f"Work begins on {project.name}" + (f", led by {leader}" if leader else "")


def activity_told(state: State, entries: list[Entry]) -> str:
    """A recovery is told by the health that it gives."""
    entry = entries[-1]
    activity = state.activities.get(entry.activity or 0)
    if activity is None:
        return entry.text
    if is_recovery(activity):
        return ""
    if entry.subkind == "activity":
        one, several, unaided = "starts", "start", "begins"
    elif activity.ended_at == entry.at and activity.stage in _ENDS:
        one, several, unaided = _ENDS[activity.stage]
    else:  # it has been started again since
        return entry.text
    names = [phrases.name(state, persona) for persona in entry.personas]
    if not names:
        return f"{activity.name} {unaided}"
    return f"{phrases.doing(names, one, several)} {activity.name}"
