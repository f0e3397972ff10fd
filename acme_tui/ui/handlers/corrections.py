"""Voiding and correcting the selected entry, with every consequence listed first."""

from collections.abc import Sequence
from typing import Any

from acme_tui.campaign.saved.entries import Entry
from acme_tui.operations.correcting.amendment import CLEARED, Amendment
from acme_tui.operations.correcting.void_and_correct import Consequences, Correct, Void
from acme_tui.parsing import times
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import names_ticked
from acme_tui.ui.handlers.correction_fields import correction_rows
from acme_tui.ui.handlers.entries import selected_entry
from acme_tui.ui.handlers.history import log_screen
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Lines, line, lines, unwrapped

_MOST_WARNINGS = 2


def _lines(follows: Consequences) -> Lines:
    said = follows.consequences or ["Nothing changes."]
    return [line((text, "warn" if text in follows.warnings else "")) for text in said]


def _perform(
    app: Referee, entry: Entry, operation: Void | Correct, previewed: Sequence[str]
) -> None:
    """The status line counts the warnings that were `previewed`, if there are many."""
    warnings = app.perform(operation).warnings
    if len(known := [each for each in warnings if each in previewed]) > _MOST_WARNINGS:
        new = [each for each in warnings if each not in previewed]
        warnings = [*new, f"And {len(known)} more, as the preview said."]
    app.tell([*app.news[:1], *unwrapped(lines(warnings, "warn"))])
    app.say()
    if app.frame.kind == "log":
        log_screen(app).select(entry.id)


def void_selected(app: Referee) -> None:
    void(app, selected_entry(app))


def correct_selected(app: Referee) -> None:
    correct(app, selected_entry(app))


def void(app: Referee, entry: Entry) -> None:
    follows = app.campaign.preview(Void(entry=entry.id))

    def submit(values: Values) -> None:
        _perform(app, entry, Void(entry=entry.id, reason=values["reason"]), follows.warnings)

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


class CorrectionForm(Form):
    def __init__(self, referee: Referee, entry: Entry) -> None:
        self.referee, self.entry, self._override = referee, entry, False
        self._warnings: Sequence[str] = ()  # of the last preview
        referee.campaign.preview(Correct(entry=entry.id, amendment=Amendment()))
        super().__init__(
            f"Correct #{entry.id}",
            correction_rows(referee, entry),
            self._correct,
            verb="correct",
            preview=self._consequences,
            keys=[Key("ctrl+y", "", self._toggle_override)] if entry.attempt else [],
            classes="correction tall" if entry.attempt else "",
        )

    def _toggle_override(self) -> None:
        self._override = not self._override
        self.changed_elsewhere()

    def _operation(self, values: Values) -> Correct | None:
        typed: dict[str, Any] = self.changes_in(values)
        if "members" in typed:
            typed["members"] = names_ticked(self.referee, typed["members"])
            typed["override"] = self._override
            if not typed["members"]:
                raise Refusal("Tick who rolled.", field="members")
        if self.entry.need and {"amount", "on"} & typed.keys():
            typed |= {name: values[name].strip() or CLEARED for name in ("amount", "on")}
        if self.entry.part_of and typed.get("duration", "").strip():
            typed["duration"] = self._end_of_passage(typed["duration"])
        amendment = Amendment(**typed)
        if amendment == Amendment():
            return None
        return Correct(entry=self.entry.id, amendment=amendment)

    def _end_of_passage(self, length: str) -> str:
        """The form shows the whole length, while an entry is only its last stretch."""
        state, first = self.referee.view.state, self.referee.view.history.parts(self.entry)[0]
        calendar, month_days = state.settings.calendar, state.house.month_days
        with blame_field("duration"):
            end = times.moment_ahead(length, first.at - first.passed, calendar, month_days)
        return state.date(end)

    def _consequences(self, values: Values) -> Lines:
        correction = self._operation(values)
        if correction is None:
            hint = "Type over what is wrong, and see here what follows."
            return lines([self.entry.text, hint], "faint")
        try:
            follows = self.referee.campaign.preview(correction)
        except Refusal as refusal:
            raise _with_override_key(refusal) from None
        self._warnings = follows.warnings
        return _lines(follows)

    def _correct(self, values: Values) -> None:
        if correction := self._operation(values):
            try:
                _perform(self.referee, self.entry, correction, self._warnings)
            except Refusal as refusal:
                raise _with_override_key(refusal) from None


def _with_override_key(refusal: Refusal) -> Refusal:
    if refusal.field == "members":
        return Refusal(f"{refusal} Overriding is ^y.", field="members")
    return refusal


def correct(app: Referee, entry: Entry) -> None:
    app.open(CorrectionForm(app, entry))
