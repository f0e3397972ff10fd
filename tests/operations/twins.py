"""A corrected campaign against a twin in which the thing was done right at first."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import asdict, replace

from acme_tui import Campaign, Refusal
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.schedule import due
from acme_tui.operations import EditPersona, PassTime
from acme_tui.operations.downtime.activities import StopActivity
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.projects.stages import PauseProject, ShortenRun
from acme_tui.operations.stocks.changing import ChangeStock
from acme_tui.operations.stocks.giving import GiveStock
from tests.support import Shell


class Step(NamedTuple):
    """An operation with all its dice, and the first entry that it logged."""

    operation: object
    entry: int


def _moves_rolls(operation):
    """Whether it can do away with a roll that only the twin was left with."""
    quartiles = isinstance(operation, EditProject) and operation.quartiles is not None
    return quartiles or isinstance(operation, EditPersona | ShortenRun | StopActivity)


def play(folder, script):
    """The twin, and the names of any work in it that cannot be compared."""
    twin, set_aside, unlike = Campaign.open(Shell.new(folder).folder), set(), set()
    for step in script:
        with suppress(Refusal):  # such as a roll for a project that has now succeeded
            if isinstance(step.operation, PassTime):
                _go_to(twin, step.operation.time, set_aside)
            else:
                unlike |= set_aside if _moves_rolls(step.operation) else set()
                if isinstance(step.operation, GiveStock):  # its first change may have been voided
                    twin.do(ChangeStock(name=step.operation.name, amount=0))
                twin.do(step.operation)
    return twin, unlike


def _go_to(twin, date, set_aside):
    """A roll that falls due only in the twin was never made, so that work is set aside."""
    while twin.preview(PassTime(time=date)).seconds:
        for work in due(twin.view().state):
            set_aside.add(work.name)
            is_project = isinstance(work, Project)
            twin.do(PauseProject(project=work) if is_project else StopActivity(activity=work))
        twin.do(PassTime(time=date))


def standing(state):
    """Every record, by its name and without the numbers of entries."""
    names = {each.id: each.name for each in (*state.personas.values(), *state.projects.values())}
    records = {"the clock": state.now}
    for persona in state.personas.values():
        records[persona.name] = replace(persona, id=0)
    for project in state.projects.values():
        run = project.run and replace(
            project.run, worked=Progress(state, project).worked, since=None
        )
        records[project.name] = asdict(replace(project, id=0, run=run)) | {
            "team": None,  # a corrected roll leaves it alone
            "after": [names[each] for each in project.after],
            "needs": [
                replace(each, order=0, project=names.get(each.project)) for each in project.needs
            ],
        }
    for activity in state.activities.values():
        records[activity.name] = replace(activity, id=0, first_entry=0, personas=())
    stocks = [each for each in state.stocks.values() if each.amount]
    records |= {state.stock_title(each.name, each.owner): each.amount for each in stocks}
    records |= {each.name: each.bonus for each in state.labs.values()}
    records |= {f"{each.name} rings": each.at for each in state.reminders.values()}
    return records | {f"{each.name} rang": (each.at, each.times) for each in state.notices.values()}


def downstream(state, names):
    """Those names, and every record that one of them could give to, be given by or hold up."""
    touches = []
    for work in (*state.projects.values(), *state.activities.values()):
        is_project = isinstance(work, Project)
        people = [seat.persona for seat in work.team] if is_project else work.personas
        others = [state.personas[each].name for each in people]
        touches += [(work.name, each) for each in others]
        touches += [(work.name, each.name) for each in work.gifts.labs]
        touches += [(work.name, each.stock) for each in work.gifts.stocks]
        if is_project:
            touches += [(state.projects[each].name, work.name) for each in work.after]
            touches += [(each, work.name) for each in work.labs]
            touches += [(need.text, work.name) for need in work.needs]
            touches += [(work.name, need.stock) for need in work.needs]
            touches += [
                (work.name, other.name) for other in state.projects.values() if work.gifts.toys
            ]
    reached = set(names)
    while more := {to for source, to in touches if source in reached} - reached:
        reached |= more
    return reached


def happenings(campaign):
    """What a correction may leave standing: each entry's id, with what it says and when."""
    history = campaign.view().history.load_all()
    kinds = ("task", "activity_roll", "attempt", "project_start", "need_met", "level")
    entries = map(history.entry, history.standing_since(1))
    return {each.id: (each.at, each.text) for each in entries if each.subkind in kinds}


def assert_same_apart_from(staying, corrected, twin, unlike):
    state = corrected.view().state
    ours, theirs = standing(state), standing(twin.view().state)
    named = [
        name
        for name in ours | theirs
        if any(re.sub(" r[ia]ngs?$", "", name) in line for line in staying)
    ]
    differing = {name for name in ours | theirs if ours.get(name) != theirs.get(name)}
    for name in differing - downstream(state, [*named, *unlike]):
        assert ours.get(name) == theirs.get(name), (name, staying)
    if not unlike and all("#" in line and "set by hand" not in line for line in staying):
        numbers = {int(each) for line in staying for each in re.findall(r"#(\d+)", line)}
        unnamed = [said for number, said in happenings(corrected).items() if number not in numbers]
        assert not Counter(unnamed) - Counter(happenings(twin).values()), staying
