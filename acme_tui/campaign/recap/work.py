"""Projects and activities in a recap."""

from acme_tui.campaign.past.outcomes import attempt_outcome
from acme_tui.campaign.recap import phrases
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.older_facts import is_recovery
from acme_tui.campaign.saved.state import State
from acme_tui.rules.words import subject

_ENDS = {
    "succeeded": ("completes", "complete", "is complete"),
    "failed": ("fails", "fail", "fails"),
    "stopped": ("gives up", "give up", "is given up"),
}


def attempts_told(state: State, entries: list[Entry]) -> str:
    """Tell the rolls of one project as one."""
    name = state.projects[entries[0].project or 0].name
    told = f"Work on {name} {_how_it_went(entries)}"
    exps = sum(share.exps for entry in entries for share in entry.shares)
    return f"{told}. The team earns {exps:,} EXPS" if exps and state.house.plays("exp") else told


def _how_it_went(entries: list[Entry]) -> str:
    outcomes = list(filter(None, map(attempt_outcome, entries)))
    first, last, count = outcomes[0], outcomes[-1], len(outcomes)
    if last.success:
        return f"succeeds, after {_setbacks(count - 1)}" if count > 1 else "succeeds"
    told = f"has {_setbacks(count)}"
    if last.reason and count == 1:
        told += f" ({last.reason})"
    if last.dd_after < first.dd:
        told += f", but its DD falls from {first.dd} to {last.dd_after}"
    return told


def _setbacks(count: int) -> str:
    return "a setback" if count == 1 else f"{phrases.number(count)} setbacks"


def project_told(state: State, entries: list[Entry]) -> str:
    """Its start, its needs and its end. Edits and pauses are not worth telling."""
    entry = entries[-1]
    project = state.projects[entry.project or 0]
    if entry.subkind in ("need", "need_met"):
        return _need_told(project.name, entry)
    if entry.subkind == "project":
        is_end = project.stage == "abandoned" and project.ended_at == entry.at
        return f"Work on {project.name} is abandoned" if is_end else ""
    if entry.subkind == "new_project" and project.started_at != entry.at:
        return f"Plans are made for {project.name}"
    leader = phrases.name(state, entry.personas[0])
    return f"Work begins on {project.name}" + (f", led by {leader}" if leader else "")


def _need_told(project: str, entry: Entry) -> str:
    said = entry.text.removeprefix(f"{project}: ")
    return f"{project} {said}" if entry.subkind == "need" and said != entry.text else entry.text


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
    return f"{subject(names, one, several)} {activity.name}"
