"""A history filter as typed, and in words."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.saved.entries import OUTCOMES
from acme_tui.campaign.saved.kinds import LISTED_KINDS
from acme_tui.campaign.saved.state import State
from acme_tui.parsing import numbers, times
from acme_tui.parsing.text import one_line
from acme_tui.rules.refusal import Refusal, quoted

Word = TypeVar("Word", bound=str)
FILTER_FIELDS = (
    "search",
    "persona",
    "project",
    "skill",
    "kind",
    "outcome",
    "since",
    "until",
    "session",
)


def _one_of(text: str, words: Sequence[Word], what: str) -> Word:
    for word in words:
        if text.lower() in (word, f"{word}s"):
            return word
    raise Refusal(f"{quoted(text)} is not {what}. Choose from {', '.join(words)}.")


def read_filter(state: State, typed: Mapping[str, str | None]) -> Filter:
    given = {
        name: text
        for name in FILTER_FIELDS
        if (text := one_line(typed.get(name) or "", f"The {name}"))
    }
    readers: dict[str, Callable[[str], Any]] = {
        "search": str,
        "persona": lambda text: state.persona(text).id,
        "project": lambda text: state.project(text).id,
        "skill": str,
        "kind": lambda text: _one_of(text, LISTED_KINDS, "a kind of entry"),
        "outcome": lambda text: _one_of(text, OUTCOMES, "an outcome"),
        "since": lambda text: times.moment(text, state.settings.calendar),
        "until": lambda text: times.end_of(text, state.settings.calendar),
        "session": lambda text: numbers.whole(text, "The session", 1, 999_999),
    }
    return Filter(**{name: readers[name](text) for name, text in given.items()})


def show_filter(state: State, wanted: Filter) -> dict[str, str]:
    """The fields that are set, as they would be typed."""
    persona = state.personas.get(wanted.persona or 0)
    project = state.projects.get(wanted.project or 0)
    shown = {
        "search": wanted.search,
        "persona": persona.name if persona else "",
        "project": project.name if project else "",
        "skill": wanted.skill,
        "rolled with": "no skill" if wanted.rolled_with == "" else wanted.rolled_with,
        "kind": wanted.kind,
        "outcome": wanted.outcome,
        "since": wanted.since is not None and state.date(wanted.since),
        "until": wanted.until is not None and state.date(wanted.until).removesuffix(" 23:59:59"),
        "session": wanted.session,
    }
    return {name: str(value) for name, value in shown.items() if value}
