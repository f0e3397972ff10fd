"""Voiding and correcting the selected entry, with every consequence listed first."""

from msgspec.structs import replace

from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Entry
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.void_and_correct import Consequences, Correct, Void, correctable
from acme_tui.rules.clock import show_span
from acme_tui.rules.dice import Throw
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import names
from acme_tui.ui.handlers.entries import remark_on, selected_entry
from acme_tui.ui.handlers.roll_fields import roller_text, task_completer
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Lines, lines
from acme_tui.ui.widgets.fields import one_of

_LABELS = {
    "their_task": "Their task",
    "their_dice": "Their dice",
    "their_check": "Their check",
    "reduction": "d4s",
}


def _lines(follows: Consequences) -> Lines:
    return lines(follows.consequences) + lines(follows.warnings, "warn")


def void(app: Referee) -> None:
    entry = selected_entry(app)
    follows = app.campaign.preview(Void(entry=entry.id))

    def submit(values: Values) -> None:
        remark_on(app, entry, Void(entry=entry.id, reason=values["reason"]))

    field = Field("reason", "Reason", hint="if you like")
    app.open(
        Form(
            f"Void #{entry.id}",
            [field],
            submit,
            verb="void",
            preview=lambda values: _lines(follows),
        )
    )


def _faces(dice: Throw) -> str:
    return ",".join(f"{'=' if die.sum_of > 1 else ''}{die.face}" for die in dice)


def _as_typed(app: Referee, entry: Entry) -> Values:
    """What each field of the correction starts as."""
    if entry.attempt:
        return {
            "dice": ", ".join(
                wording.faces(roll.dice) for roll in entry.attempt.rolls if roll.dice
            ),
            "reduction": _faces(entry.attempt.d4s),
        }
    if entry.free_roll:
        return {
            "task": f"{entry.free_roll.asked} {entry.label}".rstrip(),
            "dice": _faces(entry.free_roll.dice),
        }
    if entry.kind == "award":
        amounts = {share.exps for share in entry.shares}
        return {"amount": str(amounts.pop()) if len(amounts) == 1 else "", "text": entry.reason}
    if entry.moved:
        return {"amount": f"{entry.moved.amount:+}", "text": entry.reason}
    if entry.kind == "time":
        return {"duration": show_span(entry.passed), "text": entry.label}
    typed = {"text": entry.lines[0] if entry.kind == "annotation" else entry.text}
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
        return replace(field, complete=one_of(names(app)), recall=names(app), whole=True)
    return replace(field, complete=task_completer(app)) if name.endswith("task") else field


def correct(app: Referee) -> None:
    entry = selected_entry(app)
    fields, typed = correctable(entry).correct, _as_typed(app, entry)

    def operation(values: Values) -> Correct | None:
        amendment = Amendment(**form.changes_in(values))
        return None if amendment == Amendment() else Correct(entry=entry.id, amendment=amendment)

    def preview(values: Values) -> Lines:
        if correction := operation(values):
            return _lines(app.campaign.preview(correction))
        return lines([entry.text, "Type over what is wrong, and see here what follows."], "faint")

    def submit(values: Values) -> None:
        if correction := operation(values):
            remark_on(app, entry, correction)

    rows = [_field(app, name, typed[name]) for name in fields]
    form = Form(f"Correct #{entry.id}", rows, submit, verb="correct", preview=preview)
    app.open(form)
