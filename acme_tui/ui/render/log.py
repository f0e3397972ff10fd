"""History entries as lines."""

import re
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


def with_short_names(state: State, about: Row, text: str) -> str:
    """Shorten the names of those whom the entry is about.

    A note stays as it was written, and so do a newcomer's name and the values of a changed sheet.
    """
    short_names = state.short_names
    known = [state.personas[persona] for persona in about.personas if persona in short_names]
    names = {persona.name: short_names[persona.id] for persona in known}
    if not names or about.kind == "note" or (isinstance(about, Entry) and about.label == "joins"):
        return text
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    count = 1 if about.kind == "persona" else 0
    return re.sub(
        rf"(?<!\w)(?:{longest_first})(?!\w)", lambda name: names[name[0]], text, count=count
    )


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
    parts = view.history.parts(row)
    entry = as_one(view.state, parts)
    texts = [] if entry.kind == "task" and entry.rolls else entry.text.splitlines()
    return [
        *(news_line(text, entry.outcome) for text in texts),
        *lines(view.history.details(row)),
        *_standing_lines(view, row, entry),
        *_folded_lines(view, parts),
    ]


def _standing_lines(view: View, row: Row, entry: Entry) -> list[Text]:
    """Whether it counts, and who may see it."""
    if view.history.undone(row):
        return lines(["Undone: it counts in nothing."], "warn")
    if row.void:
        return lines(["Void: it counts in nothing, and players do not see it."], "warn")
    if row.revealed:
        return lines(["Revealed to the players."], "secret")
    if not view.shows_secrets:
        return []
    if readers := private_readers(view.state, entry):
        return lines([f"Hidden from every player but {', '.join(readers)}."], "secret")
    if not holds_secret(entry, view.state.hidden_ids):
        return []
    part = "none" if is_wholly_secret(entry, view.state.hidden_ids) else "only part"
    return lines([f"Players see {part} of this."], "secret")


def _folded_lines(view: View, parts: list[Entry]) -> list[Text]:
    """The entries folded into a row: the last too, if the row does not tell it in its words."""
    told_as_one = len(parts) > 1 and parts[-1].kind in ("time", "gift")
    found = []
    for part in parts if told_as_one else parts[:-1]:
        number = f"#{part.id} " if view.shows_secrets else ""
        found.append(f"{number}{' '.join(part.text.split())}")
        if part is not parts[-1]:
            found += [f"  {detail}" for detail in view.history.details(part)]
    return lines(found, "faint")
