"""Single changes ranked by the mean time that they save a goal, with what they cost elsewhere."""

from collections.abc import Hashable, Sequence

from acme_tui.campaign.future.answers import Advice
from acme_tui.campaign.future.forecasts import future_of
from acme_tui.campaign.future.search.single_changes import Candidate, SingleChanges
from acme_tui.campaign.future.staffing import on_offer
from acme_tui.campaign.future.trials import findings, sentences
from acme_tui.campaign.future.trials.board import BoardTrials
from acme_tui.campaign.future.trials.comparison import QUICK_TRIALS, Comparison, cost
from acme_tui.campaign.future.trials.future import TRIALS
from acme_tui.campaign.future.trials.same_dice import SameDice
from acme_tui.campaign.future.watching import report_progress
from acme_tui.campaign.future.wording import show_shift
from acme_tui.campaign.saved.records import Activity, Project
from acme_tui.campaign.saved.state import State
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted

_PROJECTS_TRIED = 10
_PLAYED_IN_FULL = 12
_TOLD = 5
_WORTH_TELLING = 0.01  # of the mean
_KNOCK_ONS_TOLD = 3


def best_changes(state: State, goal: Project) -> list[Advice]:
    future = future_of(state)
    if goal.stage == "succeeded":
        raise Refusal(f"{goal.name} has succeeded, so nothing can bring it forward.")
    if not future.has_date(goal.id):
        why = " ".join(future.forecast(goal.id).assumes)
        raise Refusal(f"There is no advice for {goal.name}. {why}")
    before, dice = future.board, SameDice(state, TRIALS)
    found = []
    for candidate in _most_promising(state, goal, _candidates(before, goal)):
        board = BoardTrials(candidate.changes.made(state), dice, [goal.id])
        saves = before.mean([goal.id]) - board.mean([goal.id])
        is_sooner = cost(board, [goal.id]) < cost(before, [goal.id])
        if is_sooner and saves > _WORTH_TELLING * before.mean([goal.id]):
            found.append((saves, board, candidate))
    found.sort(key=lambda each: -each[0])
    return [
        Advice(
            each.words,
            each.project.name,
            saves,
            findings.dates_of(board, board.state.projects[goal.id]),
            _costs(before, dice, each),
            sentences.assumes(board, [goal.id]),
            each.changes,
        )
        for saves, board, each in found[:_TOLD]
    ]


def _candidates(board: BoardTrials, goal: Project) -> list[Candidate]:
    """The changes to try on the goal, and on the projects that take most of the time to it."""
    state, spent = board.state, findings.time_spent(board, goal.id)
    bearing = [each for each in findings.bearing_on(board, [goal.id]) if each in state.projects]
    bearing.sort(key=lambda link: (link != goal.id, -spent[link]))
    projects = [state.projects[link] for link in bearing[:_PROJECTS_TRIED]]
    return [
        candidate
        for project in projects
        for candidate in SingleChanges(board, project, on_offer(state, project, projects))
    ]


def _most_promising(
    state: State, goal: Project, candidates: Sequence[Candidate]
) -> list[Candidate]:
    quick = Comparison(state, [goal.id], QUICK_TRIALS)
    costs: list[float] = []
    for candidate in candidates:
        report_progress(len(costs) / len(candidates))
        costs.append(cost(quick.play(candidate.changes.made(state)), [goal.id]))
    best: dict[Hashable, Candidate] = {}
    for place in sorted(range(len(costs)), key=costs.__getitem__):
        each = candidates[place]
        # A toy that goes to one persona is the same change, whichever project it was tried for.
        best.setdefault((None if each.changes.toy else each.project.id, each.subject), each)
    return list(best.values())[:_PLAYED_IN_FULL]


def _costs(before: BoardTrials, dice: SameDice, candidate: Candidate) -> list[str]:
    state, changes = before.state, candidate.changes
    losses = _people_lost(state, candidate) | _toy_lost(before, candidate)
    touched = before.dependents(losses)
    after = BoardTrials(changes.made(state), dice, touched)
    delays = {project: cost(after, [project]) - cost(before, [project]) for project in touched}
    said = [
        f"{state.projects[loser].name} {loss}: {_delay(before, after, loser)}."
        for loser, loss in losses.items()
        if not changes.toy or delays[loser] > 0
    ]
    later = [project for project in touched if project not in losses and delays[project] > 0]
    later.sort(key=lambda project: -delays[project])
    return said + _knock_ons(before, after, later) + _still_on(before, candidate)


def _people_lost(state: State, candidate: Candidate) -> dict[int, str]:
    """What becomes of each project that the joiner was on, by its id."""
    losses = {}
    for change in candidate.changes.projects[1:]:
        verb = "waits for" if change.becomes.team == change.was.team else "loses"
        losses[change.was.id] = f"{verb} {state.short_names[candidate.joiner or 0]}"
    return losses


def _toy_lost(board: BoardTrials, candidate: Candidate) -> dict[int, str]:
    """What becomes of each other project that the toy's giver is on, by its id."""
    toy = candidate.changes.toy
    if toy is None:
        return {}
    return {
        work.id: "loses it"
        for work in board.work.values()
        if isinstance(work, Project) and toy.giver in work.personas
        if work.id != candidate.project.id
    }


def _knock_ons(before: BoardTrials, after: BoardTrials, later: list[int]) -> list[str]:
    said = [
        f"{before.state.projects[project].name} is then {_delay(before, after, project)}."
        for project in later[:_KNOCK_ONS_TOLD]
    ]
    if more := len(later[_KNOCK_ONS_TOLD:]):
        said.append(f"It also delays {counted(more, 'other project')}, by less.")
    return said


def _delay(before: BoardTrials, after: BoardTrials, project_id: int) -> str:
    was, now = before.mean([project_id]), after.mean([project_id])
    return show_shift(now - was) if max(was, now) < float("inf") else "no telling when it ends"


def _still_on(board: BoardTrials, candidate: Candidate) -> list[str]:
    return [
        f"{board.state.short_names[candidate.joiner]} is also busy with {work.name}."
        for work in board.work.values()
        if isinstance(work, Activity) and candidate.joiner and candidate.joiner in work.personas
    ]
