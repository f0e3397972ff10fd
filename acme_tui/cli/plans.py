"""`project advise` and `plan`, which look for a quicker way and can take it."""

import click

from acme_tui.campaign.future import advice
from acme_tui.campaign.future.answers import Step, Wanted
from acme_tui.campaign.future.changes import Rearrangement
from acme_tui.campaign.future.plans import plan_for, plannable
from acme_tui.campaign.future.staffing import with_team
from acme_tui.campaign.future.watching import watcher
from acme_tui.campaign.future.wording import plan_sentences, show_finish, show_shift, show_start
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.cli.forecasts import dates_json, finish_json
from acme_tui.cli.support import Invocation, answering, columns, show_progress
from acme_tui.operations.projects.rearranging import ApplyChanges
from acme_tui.parsing.numbers import whole
from acme_tui.rules import limits
from acme_tui.rules.clock import DAY
from acme_tui.rules.refusal import Refusal
from acme_tui.service.permissions import VIEW


def _apply(shell: Invocation, changes: Rearrangement) -> list[str]:
    shell.do(ApplyChanges(changes=changes))
    return ["", *shell.logged]


@click.command()
@click.argument("name")
@click.option("--apply", "number", metavar="N", help="Make the change of that number.")
@answering(VIEW)
def advise(shell: Invocation, name: str, number: str | None) -> None:
    """The few changes, anywhere in its chain, that bring a project forward most."""
    if number is not None:
        shell.require(ApplyChanges.__name__)
    state = shell.view().state
    goal = state.project(name)
    watcher.set(show_progress)
    found = advice.advise(state, goal)
    lines = [
        f"{place}. {show_shift(-each.saves)}, even odds by "
        f"{show_finish(state, each.dates.likely)}: {each.in_full}"
        for place, each in enumerate(found, 1)
    ] or [f"No single change brings {goal.name} forward."]
    if found:
        lines += found[0].assumes
    if number is not None:
        if not found:
            raise Refusal(lines[0])
        lines += _apply(shell, found[whole(number, "The number", 1, len(found)) - 1].changes)
    value = [
        {
            "change": each.in_full,
            "project": each.project,
            "days_saved": round(each.saves / DAY, 1) or each.saves / DAY,
            "likely": finish_json(state, each.dates.likely),
        }
        for each in found
    ]
    shell.answer(value, lines)


@click.command()
@click.argument("projects", nargs=-1, metavar="[PROJECT]...")
@click.option("--at-once", default="1", metavar="N", help="The most that one persona is on.")
@click.option("--with", "asked", multiple=True, metavar="WHO", help="A referee persona to use.")
@click.option(
    "--pin", "pins", multiple=True, metavar="PROJECT=WHO,...", help="A team to keep, leader first."
)
@click.option("--apply", "applies", is_flag=True, help="Set the teams and the order.")
@answering(VIEW)
def plan(
    shell: Invocation,
    projects: tuple[str, ...],
    at_once: str,
    asked: tuple[str, ...],
    pins: tuple[str, ...],
    applies: bool,
) -> None:
    """Teams and an order that finish the projects soonest. By default, all but the secret ones."""
    if applies:
        shell.require(ApplyChanges.__name__)
    state = shell.view().state
    watcher.set(show_progress)
    wanted = Wanted(
        _projects_to_plan(state, projects),
        whole(at_once, "The number of projects at once", 1, limits.PLANNED),
        tuple(sorted({state.persona(name).id for name in asked})),
        tuple(dict(_pinned(state, typed) for typed in pins).items()),
    )
    found = plan_for(state, wanted)
    rows = [
        ("Project", "Starts", "Even odds", "Team"),
        *(_row(state, step) for step in found.steps),
    ]
    lines = [
        *columns(rows),
        *plan_sentences(state, found.dates, found.as_it_stands),
        *found.remarks,
    ]
    if applies:
        lines += _apply(shell, found.changes)
    steps = [_step_json(state, step) for step in found.steps]
    shell.answer({"projects": steps, **dates_json(state, found.dates)}, lines)


def _projects_to_plan(state: State, names: tuple[str, ...]) -> tuple[int, ...]:
    if names:
        return tuple(sorted({state.project(name).id for name in names}))
    return tuple(sorted(project.id for project in plannable(state) if not project.secret))


def _pinned(state: State, typed: str) -> tuple[int, tuple[int, ...]]:
    """A project's id, and the ids of the team that it is to keep."""
    name, _, names = typed.rpartition("=")
    if not (name.strip() and names.strip()):
        raise Refusal("Write a pin as PROJECT=LEADER,MEMBER.")
    project, team = state.project(name), [state.persona(who).id for who in names.split(",")]
    staffed = with_team(state, project, list(dict.fromkeys(team)), team[0])
    if staffed is None:
        raise Refusal(f"That team breaks the Level limits for {project.name}, or one has retired.")
    return project.id, staffed.personas


def _team(state: State, step: Step) -> list[str]:
    return [persona.name for persona in Progress(state, step.project).personas]


def _row(state: State, step: Step) -> tuple[str, str, str, str]:
    when = show_start(state, step.dates), show_finish(state, step.dates.likely)
    return step.project.name, *when, ", ".join(_team(state, step))


def _step_json(state: State, step: Step) -> dict[str, object]:
    leader, *members = _team(state, step)
    wait = step.dates.starts
    return {
        "name": step.project.name,
        "leader": leader,
        "members": members,
        "starts": None if wait is None else state.date(state.now + wait),
        "likely": finish_json(state, step.dates.likely),
    }
