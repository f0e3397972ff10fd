"""What a referee might do in one small campaign, and how each thing might have been done right."""

from msgspec.structs import replace

from acme_tui.campaign.saved.records import Project
from acme_tui.operations import (
    AddPersona,
    AwardExps,
    EditPersona,
    PassTime,
    RollProject,
    RollTask,
)
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.downtime.activities import AddActivity, RollActivity, StopActivity
from acme_tui.operations.downtime.reminders import SetReminder, TickOff
from acme_tui.operations.downtime.wounds import Wound
from acme_tui.operations.gifts import TypedGifts
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.projects.needs import AddNeed, MeetNeed
from acme_tui.operations.projects.stages import (
    AbandonProject,
    PauseProject,
    ResumeProject,
    ShortenRun,
)
from acme_tui.operations.stocks.changing import ChangeStock
from acme_tui.operations.stocks.giving import GiveStock
from acme_tui.rules.clock import DAY

CELL_GIVES = TypedGifts(lab="garage +15", stock="cells +2", skill="Pilot, Str", heals=True)
OPENING = [
    AddPersona(name="Ada", sheet={"upp": "777777", "level": 3, "competency": 10, "manager": True}),
    AddPersona(name="Boris", sheet={"upp": "888888", "competency": 8, "player": "Kim"}),
    AddProject(name="Cell", dd="100", duration="8 days", leader="Ada", gifts=CELL_GIVES),
    AddProject(
        name="Truck", dd="120", duration="6 days", leader="Boris", after="Cell", lab="garage"
    ),
    AddProject(name="Lens", dd="110", duration="12 days", leader="Ada", members="Boris"),
]
COURSE = AddActivity(
    costs="ore 1",
    name="Course",
    takes="2 days",
    who=("Boris",),
    task="8+",
    successes=2,
    tries=3,
    gifts=TypedGifts(skill="Medical", stock="ore +4", heals=True),
)

WHO, PROJECTS, STOCKS = ("Ada", "Boris"), ("Cell", "Truck", "Lens"), ("ore", "cells")
D100S, TWO_DICE = ("3", "60", "75", "85", "92", "97"), ("1,2", "4,3", "6,6")
POINTS = ("Str 2", "Str 6", "End 3")


def project_change(rng):
    project = rng.choice(PROJECTS)
    return rng.choice(
        [
            PauseProject(project=project),
            *[ResumeProject(project=project)] * 4,
            AbandonProject(project=project),
            ShortenRun(project=project, duration="5 days"),
            EditProject(project=project, dd="105"),
            EditProject(project=project, quartiles=rng.random() < 0.5),
            EditPersona(who="Ada", sheet={"manager": rng.random() < 0.5}),
        ]
    )


def need(rng):
    project = rng.choice(PROJECTS)
    return rng.choice(
        [
            AddNeed(project=project, need=rng.choice(["parts", "Cell"])),
            AddNeed(project=project, need=rng.choice(STOCKS), amount=str(rng.randint(1, 6))),
            AddNeed(project=project, need="wire", on="3 days"),
            MeetNeed(project=project, need="parts"),
        ]
    )


def adventure(rng):
    who, recovery = rng.choice(WHO), rng.choice(["", "", "2 days", "9 days"])
    return rng.choice(
        [
            Wound(who=who, hit=rng.choice(POINTS), recovery=recovery),
            Wound(who=who, heal=rng.choice([*POINTS, "all"])),
            RollTask(who=who, task="8+; Pilot, Str", check="2,3", dice=rng.choice(TWO_DICE)),
            RollTask(who=who, task="DD 70", dice=rng.choice(D100S), grant=True),
            AwardExps(who=who, exps=rng.randint(1, 6)),
        ]
    )


def housekeeping(rng):
    return rng.choice(
        [
            *[ChangeStock(name=rng.choice(STOCKS), amount=rng.randint(-3, 6))] * 3,
            GiveStock(name=rng.choice(STOCKS), amount=rng.randint(1, 4), to=(rng.choice(WHO),)),
            *[COURSE] * 2,
            StopActivity(activity="Course"),
            SetReminder(name="Rent", every="3 days", stock="ore +2", public=True),
            TickOff(notice="Rent"),
        ]
    )


def _team_dice(rng, size):
    return {
        "dice": ",".join(rng.choice(D100S) for _ in range(size)),
        "reduction": ",".join(rng.choice("1234") for _ in range(size)),
        "reason": "7",
    }


def roll(rng, work):
    if isinstance(work, Project):
        return RollProject(project=work.name, **_team_dice(rng, len(work.team)))
    return RollActivity(activity=work.name, dice=rng.choice(TWO_DICE))


def _rolled_right(rng, wrong):
    size, name = len(wrong.dice.split(",")), wrong.project
    if name != "Lens" or rng.random() < 0.5:
        typed = _team_dice(rng, size)
        return Amendment(**typed | {"reason": ""}), [replace(wrong, **typed)]
    typed = _team_dice(rng, 1)
    alone, together = (EditProject(project=name, members=members) for members in ((), "Boris"))
    amendment = Amendment(members=("Ada",), **typed | {"reason": ""})
    return amendment, [alone, replace(wrong, **typed), together]


def done_right(rng, state, wrong):
    """An amendment to that operation's entry, and the operations that it stands for."""
    amount = str(rng.randint(1, 6))
    match wrong:
        case RollProject():
            return _rolled_right(rng, wrong)
        case PassTime():
            date = state.date(state.now + rng.choice([-1, 1]) * DAY)
            return Amendment(duration=date), [PassTime(time=date)]
        case AddNeed() if wrong.need != "parts":  # which the script may meet by name
            name = rng.choice(STOCKS)
            right = replace(wrong, need=name, amount=amount, on="")
            return Amendment(text=name, amount=amount), [right]
    return _one_field_right(rng, wrong, amount)


def _one_field_right(rng, wrong, amount):
    match wrong:
        case AddProject():
            part, field, typed = "dd", "dd", rng.choice(["90", "104", "130"])
        case RollTask(grant=True):
            part, field, typed = "dice", "dice", rng.choice(D100S)
        case RollTask() | RollActivity():
            part, field, typed = "dice", "dice", rng.choice(TWO_DICE)
        case AwardExps():
            part, field, typed = "amount", "exps", amount
        case ChangeStock():
            part, field, typed = "amount", "amount", f"+{amount}"
        case GiveStock():
            part, field, typed = "amount", "amount", amount
        case Wound():
            part, field, typed = "amount", "hit" if wrong.hit else "heal", rng.choice(POINTS)
        case _:
            return None
    return Amendment(**{part: typed}), [replace(wrong, **{field: typed})]
