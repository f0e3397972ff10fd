"""What an operation would do if it were accepted today, in words. No die shows in them."""

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Actor, Draft, trial_on
from acme_tui.campaign.saved.persona import FIELDS, Persona
from acme_tui.campaign.saved.records import Proposal
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.gifts import show_gifts
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.thresholds import overdrafts
from acme_tui.operations.correcting.consequences import stock_changes
from acme_tui.operations.downtime.activities import AddActivity
from acme_tui.operations.inbox.proposable import as_proposed
from acme_tui.operations.inbox.terms import AnyOperation, Typed, as_it_stands
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.projects.project_steps import team_names
from acme_tui.operations.projects.terms import read_difficulty, show_labs
from acme_tui.operations.rolls.calls import CallTask
from acme_tui.operations.roster.personas import EditPersona, difference
from acme_tui.operations.tasks import task_input
from acme_tui.parsing.sheets import show_field
from acme_tui.rules.odds import percent
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import subject

_FOLLOWING = ("stock_for_need", "need_met", "receiving")


class Outlook(Struct, frozen=True):
    text: str
    details: tuple[str, ...] = ()  # with the text, every term: nothing is accepted unseen
    project: Progress | None = None  # as it would be, for a forecast
    warnings: tuple[str, ...] = ()


def _said(*details: str) -> tuple[str, ...]:
    return tuple(filter(None, details))


def _of_call(draft: Draft, call: CallTask) -> Outlook:
    rolls = [task_input.plan_roll(draft, who, call.task) for who in call.who]
    names = " and ".join(draft.state.short_names[draft.persona(who).id] for who in call.who)
    chances = (
        f"{each.short_name(draft.state)}: chance {percent(each.setup.chance)}" for each in rolls
    )
    warnings = dict.fromkeys(warning for each in rolls for warning in each.warnings)
    privately = " in private" if call.private else ""
    return Outlook(f"{names} tries{privately} {call.task}", _said(*chances, *warnings))


def _of_activity(progress: ActivityProgress) -> Outlook:
    activity, short_names = progress.activity, progress.state.short_names
    who = ", ".join(short_names[each] for each in activity.personas)
    text = ": ".join(_said(who, f"{activity.name}, {activity.takes}"))
    if gifts := show_gifts(activity.gifts):
        text += f", gives {gifts}"
    if progress.costs:
        text += f", costs {progress.costs}{' each time' if activity.task else ''}"
    if not activity.task:
        return Outlook(text, (f"No roll. It ends on {progress.state.date(activity.next_at)}.",))
    tries = f" in {activity.most_tries} tries" if activity.most_tries else ""
    odds = f"{percent(progress.best_placed[1].chance)} a try, {percent(progress.chance)} in the end"
    return Outlook(text, (f"{activity.task}; needs {activity.needed}{tries}: {odds}",))


def _stand_ins(progress: Progress) -> list[str]:
    return [
        f"{progress.state.short_names[persona.id]} counts {word} {show_field(value)}"
        for persona, seat in zip(progress.personas, progress.project.team, strict=True)
        for word, value in (("competency", seat.competency), ("toys", seat.toys))
        if value is not None
    ]


def _of_project(progress: Progress, difficulty: int | str) -> Outlook:
    project, state = progress.project, progress.state
    dd = f"DD {project.dd}"
    if isinstance(difficulty, str):
        dd = f"{difficulty} ({dd})"
    terms = {
        "gives": show_gifts(project.gifts),
        "lab": show_labs(project),
        "field": ", ".join(project.field),
        "after": ", ".join(state.projects[each].name for each in project.after),
    }
    details = _said(
        f"{project.duration or 'Duration to be rolled'}, {team_names(state, project, short=True)}",
        "; ".join(f"{word} {value}" for word, value in terms.items() if value),
        *_stand_ins(progress),
        "" if project.quartiles else "No quartile rolls",
        "" if project.stage == "started" else "It does not start yet",
    )
    return Outlook(f"new project {project.name}, {dd}", details, progress)


def _of_seat(edit: EditProject, progress: Progress) -> Outlook:
    project = progress.project
    state, leading = progress.state, [edit.leader] if edit.leader else []
    moves = [
        f"{state.short_names[state.persona(who).id]} {verb}"
        for verb, movers in (("joins", edit.joining), ("leaves", edit.leaving), ("leads", leading))
        for who in movers
    ]
    details = _said(
        f"Then {team_names(state, project, short=True)}",
        f"{project.name} is secret, so players will not see this." if project.secret else "",
    )
    return Outlook(f"{', '.join(moves)} {project.name}", details, progress)


def _of_sheet(before: Persona, state: State) -> Outlook:
    after = state.personas[before.id]
    changed = [name for name in FIELDS if getattr(before, name) != getattr(after, name)]
    said = [
        _levels(getattr(before, name), getattr(after, name))
        if name in ("skills", "interests", "expertise")
        else difference(name, before, after)
        for name in changed
    ]
    return Outlook(f"{state.short_names[before.id]}: {'; '.join(said)}")


def _levels(old: dict[str, int], new: dict[str, int]) -> str:
    changed = [name for name in old | new if old.get(name) != new.get(name)]
    return ", ".join(
        f"{name} {old.get(name, 'none')} → {new.get(name, 'none')}" for name in changed
    )


def _of_entries(draft: Draft) -> Outlook:
    asked = [entry.text for entry in draft.entries if entry.subkind not in _FOLLOWING]
    met = [entry.text for entry in draft.entries if entry.subkind == "need_met"]
    unseen = [entry.moved.stock for entry in draft.entries if entry.moved and entry.secret]
    secrets = []
    if names := list(dict.fromkeys(unseen)):
        secrets = [f"{subject(names, 'is', 'are')} secret, so players will not see this."]
    return Outlook(
        "; ".join(asked), (*stock_changes(draft.past.state, draft.state), *met, *secrets)
    )


def outlook_of(state: State, actor: Actor, operation: AnyOperation) -> Outlook:
    """What the operation would do today. It refuses what could not be done."""
    before, done = trial_on(state, actor), trial_on(state, actor)
    operation.run(done)
    if not done.entries:
        raise Refusal("That would change nothing.")
    outlook = _of_operation(operation, before, done)
    overdrawn = (f"{said}." for said in overdrafts(state, done.state).values())
    return replace(outlook, warnings=tuple(dict.fromkeys([*overdrawn, *done.warnings])))


def _of_operation(operation: AnyOperation, before: Draft, done: Draft) -> Outlook:
    match operation:
        case EditPersona():
            return _of_sheet(before.persona(operation.who), done.state)
        case CallTask():
            return _of_call(before, operation)
        case AddActivity():
            return _of_activity(operation.preview(before).progress)
        case AddProject():
            progress = operation.preview(before).progress
            if not (operation.planned or progress.awaited):
                progress = Progress(progress.state, replace(progress.project, stage="started"))
            return _of_project(progress, read_difficulty(operation.dd))
        case EditProject():
            return _of_seat(operation, operation.preview(before).progress)
    return _of_entries(done)


def waiting_operation(state: State, actor: Actor, proposal: Proposal) -> AnyOperation:
    """A proposal's operation, as it would be done today.

    It refuses if that is no longer its player's to ask.
    """
    operation = as_it_stands(state, Typed(proposal.operation, proposal.terms))
    as_proposed(trial_on(state, actor), operation)
    return operation
