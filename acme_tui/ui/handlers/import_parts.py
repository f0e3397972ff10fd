"""Pointing a part of an import at a field."""

from collections.abc import Callable, Sequence

from rich.text import Text

from acme_tui.operations.roster.imports import POINTABLE, Part
from acme_tui.rules.refusal import quoted
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import fit, line, widest

_UNPOINTED = "as it was first read"


def parts_chooser(
    app: Referee, parts: Sequence[Part], point: Callable[[str, str], None]
) -> Chooser[Part]:
    """`point` is given a label and its field, which is empty to take the pointing back."""
    labels = widest((part.label for part in parts), 8, 24)

    def row(part: Part, width: int) -> Text:
        read_as = (fit(part.read_as or "?", 12), "good" if part.read_as else "warn")
        example = fit(part.example, width - labels - 14)
        return line(fit(part.label, labels), "  ", read_as, (example, "faint"))

    def choose_field(part: Part) -> None:
        def chosen(field: str) -> None:
            point(part.label, "" if field == _UNPOINTED else field)

        fields = Chooser(
            f"In the whole file, {quoted(part.label)} is…",
            [*POINTABLE, _UNPOINTED],
            lambda field, _: line(field),
            detail=lambda _: [line((part.example, "faint"))],
            words=str,
        )
        app.open(fields.offer("enter", "choose", chosen, closes=True))

    chooser = Chooser(
        "Point a part at a field",
        parts,
        row,
        header=lambda _: line(fit("Part", labels), "  ", fit("Read as", 12), "For example"),
        words=lambda part: part.label,
    )
    return chooser.offer("enter", "choose its field", choose_field, closes=True)
