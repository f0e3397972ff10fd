"""What a stretch of time came to, by person."""

from collections import Counter
from collections.abc import Sequence

from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Ledger, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.words import counted


def digest(state: State, entries: Sequence[Entry]) -> dict[str, list[str]]:
    """Sum the entries up under each persona's name. `state` is the one that they led to."""
    told = {}
    for persona in state.listed:
        if lines := _of_persona(state, persona, entries):
            told[persona.name] = lines
    others = {"(Stock)": _stock(state, entries), "(Also)": _of_nobody(entries) + _rings(entries)}
    return told | {title: lines for title, lines in others.items() if lines}


def _of_nobody(entries: Sequence[Entry]) -> list[str]:
    """Activities with nobody on them, and then gifts of labs."""
    unmanned = [entry for entry in entries if not entry.personas]
    activities = [entry.text for entry in unmanned if entry.kind == "activity"]
    labs = [entry.text for entry in unmanned if entry.kind == "gift" and not entry.moved]
    return activities + labs


def _rings(entries: Sequence[Entry]) -> list[str]:
    rung = Counter(entry.text for entry in entries if entry.kind == "reminder")
    return [text if times == 1 else f"{text}, {times:,} times" for text, times in rung.items()]


def _of_persona(state: State, persona: Persona, entries: Sequence[Entry]) -> list[str]:
    own = [entry for entry in entries if persona.id in _taking_part(state, entry)]
    rolls: Counter[int] = Counter()
    gains = []
    for entry in own:
        if entry.kind == "gift":
            if persona.id in entry.personas:
                gains.append(f"gains {entry.label}")
        elif work := entry.project or entry.activity:
            rolls[work] += entry.kind in ("attempt", "task")
    standings = [_standing(state, work, count) for work, count in rolls.items()]
    return standings + gains + _exps(state, persona, own)


def _taking_part(state: State, entry: Entry) -> tuple[int, ...]:
    activity = state.activities.get(entry.activity or 0)
    return activity.personas if activity else entry.personas


def _exps(state: State, persona: Persona, entries: Sequence[Entry]) -> list[str]:
    exps = sum(entry.exps_for(persona.id) for entry in entries)
    if not (exps and state.house.plays("exp")):
        return []
    ready = f", ready for Level {persona.ready_for_level}" if persona.ready_for_level else ""
    return [f"{exps:+,} EXPS{ready}"]


def _standing(state: State, work_id: int, rolls: int) -> str:
    work = state.projects.get(work_id) or state.activities.get(work_id)
    if work is None:
        return counted(rolls, "roll")
    if work.ended_at is not None:
        standing = f"{work.stage} on {state.day(work.ended_at)}"
    elif isinstance(work, Project):
        standing = f"{Progress(state, work).status}, at DD {work.dd}"
    else:
        standing = ActivityProgress(state, work).tally
    return f"{work.name}: {standing}" + (f" ({counted(rolls, 'roll')})" if rolls else "")


def _stock(state: State, entries: Sequence[Entry]) -> list[str]:
    moved: Counter[Ledger] = Counter()
    for entry in entries:
        if entry.moved:
            moved[entry.moved.key] += entry.moved.amount
    return [
        f"{state.stock_title(stock.name, stock.owner)} {moved[stock.key]:+,}, now {stock.amount:,}"
        for stock in state.stocks.values()
        if stock.key in moved
    ]
