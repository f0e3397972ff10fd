"""History entries as lines."""

from datetime import datetime

from rich.text import Text

from acme_tui.campaign.past.history import History
from acme_tui.campaign.past.secrets import holds_secret, is_wholly_secret, private_readers
from acme_tui.campaign.past.wholes import as_one
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.state import State
from acme_tui.service.view import View
from acme_tui.ui.render.text import OUTCOME_ROLES, line, lines

_VERDICT = r"\b(UN)?CERTAIN\b|\b(EXCEPTIONAL|SUCCESS|FAILURE|MISHAP)\b"


def news_line(text: str, outcome: str | None) -> Text:
    news = line((text, OUTCOME_ROLES.get(outcome or "", "")))
    news.highlight_regex(_VERDICT, "bold")
    news.highlight_regex("^Secret:", "secret")
    return news


def entry_title(state: State, history: History, row: Row, *, numbered: bool) -> str:
    entry = history.entry(row)
    parts = [
        f"#{entry.id}" if numbered else "",
        state.date(entry.at),
        entry.session and f"session {entry.session}",
    ]
    if entry.real_time:
        parts.append(datetime.fromtimestamp(entry.real_time).strftime("%Y-%m-%d %H:%M"))
    return " · ".join(str(part) for part in parts if part)


def entry_lines(view: View, row: Row) -> list[Text]:
    history, hidden = view.history, view.state.hidden_ids
    parts = history.parts(row)
    entry = as_one(view.state, parts)
    texts = [] if entry.kind == "task" and entry.rolls else entry.text.splitlines()
    summary = [news_line(text, entry.outcome) for text in texts]
    found = summary + lines(history.details(row))
    if history.undone(row):
        found.append(line(("Undone: it counts in nothing.", "warn")))
    elif row.void:
        found.append(line(("Void: it counts in nothing, and players do not see it.", "warn")))
    elif row.revealed:
        found.append(line(("Revealed to the players.", "secret")))
    elif view.shows_secrets and (readers := private_readers(view.state, entry)):
        found.append(line((f"Hidden from every player but {', '.join(readers)}.", "secret")))
    elif view.shows_secrets and holds_secret(entry, hidden):
        found.append(
            line(
                (
                    "Players see "
                    f"{'none' if is_wholly_secret(entry, hidden) else 'only part'} of this.",
                    "secret",
                )
            )
        )
    return found + _folded_lines(view, parts)


def _folded_lines(view: View, parts: list[Entry]) -> list[Text]:
    """The last part too, if the row does not tell of it in its own words."""
    told_as_one = len(parts) > 1 and parts[-1].kind in ("time", "gift")
    found = []
    for part in parts if told_as_one else parts[:-1]:
        number = f"#{part.id} " if view.shows_secrets else ""
        found.append(f"{number}{' '.join(part.text.split())}")
        if part is not parts[-1]:
            found += [f"  {detail}" for detail in view.history.details(part)]
    return lines(found, "faint")
