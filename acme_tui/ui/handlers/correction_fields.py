"""The fields of a correction's form, each holding what the entry says now."""

from msgspec.structs import replace
from rich.text import Text

from acme_tui.campaign.past import wording
from acme_tui.campaign.past.wholes import as_one
from acme_tui.campaign.saved.entries import Attempt, Entry, WoundPoints
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Need
from acme_tui.rules.clock import show_span
from acme_tui.rules.dice import Throw
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.handlers.common import names
from acme_tui.ui.handlers.roll_fields import roller_text, task_completer
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import line
from acme_tui.ui.widgets.fields import one_of
from acme_tui.ui.widgets.picker import Picker

_LABELS = {
    "their_task": "Their task",
    "their_dice": "Their dice",
    "their_check": "Their check",
    "reduction": "d4s",
    "dd": "DD",
}


def correction_rows(app: Referee, entry: Entry) -> FormRows:
    if entry.attempt:
        return _attempt_rows(app, entry, entry.attempt)
    if entry.need:
        return need_rows(app, entry.project or 0, entry.need, "text")
    typed = _as_typed(app, entry)
    return [_field(app, name, typed[name]) for name in entry.kind_row.correct if name in typed]


def _faces(dice: Throw) -> str:
    return ",".join(f"{'=' if die.sum_of > 1 else ''}{die.face}" for die in dice)


def _attempt_rows(app: Referee, entry: Entry, attempt: Attempt) -> FormRows:
    def candidate(persona: Persona, width: int) -> Text:
        return line(persona.name)

    state = app.view.state
    team = [state.personas[each] for each in entry.personas]
    others = [each for each in state.listed if each not in team]
    picker = Picker(team + others, entry.personas, candidate, has_leader=True, id="members")
    d100s = ", ".join(wording.faces(roll.dice) for roll in attempt.rolls if roll.dice)
    return [
        Field("dice", "d100s", d100s, "in the team's order, leader first"),
        [
            Field("reduction", "d4s", _faces(attempt.d4s), "if it fails"),
            Field("reason", "Reason", attempt.reason or "", "a d100, or your own"),
        ],
        Field("members", "Team", picker.value, picker=picker),
    ]


def need_rows(app: Referee, project_id: int, need: Need, text_name: str) -> FormRows:
    """A need's fields, for correcting it or, under another first name, for adding it."""
    state = app.view.state
    others = [each.name for each in state.projects.values() if each.id != project_id]
    known = [*(stock.name for stock in state.party_stocks), *others]
    # A completion is taken unasked, and players read a need's words.
    open_names = [name for name in known if not state.is_secret_stock(name)]
    date = "" if need.on is None else state.date(need.on)
    return [
        Field(
            text_name,
            "It needs",
            "" if need.text == date else need.text,
            "anything; or a stock or another project, by name",
            complete=one_of(open_names),
            recall=known,
        ),
        [
            Field("amount", "Amount", str(need.amount or ""), "of a stock"),
            Field("on", "Or on", date, "a date"),
        ],
    ]


def _as_typed(app: Referee, entry: Entry) -> Values:
    if entry.subkind == "new_project":
        return {"dd": str(entry.new_value(entry.project or 0, "dd"))}
    if entry.wound:
        return _points_as_typed(entry.wound)
    if entry.free_roll:
        return {
            "task": f"{entry.free_roll.asked} {entry.label}".rstrip(),
            "dice": _faces(entry.free_roll.dice),
        }
    if entry.kind == "award":
        return _award_as_typed(entry)
    if entry.moved:
        return {"amount": f"{entry.moved.amount:+}", "text": entry.reason}
    if entry.kind == "time":
        whole = as_one(app.view.state, app.view.history.parts(entry))
        return {"duration": show_span(whole.passed), "text": entry.label}
    if entry.rolls:
        return _rolls_as_typed(app, entry)
    return {"text": entry.lines[0] if entry.kind == "annotation" else entry.text}


def _award_as_typed(entry: Entry) -> Values:
    """The amount is left blank unless all got the same."""
    amounts = {share.exps for share in entry.shares}
    return {"amount": str(amounts.pop()) if len(amounts) == 1 else "", "text": entry.reason}


def _points_as_typed(points: WoundPoints) -> Values:
    hit, healed = (
        ", ".join(f"{name} {count}" for name, count in each.items())
        for each in (points.hit, points.healed)
    )
    healing = "all" if points.heals_all else healed
    return {"amount": hit, "heal": healing} if hit and healing else {"amount": hit or healing}


def _rolls_as_typed(app: Referee, entry: Entry) -> Values:
    typed: Values = {}
    for roll, tried, who, side in zip(
        entry.rolls, entry.tasks_tried, ("who", "against"), ("", "their_"), strict=False
    ):
        checks = tuple(die for check in roll.result.checks for die in check.dice)
        typed |= {who: roller_text(app, tried), f"{side}task": roll.profile}
        typed |= {f"{side}dice": _faces(roll.result.dice), f"{side}check": _faces(checks)}
    return typed


def _field(app: Referee, name: str, text: str) -> Field:
    field = Field(name, _LABELS.get(name, name.title()), text, many_lines="\n" in text)
    if name in ("who", "against"):
        return replace(field, complete=one_of(names(app)), recall=names(app))
    return replace(field, complete=task_completer(app)) if name.endswith("task") else field
