"""A session's recap."""

from rich.text import Text

from acme_tui.campaign.recap.story import Line, Recap
from acme_tui.ui.render.text import line, wrapped


def _item(told: Line, width: int, *, selected: bool) -> list[Text]:
    text = f"(Dropped) {told}" if told.dropped else str(told)
    role = "faint" if told.dropped else "secret" if told.secret else ""
    rows = [row for part in text.splitlines() for row in wrapped(part, width - 2, role)]
    mark = ("▸ ", "key") if selected else ("- ", "faint")
    return [line("  " if place else mark, row) for place, row in enumerate(rows)]


def recap_lines(recap: Recap, width: int, cursor: int | None) -> tuple[list[Text], range]:
    """And which of them the `cursor` is on. With no cursor, dropped lines are left out."""
    found = [line((f"{recap.title}: ", "bold"), recap.dates)]
    for paragraph in filter(None, recap.opening.splitlines()):
        found += [Text(), *wrapped(paragraph, width)]
    place, selected = 0, range(0)
    for heading, items in recap.parts.items():
        shown = [told for told in items if cursor is not None or not told.dropped]
        top = len(found) if place else 0  # so that a heading comes into view with its first line
        found += [Text(), line((heading, "key"))] if shown else []
        for told in shown:
            found += _item(told, width, selected=place == cursor)
            if place == cursor:
                selected = range(top, len(found))
            place, top = place + 1, len(found)
    return found, selected
