"""What stays, in as few lines as still name each entry."""

from collections import defaultdict

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.operations.correcting.staying.pasts import Stay
from acme_tui.operations.correcting.steps import numbered

ON_A_DATE = "built on that date"
_MOST_SPELT_OUT = 2  # of one persona's or project's entries that stay for one reason


def in_words(draft: Draft, found: list[Stay]) -> list[tuple[str, str]]:
    """Each thing that stays, as why and what. Many that are alike make one line."""
    alike: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    late = []
    for stay in found:
        if stay.entry.id <= draft.past.last_id:
            alike[stay.why, _subject(draft.state, stay)].append(stay.entry)
        elif project := draft.state.projects.get(stay.entry.project or 0):  # the draft's own entry
            late.append((stay.why, f"{project.name} waited until today"))
    said = list(dict.fromkeys(late))
    for (why, subject), entries in alike.items():
        if len(entries) > _MOST_SPELT_OUT:
            ids = numbered(entry.id for entry in entries)
            said.append((why, f"{len(entries):,} {subject}: {ids}"))
        else:
            said += [(why, f"#{entry.id} {entry.text}") for entry in entries]
    return said


def _subject(state: State, stay: Stay) -> str:
    """What a run of such entries is called. One that is worth its own line gets its number."""
    entry = stay.entry
    if stay.why == ON_A_DATE:
        return "later entries"
    if entry.attempt and not entry.attempt.success:
        return f"rolls of {entry.attempt.project}"
    if entry.rolls:
        roll = entry.rolls[0]
        return f"rolls by {state.short_names.get(roll.persona or 0, roll.who)}"
    return f"changes of {entry.moved.stock}" if entry.moved else f"#{entry.id}"
