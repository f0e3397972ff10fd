"""A form declared as data, with a live preview.

A refusal keeps it open, as typed, with the cursor at the fault.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace
from rich.text import Text
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.ui.background import Latest
from acme_tui.ui.dialogs.dialog import Dialog, Key
from acme_tui.ui.dialogs.field import Field, Values, field_widget
from acme_tui.ui.render.text import PHONE_WIDTH, Drawing, Lines, line
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.choice import Choice
from acme_tui.ui.widgets.fields import TextField, plain_label
from acme_tui.ui.widgets.pane import Pane
from acme_tui.ui.widgets.spelling import Spelling

Then = Callable[[], object] | None  # what to do once the form has closed


def stay_open() -> None:
    """A form whose `submit` gives this is closed later, by whatever that has opened over it."""


_SIDES, _TOP_AND_FOOT = 4, 3  # the cells that a form's border, padding and hints take
_NO_FIELD = Field("", "")  # where the cursor is in a form that only asks for Enter
_STEPS = {"tab": 1, "down": 1, "enter": 1, "shift+tab": -1, "up": -1}
_SCROLLS = ("up", "down", "pageup", "pagedown")


def _completion(widget: Widget | None) -> str | None:
    return widget.completion if isinstance(widget, TextField) else None


class Form(Dialog):
    leave_word = "cancel"
    previews_focus = False  # the preview is about the field the cursor is in

    def __init__(
        self,
        title: str,
        rows: Sequence[Field | Sequence[Field]],
        submit: Callable[[Values], Then],
        *,
        verb: str = "save",
        preview: Callable[[Values], Drawing | Lines] | None = None,
        note: str = "",
        slow: bool = False,
        keys: Sequence[Key] = (),
        start: str = "",
        classes: str = "",
    ) -> None:
        """A `note` stands in for a preview. A `slow` preview is worked out in a thread."""
        super().__init__(title, keys, classes)
        self._rows = [[row] if isinstance(row, Field) else list(row) for row in rows]
        self.fields = {field.name: field for row in self._rows for field in row}
        self.inputs = {name: field_widget(field) for name, field in self.fields.items()}
        self._submit, self._verb, self._preview, self._start = (
            submit,
            verb,
            preview,
            start or next(iter(self.fields), ""),
        )
        self._latest = Latest(self, self.refused) if slow else None
        self._labels: dict[str, Static] = {}
        if isinstance(secret := self.inputs.get("secret"), Choice):
            self.keys.append(Key("ctrl+x", "secret", secret.step))
        self._spellings: dict[str, Spelling] = {
            name: widget.spelling
            for name, widget in self.inputs.items()
            if hasattr(widget, "spelling")
        }
        self._said_stray = False
        self._filled_in: Values = {}
        self._opened_with = self.values
        self._typed_over: dict[str, str] = {}  # by field: what the up or down key replaced
        self._previewed: Values | None = None
        self._refused_at: Values | None = None
        self.preview = Pane(id="preview", focusable=False, steady=True)
        self.preview.frame, self._note = self.box, note

    def start_from(self, values: Values, *, title: str, verb: str) -> None:
        """Fill it in before it opens, as if those had been typed, but with nothing yet to lose."""
        self._filled_in = {
            name: text if self.fields[name].many_lines else " ".join(text.split())
            for name, text in values.items()
            if name in self.fields
        }
        self.box.border_title, self._verb = plain_label(title), verb
        self.fields = {name: replace(field, leads_on=False) for name, field in self.fields.items()}

    def body(self) -> Iterable[Widget]:
        if self.app.size.width < PHONE_WIDTH:
            self._rows = [[field] for row in self._rows for field in row]
        first = max((len(row[0].label) for row in self._rows), default=0) + 2
        later = max((len(field.label) for row in self._rows for field in row[1:]), default=0) + 3
        rows = [self._laid_out(row, first, later) for row in self._rows]
        yield VerticalScroll(*rows, id="fields", can_focus=False)
        yield self.preview

    def _laid_out(self, row: Sequence[Field], first: int, later: int) -> Horizontal:
        """The first labels of all rows line up, and so do the second ones in rows of two."""
        cells: list[Widget] = []
        for place, field in enumerate(row):
            text, width = field.label, first
            if place:
                text, width = f"  {text}", later if len(row) == 2 else len(text) + 3
            self._labels[field.name] = label = Static(plain_label(text), classes="label")
            label.styles.width = width
            if field.label:
                cells.append(label)
            cells.append(self.inputs[field.name])
        return Horizontal(*cells, classes="row many-lines" if row[0].many_lines else "row")

    def hints(self) -> list[Hint]:
        field = self.current
        finish = ("enter", "next" if field.leads_on else self._verb)
        if field.many_lines:
            finish = ("ctrl+s", self._verb)
        if _completion(self.inputs.get(field.name)):
            return [finish, *self._completing_hints(), *super().hints()]
        own = getattr(self.inputs.get(field.name), "hints", [])
        moves = [("tab", "next")] if len(self.fields) > 1 and not field.leads_on else []
        recall = [("up", "others")] if len(field.recall) > 1 else []
        return [finish, *own, *super().hints(), *moves, *recall]

    def _completing_hints(self) -> list[Hint]:
        """Enter takes the completion but may also finish, so the other ways on are spelt out."""
        hints = [("right", "complete"), ("delete", "as typed")]
        following = self.fields[self._neighbour(1)]
        if self.current.leads_on or following is self.current:
            return hints
        return [("tab", f"to {following.label}" if following.label else "next"), *hints]

    def on_mount(self) -> None:
        for name, text in self._filled_in.items():
            self.inputs[name].set_text(text)
        self._opened_with |= {name: self.inputs[name].value for name in self._filled_in}
        self.go_to(self._start)
        if self._note:
            self.preview.show([line((self._note, "faint"))])
        self.update_preview()

    @property
    def values(self) -> Values:
        """Each field's text as it shows, with any completion."""
        return {name: _completion(widget) or widget.value for name, widget in self.inputs.items()}

    @property
    def was_just_refused(self) -> bool:
        return self.values == self._refused_at

    def changes_in(self, values: Values) -> Values:
        return {name: text for name, text in values.items() if text != self.fields[name].value}

    @property
    def current(self) -> Field:
        focused = (name for name, widget in self.inputs.items() if widget is self.focused)
        return self.fields.get(next(focused, self._start), _NO_FIELD)

    @property
    def is_changed(self) -> bool:
        return self.holds_work or self.values != self._opened_with or bool(self._stray_typing())

    def _stray_typing(self) -> Refusal | None:
        for name, spelling in self._spellings.items():
            if spelling.stray:
                choices = "a name here" if self.fields[name].picker else "one of the choices"
                said = f"{quoted(spelling.stray)} is not {choices}. Backspace clears it."
                return Refusal(said, field=name)
        return None

    def _refuse_stray_typing(self) -> None:
        if refusal := self._stray_typing():
            raise refusal

    def press(self, own: Key) -> None:
        if own.drops:
            self._refuse_stray_typing()
        values = self.values
        lost = [name for name in own.drops if values[name] != self._opened_with[name]]
        if not lost:
            own.run()
            return
        labels = " and ".join(self.fields[name].label for name in lost)
        self.ask(f"{labels} would be lost.", own.key, own.label or "go on", own.run)

    def go_to(self, name: str, *, select: bool = True) -> None:
        widget = self.inputs.get(name)
        self.set_focus(widget)
        if isinstance(widget, TextField) and select:
            widget.enter(self.fields[name].separator)
        if name in self._spellings:
            self._spellings[name].start_again()

    def _neighbour(self, by: int) -> str:
        names = [name for name in self.fields if self.inputs[name].display]
        return names[(names.index(self.current.name) + by) % len(names)]

    def _step(self, by: int) -> None:
        self._accept_completions()
        self._show_fields_that_apply(self.values)
        self.go_to(self._neighbour(by))

    def _accept_completions(self, but: Widget | None = None) -> None:
        for widget in self.inputs.values():
            if isinstance(widget, TextField) and widget is not but:
                widget.accept_completion()

    def _recall(self, widget: TextField, by: int) -> None:
        """What was typed joins the round, so that the other arrow brings it back."""
        field = self.current
        if widget.value and widget.value not in field.recall:
            self._typed_over[field.name] = widget.value
        choices = list(field.recall)
        if field.name in self._typed_over:
            choices.append(self._typed_over[field.name])
        place = choices.index(widget.value) + by if widget.value in choices else min(by, 0)
        widget.set_text(choices[place % len(choices)])
        widget.select_all()

    def take_key(self, key: str) -> bool:
        if key in ("up", "down") and self._leaves_field_by(key):
            self._step(_STEPS[key])
            return True
        if self.current.many_lines and key in _SCROLLS:
            return False  # Textual moves within the text
        return super().take_key(key) or self._finish(key) or self._move(key)

    def _leaves_field_by(self, arrow: str) -> bool:
        """Whether the arrow leaves a field of several lines, as it does from the first or last."""
        leaves_by = getattr(self.inputs.get(self.current.name), "leaves_by", None)
        return bool(leaves_by and not self.has_class("writing") and leaves_by(arrow))

    def _finish(self, key: str) -> bool:
        finishes = key == "ctrl+s" or (key == "enter" and not self.current.leads_on)
        if finishes:
            self.run_or_refuse(self.submit)
        return finishes

    def _move(self, key: str) -> bool:
        if self.current is _NO_FIELD or key in ("pageup", "pagedown"):
            return self.preview.take_key(key)
        if key not in _STEPS:
            return False
        widget = self.inputs[self.current.name]
        if key in ("up", "down") and self.current.recall and isinstance(widget, TextField):
            self._recall(widget, _STEPS[key])
        else:
            self._step(_STEPS[key])
        return True

    def submit(self) -> None:
        self._refuse_stray_typing()
        self._accept_completions()
        then = self._submit(self.values)
        if then is stay_open:
            return
        self.close()
        if then:
            then()

    def refused(self, refusal: Refusal) -> None:
        name, said = self._field_at_fault(refusal), [line((self.words_of(refusal), "bad"))]
        self.go_to(name, select=False)
        widget = self.inputs.get(name)
        if refusal.part and isinstance(widget, TextField) and refusal.part in widget.value:
            said = self._point_at_fault(widget, refusal, said)
        self._refused_at, self._previewed = self.values, None
        self.message.show(said)
        self.update_preview()

    def _field_at_fault(self, refusal: Refusal) -> str:
        if refusal.field in self.fields:
            return refusal.field
        holding = (name for name, text in self.values.items() if refusal.part in text)
        return next(holding, self.current.name) if refusal.part else self.current.name

    def _point_at_fault(self, widget: TextField, refusal: Refusal, said: list[Text]) -> list[Text]:
        """Mend the text if the refusal knows how, or else put the cursor at the fault."""
        before, _, after = widget.value.rpartition(refusal.part)
        if refusal.instead:
            widget.set_text(before + refusal.instead + after)
            changed = f"Changed {refusal.part} to {refusal.instead}. Enter to {self._verb}."
            return [line((changed, "warn"))]
        if not (before or after):
            return said
        widget.cursor_position = len(before + refusal.part)
        marked = line("»", (refusal.part, "bad"), "«")
        return [*said, line((before[-30:], "faint"), marked, (after[:20], "faint"))]

    def update_preview(self) -> None:
        values = self.values
        if self.closed or values == self._previewed:
            return
        self._previewed = values
        self._show_fields_that_apply(values)
        if values != self._refused_at:
            self.message.show([])
        if self._preview and self._latest:
            self._latest.run(partial(self._drawn, values), self._show_preview)
        elif self._preview:
            self._show_preview(self._drawn(values))

    def _show_preview(self, content: Drawing | Lines) -> None:
        """Show it, and make the form tall, where it scrolls, if it would run off the screen."""
        self.preview.show(content)
        if self.has_class("tall"):
            return
        width, height = self.app.size
        if len(self.preview.lines(width - _SIDES)) + len(self._rows) + _TOP_AND_FOOT > height:
            self.add_class("tall")

    def _show_fields_that_apply(self, values: Values) -> None:
        for name, field in self.fields.items():
            if field.shown and name in self._labels and name != self.current.name:
                self.inputs[name].display = self._labels[name].display = field.shown(values)

    def follow(self) -> None:
        self._previewed = None
        self.update_preview()

    def preview_again(self) -> None:
        """Redraw the preview, after a change to something that is not one of the fields."""
        self._previewed = self._refused_at = None
        self.update_preview()

    def changed_elsewhere(self) -> None:
        """Note a change, such as one made in another form, that is saved only with this one."""
        self.holds_work = True
        self.preview_again()

    def _drawn(self, values: Values) -> Drawing | Lines:
        assert self._preview
        try:
            return self._preview(values)
        except Refusal as refusal:  # half-typed, most likely: worth a word, not an alarm
            return [] if values == self._refused_at else [line((self.words_of(refusal), "warn"))]

    def on_input_changed(self) -> None:
        self.hint_bar.refresh()
        self.update_preview()

    def on_descendant_focus(self) -> None:
        self._accept_completions(but=self.focused)  # after a click
        self.hint_bar.refresh()
        if self.previews_focus:
            self._previewed = None
            self.update_preview()

    def on_text_area_changed(self) -> None:
        self.update_preview()

    def on_levels_changed(self) -> None:
        self.on_input_changed()

    def on_picker_changed(self) -> None:
        self._picked()

    def on_choice_changed(self) -> None:
        self._picked()

    def _picked(self) -> None:
        self.update_preview()
        stray = self._stray_typing()
        if stray:
            self.message.show([line((str(stray), "warn"))])
        elif self._said_stray:
            self.message.show([])
        self._said_stray = stray is not None
