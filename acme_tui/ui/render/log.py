"""History entries as lines."""

from datetime import datetime

from rich.text import Text

from acme_tui.campaign.entries import Row
from acme_tui.campaign.history import History
from acme_tui.campaign.secrets import holds_secret, is_wholly_secret
from acme_tui.campaign.state import State
from acme_tui.campaign.summaries import Recap
from acme_tui.service.view import View
from acme_tui.ui.render.text import OUTCOME_ROLES, fit, line, lines

_VERDICT = r"\b(UN)?CERTAIN\b|\b(EXCEPTIONAL|SUCCESS|FAILURE|MISHAP)\b"
_QUIET = ("time", "undo", "redo", "setting", "library", "reveal")


def news_line(text: str, outcome: str | None) -> Text:
    news = line((text, OUTCOME_ROLES.get(outcome or "", "")))
    news.highlight_regex(_VERDICT, "bold")
    news.highlight_regex("^Secret:", "secret")
    return news


def log_row(state: State, history: History, row: Row, width: int) -> Text:
    day = fit(state.day(row.at), max(len(state.day(state.now)), 8))
    undone = history.undone(row)
    word = "undone" if undone else row.outcome or {"annotation": "note"}.get(row.kind, row.kind)
    secret = "secret: " if row.secret and not row.revealed else ""
    text = fit(row.text, width - len(day) - len(secret) - 12).rstrip()
    quiet = "strike" if undone else "faint" if row.kind in _QUIET else ""
    return line(
        (day, "faint"),
        "  ",
        (f"{word:10}", OUTCOME_ROLES.get(word, "faint")),
        (secret, "secret"),
        (text, quiet),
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
    history, hidden = view.history, view.state.referee_personas
    entry = history.entry(row)
    summary = [] if entry.kind == "task" and entry.rolls else [news_line(entry.text, entry.outcome)]
    found = summary + lines(history.details(row))
    if history.undone(row):
        found.append(line(("Undone: it counts in nothing.", "warn")))
    elif row.revealed:
        found.append(line(("Revealed to the players.", "secret")))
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
    return found


def recap_lines(recap: Recap) -> list[Text]:
    found = [line((f"{recap.title}. ", "bold"), recap.summary)]
    for title, items in recap.sections.items():
        found += [Text(), line((title, "key")), *lines(items)]
    return found
