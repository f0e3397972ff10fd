"""A history filter as typed, and in words."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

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
    calendar = state.settings.calendar
    return Filter(
        search=given.get("search", ""),
        persona=state.persona(given["persona"]).id if "persona" in given else None,
        project=state.project(given["project"]).id if "project" in given else None,
        skill=given.get("skill"),
        kind=_one_of(given["kind"], LISTED_KINDS, "a kind of entry") if "kind" in given else None,
        outcome=_one_of(given["outcome"], OUTCOMES, "an outcome") if "outcome" in given else None,
        since=times.moment(given["since"], calendar) if "since" in given else None,
        until=times.end_of(given["until"], calendar) if "until" in given else None,
        session=numbers.whole(given["session"], "The session", 1, 999_999)
        if "session" in given
        else None,
    )


def show_filter(state: State, wanted: Filter) -> dict[str, str]:
    """The fields that are set, as they would be typed."""
    persona, project = (
        state.personas.get(wanted.persona or 0),
        state.projects.get(wanted.project or 0),
    )
    shown = {
        "search": wanted.search,
        "persona": persona.name if persona else "",
        "project": project.name if project else "",
        "skill": wanted.skill,
        "rolled with": wanted.rolled_with is not None and (wanted.rolled_with or "no skill"),
        "kind": wanted.kind,
        "outcome": wanted.outcome,
        "since": wanted.since is not None and state.date(wanted.since),
        "until": wanted.until is not None and state.date(wanted.until).removesuffix(" 23:59:59"),
        "session": wanted.session,
    }
    return {name: str(value) for name, value in shown.items() if value}
