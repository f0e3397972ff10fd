"""One field of a form, declared as data, and the widget that shows it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from acme_tui.ui.widgets.choice import Choice
from acme_tui.ui.widgets.fields import Completer, TextField

if TYPE_CHECKING:
    from acme_tui.ui.widgets.area import Area
    from acme_tui.ui.widgets.levels import Levels
    from acme_tui.ui.widgets.picker import Picker

Values = dict[str, str]


class Field(Struct, frozen=True):
    name: str
    label: str
    value: str = ""
    hint: str = ""
    options: Sequence[str] = ()  # makes it a choice
    complete: Completer | None = None
    recall: Sequence[str] = ()  # what the up and down keys step through
    separator: str = ""  # makes it a list, which typing adds to instead of replacing
    leads_on: bool = False  # the form cannot end here, so Enter goes to the next field
    hidden: bool = False
    many_lines: bool = False
    picker: "Picker | None" = None
    levels: "Levels | None" = None
    shown: Callable[[Values], bool] | None = None  # it takes no room until this holds


FormRows = list[Field | list[Field]]


def field_widget(field: Field) -> "TextField | Choice | Area | Picker | Levels":
    own_id = f"field-{field.name}"  # so that no screen's style is taken for the field's
    if field.picker:
        return field.picker
    if field.levels:
        return field.levels
    if field.options:
        return Choice(field.options, field.value, id=own_id)
    if field.many_lines:
        from acme_tui.ui.widgets.area import Area

        return Area(field.value, field.hint, id=own_id)
    return TextField(field.value, field.hint, field.complete, hidden=field.hidden, id=own_id)
