"""From what is wanted to the plan that is told: checks, the search, and its best played in full."""

from msgspec.structs import replace

from acme_tui.campaign.future.answers import Plan, Step, Wanted
from acme_tui.campaign.future.changes import changes_to
from acme_tui.campaign.future.forecasts import future_of, with_projects
from acme_tui.campaign.future.search import plan_remarks
from acme_tui.campaign.future.search.annealing import Annealing
from acme_tui.campaign.future.search.arrangements import Problem
from acme_tui.campaign.future.staffing import is_going
from acme_tui.campaign.future.trials import findings, sentences
from acme_tui.campaign.future.trials.board import BoardTrials
from acme_tui.campaign.future.trials.comparison import Comparison, cost
from acme_tui.campaign.future.trials.future import TRIALS, Future
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.waiting import earlier_links
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field

_PLAYED_IN_FULL = 8


def best_plan(state: State, wanted: Wanted) -> Plan:
    today = future_of(state)
    projects = _to_plan(today, wanted)
    problem, goals = Problem(state, projects, wanted), [each.id for each in projects]
    full = Comparison(state, goals, TRIALS)
    finalists = [problem.arranged(found) for found in Annealing(problem).best(_PLAYED_IN_FULL)]
    best = min(finalists, key=lambda plan: cost(full.play(with_projects(state, *plan)), goals))
    planned = with_projects(state, *best)
    if findings.dates_of_all(full.play(planned), goals).mean is None:
        raise Refusal(
            "No plan finishes: its people are on other work that cannot end first. "
            "Plan that work too, or pause it."
        )
    board = BoardTrials(planned, full.dice, goals)

    def step(project: Project) -> Step:
        return Step(project, findings.dates_of(board, project), today.dates[project.id])

    steps = sorted(map(step, best), key=lambda each: each.dates.starts or 0)
    outside = _outside(problem, best)
    remarks = [
        *(f"Adds {each.name}, which must come first." for each in projects[len(wanted.projects) :]),
        *plan_remarks.left_out(today),
        *(f"{each.name} is not in the plan, and keeps its team until it ends." for each in outside),
        *plan_remarks.unused(state, wanted.asked, best),
        *plan_remarks.on_how_it_stands(today.board, projects, wanted.at_once),
        *sentences.assumes(board, goals),
    ]
    return Plan(
        steps,
        [step(each) for each in outside],
        findings.dates_of_all(board, goals),
        findings.dates_of_all(today.board, goals),
        remarks,
        changes_to(state, *(each.project for each in steps)),
    )


def _to_plan(today: Future, wanted: Wanted) -> list[Project]:
    """Those wanted, and then what they wait for that would never start by itself."""
    state = today.board.state
    with blame_field("at_once"):
        limits.within("The number of projects at once", wanted.at_once, 1, limits.PLANNED)
    if not wanted.projects:
        raise Refusal("There is nothing to plan: no open project is unfinished and has a date.")
    projects = {goal: state.projects[goal] for goal in wanted.projects}
    unordered = with_projects(state, *(replace(each, follows=()) for each in projects.values()))
    for project in list(projects.values()):
        _check_can_be_planned(today, project)
        earlier = earlier_links(unordered, unordered.projects[project.id])
        projects |= {each.id: state.projects[each.id] for each in earlier if not is_going(each)}
    limits.within("The number of projects in a plan", len(projects), 1, limits.PLANNED)
    return list(projects.values())


def _check_can_be_planned(today: Future, project: Project) -> None:
    if project.stage == "succeeded":
        raise Refusal(f"{project.name} has succeeded. Leave it out.")
    if not today.has_date(project.id):
        why = " ".join(today.forecast(project.id).assumes)
        raise Refusal(f"{project.name} cannot be planned. {why}")


def _outside(problem: Problem, planned: list[Project]) -> list[Project]:
    followed = {each for project in planned for each in project.follows}
    return [other for other in problem.outside if other.id in followed]
