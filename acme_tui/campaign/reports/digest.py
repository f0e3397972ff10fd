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
    """`state` is the one that those entries led to."""
    told = {}
    for persona in state.listed:
        if lines := _of_persona(state, persona, entries):
            told[persona.name] = lines
    unmanned = [entry.text for entry in entries if entry.kind == "activity" and not entry.personas]
    labs = [
        each.text for each in entries if each.kind == "gift" and not (each.personas or each.moved)
    ]
    rung = Counter(entry.text for entry in entries if entry.kind == "reminder")
    others = {
        "Stock": _stock(state, entries),
        "Also": [
            *unmanned,
            *labs,
            *(text if times == 1 else f"{text}, {times:,} times" for text, times in rung.items()),
        ],
    }
    return told | {f"({title})": lines for title, lines in others.items() if lines}


def _of_persona(state: State, persona: Persona, entries: Sequence[Entry]) -> list[str]:
    rolls: Counter[int] = Counter()
    gains, exps = [], 0
    for entry in entries:
        work = entry.project or entry.activity
        activity = state.activities.get(entry.activity or 0)
        if persona.id not in (activity.personas if activity else entry.personas):
            continue
        if entry.kind == "gift":
            if persona.id in entry.personas:
                gains.append(f"gains {entry.label}")
        elif work:
            rolls[work] += entry.kind in ("attempt", "task")
        exps += sum(share.exps for share in entry.shares if share.persona == persona.id)
    if exps and state.house.plays("exp"):
        ready = f", ready for Level {persona.ready_for_level}" if persona.ready_for_level else ""
        gains.append(f"{exps:+,} EXPS{ready}")
    return [*(_standing(state, work, count) for work, count in rolls.items()), *gains]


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
        f"{state.stock_title(each.name, each.owner)} {moved[each.key]:+,}, now {each.amount:,}"
        for each in state.stocks.values()
        if each.key in moved
    ]
