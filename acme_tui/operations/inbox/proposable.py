"""What a player may propose, read on their own view.

Each reader refuses what is not theirs to ask, and spells out every name and task in full.
"""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import fields, replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.persona import FIELDS, Persona
from acme_tui.campaign.today.players import played_by
from acme_tui.operations import typed_lists
from acme_tui.operations.downtime.activities import AddActivity
from acme_tui.operations.inbox.terms import AnyOperation
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.projects.terms import show_labs
from acme_tui.operations.rolls.calls import CallTask
from acme_tui.operations.rolls.tasks import RollTask
from acme_tui.operations.roster.experience import ConfirmLevel
from acme_tui.operations.roster.personas import EditPersona
from acme_tui.operations.stock_steps import held_stock, read_owner
from acme_tui.operations.stocks.changing import ChangeStock
from acme_tui.operations.stocks.editing import EditStock, RemoveStock
from acme_tui.operations.stocks.giving import GiveStock
from acme_tui.operations.tasks import task_input
from acme_tui.rules.refusal import Refusal, blame_field

_NOT_ON_A_SHEET = ("player", "npc", "retired")
SHEET_FIELDS = [
    name for name, field in FIELDS.items() if field.public and name not in _NOT_ON_A_SHEET
]


def _refuse_fields(operation: AnyOperation, names: Iterable[str]) -> None:
    for field in fields(operation):
        if field.name in names and getattr(operation, field.name) not in (field.default, "", ()):
            words = field.name.replace("_", " ")
            raise Refusal(f"A proposal leaves that to the referee: {words}.", field=field.name)


def _is_own(draft: Draft, persona: Persona) -> bool:
    return persona.id in played_by(draft.state, draft.actor.player)


def _own(draft: Draft, who: str | Persona, field: str = "who") -> str:
    with blame_field(field):
        persona = draft.persona(who)
        if not _is_own(draft, persona):
            name = draft.state.short_names[persona.id]
            raise Refusal(f"{name} is not {draft.actor.player}'s persona.")
    return persona.name


def _own_or_party(draft: Draft, who: str, field: str = "whose") -> str:
    owner = read_owner(draft, who, field)
    return _own(draft, draft.state.personas[owner], field) if owner else ""


def _with_own(draft: Draft, personas: list[Persona], field: str) -> tuple[str, ...]:
    if personas and not any(_is_own(draft, each) for each in personas):
        raise Refusal(f"None of those is {draft.actor.player}'s persona.", field=field)
    return tuple(each.name for each in personas)


def _sheet(draft: Draft, edit: EditPersona) -> EditPersona:
    for name in (each for each in edit.sheet if each not in SHEET_FIELDS):
        if name in FIELDS and FIELDS[name].players_own:
            raise Refusal(f"Your {name} needs no proposal. Change it by itself.", field=name)
        raise Refusal(f"A proposal leaves that to the referee: {name}.", field=name)
    return replace(edit, who=_own(draft, edit.who))


def _level(draft: Draft, level: ConfirmLevel) -> ConfirmLevel:
    return replace(level, who=_own(draft, level.who))


def _roll(draft: Draft, roll: RollTask) -> CallTask:
    if (roll.dice + roll.check + roll.time_dice).strip():
        raise Refusal("You roll once the referee has accepted. Leave the dice out.", field="dice")
    who = _own(draft, roll.who)
    planned = task_input.plan_roll(draft, who, roll.task, dms=roll.dms)
    return CallTask(who=(who,), task=str(planned.setup.profile), private=roll.secret)


def _call(draft: Draft, call: CallTask) -> CallTask:
    with blame_field("who"):
        personas = typed_lists.read_each(draft, call.who)
    who = tuple(_own(draft, persona) for persona in personas)
    with blame_field("task"):
        profile = task_input.read_task(draft.state, call.task, personas).profile
    return replace(call, who=who, task=str(profile))


def _activity(draft: Draft, activity: AddActivity) -> AddActivity:
    _refuse_fields(activity, ["secret"])
    progress = activity.preview(draft).progress
    return replace(
        activity,
        who=_with_own(draft, progress.personas, "who"),
        task=progress.activity.task or "",
        paid_by=_own_or_party(draft, activity.paid_by, "paid_by"),
    )


def _project(draft: Draft, project: AddProject) -> AddProject:
    _refuse_fields(project, ["secret", "notes", "override", "duration_die"])
    progress = project.preview(draft).progress
    leader, *members = _with_own(draft, progress.personas, "team")
    after = tuple(draft.state.projects[each].name for each in progress.project.after)
    lab = show_labs(progress.project)
    return replace(project, leader=leader, members=tuple(members), after=after, lab=lab)


def _seat(draft: Draft, edit: EditProject) -> EditProject:
    seats = EditProject(
        project=edit.project, leader=edit.leader, joining=edit.joining, leaving=edit.leaving
    )
    if edit != seats:
        raise Refusal(
            "Of a project, you can propose only that your persona joins, leads or leaves."
        )
    project = draft.project(edit.project)
    if project.stage == "abandoned":
        raise Refusal(f"{project.name} has been abandoned.", field="project")
    return EditProject(
        project=project.name,
        leader=edit.leader and _own(draft, edit.leader),
        joining=tuple(_own(draft, who) for who in edit.joining),
        leaving=tuple(_own(draft, who) for who in edit.leaving),
    )


def _change(draft: Draft, change: ChangeStock) -> ChangeStock:
    _refuse_fields(change, ["secret"])
    whose = _own_or_party(draft, change.whose)
    return replace(change, whose=whose, name=change.stock_named(draft))


def _held(draft: Draft, operation: GiveStock | EditStock | RemoveStock) -> AnyOperation:
    _refuse_fields(operation, ["secret"])
    whose = _own_or_party(draft, operation.whose)
    stock = held_stock(draft.state, operation.name, read_owner(draft, whose))
    return replace(operation, whose=whose, name=stock.name)


def _giving(draft: Draft, giving: GiveStock) -> AnyOperation:
    to = tuple(draft.state.personas[each].name for each in giving.receivers(draft) if each)
    stock = held_stock(draft.state, giving.name, read_owner(draft, giving.whose))
    return _held(draft, replace(giving, to=to, amount=giving.total(stock)))  # never a hidden `all`


_READERS: dict[type[AnyOperation], Callable[[Draft, Any], AnyOperation]] = {
    EditPersona: _sheet,
    ConfirmLevel: _level,
    RollTask: _roll,
    CallTask: _call,
    AddActivity: _activity,
    AddProject: _project,
    EditProject: _seat,
    ChangeStock: _change,
    GiveStock: _giving,
    EditStock: _held,
    RemoveStock: _held,
}


def as_proposed(draft: Draft, operation: AnyOperation) -> AnyOperation:
    """The operation as the draft's player may propose it. It changes nothing."""
    return _READERS[type(operation)](draft, operation)
