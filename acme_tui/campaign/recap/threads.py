"""Which entries are told together as one line of a recap, and in what words."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from acme_tui.campaign.past import wording
from acme_tui.campaign.recap import gains, phrases, rolls, work, wounds
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.campaign.saved.state import State
from acme_tui.rules.clock import DAY, show_span
from acme_tui.rules.words import subject

Thread = list[Entry]  # oldest first
_MOVES = {
    "joins": ("joins the party", "join the party"),
    "retires": ("leaves the party", "leave the party"),
    "returns": ("returns to the party", "return to the party"),
}


def _what_it_shares(entry: Entry) -> Hashable:
    """What an entry has in common with the others of its thread."""
    if entry.starred:
        return entry.id
    if entry.wound_changes:
        return entry.personas, entry.at // DAY, wounds.is_hurt(entry)
    if entry.moved:
        return entry.moved.key, entry.moved.amount > 0, entry.reason, entry.label
    if entry.kind == "attempt":
        return "attempts", entry.project
    if entry.subkind in ("new_project", "project_start", "project"):
        return entry.project, entry.at, entry.subkind == "project"
    if entry.kind == "award":
        return gains.award_reason(entry)
    if entry.kind in ("gift", "persona", "dice") and entry.label and entry.personas:
        return entry.label, entry.at
    return entry.id


def threads(entries: list[Entry]) -> list[Thread]:
    """Group the entries. A project's rolls are told where they end, the rest where they begin."""
    alike: defaultdict[Hashable, Thread] = defaultdict(list)
    for entry in entries:
        if entry.kind != "task":
            alike[entry.kind, entry.secret, _what_it_shares(entry)].append(entry)
    found = [*alike.values(), *rolls.scenes([entry for entry in entries if entry.kind == "task"])]
    return sorted(found, key=lambda thread: thread[-1 if thread[0].kind == "attempt" else 0].id)


def _time_told(state: State, thread: Thread) -> str:
    passed, label = sum(entry.passed for entry in thread), thread[0].label
    if passed < DAY and not label:
        return ""
    span = show_span(passed)
    is_one = span.startswith("1 ") and span.count(" ") == 1
    return phrases.because(f"{span} {'passes' if is_one else 'pass'}", label)


def _note_told(state: State, thread: Thread) -> str:
    """What players write is mostly table talk, so theirs wait for a star."""
    return "" if thread[0].by else thread[0].text


def _page_told(state: State, thread: Thread) -> str:
    entry = thread[0]
    shown = {page.id for page in state.pages.values() if page.public}
    if entry.secret or any(link.id not in shown for link in entry.links):  # or since taken back
        return ""
    return f'The party can now read "{entry.label}"' if entry.label else entry.text


def _move_told(state: State, thread: Thread) -> str:
    """Tell who joins, leaves or returns to the party."""
    personas = (state.personas.get(entry.personas[0]) for entry in thread if entry.personas)
    names = [persona.name for persona in personas if persona and not persona.npc]
    verbs = _MOVES.get(thread[0].label)
    return subject(names, *verbs) if names and verbs else ""


_TELLERS: dict[Kind, Callable[[State, Thread], str]] = {
    "task": rolls.task_told,
    "contest": rolls.contest_told,
    "dice": rolls.dice_told,
    "attempt": work.attempts_told,
    "project": work.project_told,
    "activity": work.activity_told,
    "stock": gains.stock_told,
    "gift": gains.gift_told,
    "award": gains.awards_told,
    "level": lambda state, thread: thread[0].text,
    "time": _time_told,
    "note": _note_told,
    "page": _page_told,
    "persona": _move_told,
}


def told(state: State, thread: Thread) -> str:
    """Blank if it is not worth telling unasked."""
    first = thread[0]
    if first.wound_changes and first.label in ("", "full health"):
        return wounds.wounds_told(state, thread)
    if first.project and first.project not in state.projects:  # revealed, of a secret project
        return first.text
    teller = _TELLERS.get("stock" if first.moved else first.kind)
    return teller(state, thread) if teller else ""


def told_anyway(state: State, thread: Thread) -> str:
    first = thread[0]
    plain = first.label if first.subkind == "ring" else wording.byline(first) + first.text
    return told(state, thread) or plain
