"""What players may see.

Every players' output is built from `players_history` and `players_state` alone.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from acme_tui.campaign import wording
from acme_tui.campaign.entries import OUTCOMES, Entry, Outcome, Row, TaskRoll
from acme_tui.campaign.history import Filter, History
from acme_tui.campaign.persona import Persona
from acme_tui.campaign.records import Member
from acme_tui.campaign.state import State
from acme_tui.rules.odds import percent
from acme_tui.rules.tasks import contest_winner

BOOKKEEPING = ("undo", "redo", "reveal", "annotation", "setting", "library")


def holds_secret(entry: Entry) -> bool:
    hidden_roll = any(roll.npc or roll.result.told for roll in entry.rolls)
    return (
        entry.secret
        or hidden_roll
        or bool(entry.attempt and any(roll.npc for roll in entry.attempt.rolls))
    )


def for_players(entry: Entry, *, revealed: bool = False) -> Entry | None:
    """The one place that decides what players see of an entry.

    The result is built up from nothing, so a new field stays hidden until it is named here. It has
    no number and no real time: a gap in either would show that something was left out.
    """
    if entry.kind in BOOKKEEPING or (entry.secret and not revealed):
        return None
    shown = Entry(0, entry.kind, entry.at, "", entry.personas, entry.project, session=entry.session)
    shown.shares, shown.passed = entry.shares, entry.passed
    if revealed or not holds_secret(entry):
        shown.text = wording.time_text(entry.passed) if entry.kind == "time" else entry.text
        shown.outcome, shown.skills = entry.outcome, entry.skills
        shown.rolls, shown.free_roll, shown.attempt = entry.rolls, entry.free_roll, entry.attempt
        shown.lines = entry.lines if revealed or entry.kind in ("persona", "note") else ()
    elif entry.attempt:
        # Totals would give away a referee persona's competency and toys.
        shown.text, shown.outcome = (
            wording.attempt_text(entry.attempt, entry.shares, totals=False),
            entry.outcome,
        )
        dice = [
            f"{roll.who}: {wording.sourced(roll.dice)}"
            for roll in entry.attempt.rolls
            if not roll.npc
        ]
        shown.lines = (*dice, *wording.failure_lines(entry.attempt))
    else:
        shown.text, shown.outcome = _veiled_summary(entry.rolls)
        shown.skills = () if any(roll.npc for roll in entry.rolls) else entry.skills
        shown.lines = tuple(line for roll in entry.rolls for line in _veiled_lines(roll))
    return shown


def _veiled_summary(rolls: tuple[TaskRoll, ...]) -> tuple[str, Outcome | None]:
    first, last = rolls[0], rolls[-1]
    if len(rolls) == 1:
        ending: str = first.result.told or ("success" if first.result.success else "failure")
        if first.npc and first.result.told:
            ending = "uncertain"  # no player threw a die to go by
        return f"{first.who}: {first.task}: {ending}", next(
            each for each in OUTCOMES if ending.endswith(each)
        )
    winner = contest_winner(first.result, last.result)
    ending = "a tie" if winner is None else f"{rolls[winner].who} wins"
    unknown = first.result.told or last.result.told
    return (
        f"{first.who} against {last.who}: {first.task}: {'uncertain' if unknown else ending}",
        None,
    )


def _veiled_lines(roll: TaskRoll) -> list[str]:
    result = roll.result
    if roll.npc:
        return []
    if not result.told:
        return wording.task_lines(roll)
    known = " ".join(
        [wording.sourced(result.dice[:-1]), "+ the referee's die", *wording.dm_terms(result)]
    )
    return [
        f"{roll.who}: {roll.profile} (chance {percent(result.chance)})",
        *map(wording.check_line, result.checks),
        f"{known} vs {wording.target(result)}: {result.told}",
    ]


class PublicArchive:
    """Players' entries, numbered afresh."""

    def __init__(self, entries: list[Entry], source_ids: list[int]) -> None:
        self._entries = entries
        self.source_ids = (
            source_ids  # for the referee's masked screen, which acts on the real entries
        )
        for number, entry in enumerate(entries, 1):
            entry.id = number

    @property
    def last_id(self) -> int:
        return len(self._entries)

    def entry(self, entry_id: int) -> Entry:
        return self._entries[entry_id - 1]

    def rows_up_to(self, entry_id: int) -> Sequence[Row]:
        return self._entries[:entry_id]


def players_history(history: History, newest: int | None = None) -> History:
    """All that players may see, or the newest so many entries of it."""
    shown: list[Entry] = []
    source_ids: list[int] = []
    for row in history.scan(Filter(hide_undone=True)):
        entry = for_players(history.entry(row), revealed=history.revealed(row))
        if entry is None:
            continue
        notes = [
            note
            for note in history.remarks(row, "annotation")
            if not note.secret or history.revealed(note)
        ]
        entry.lines += tuple(f"Note: {history.entry(note).lines[0]}" for note in notes)
        later = shown[-1] if shown else None
        if later and later.kind == entry.kind == "time" and later.session == entry.session:
            # A reminder splits a stretch of time in two; joined up again, it leaves no trace.
            later.passed += entry.passed
            later.text, later.lines = wording.time_text(later.passed), entry.lines + later.lines
        elif len(shown) == newest:
            break
        else:
            shown.append(entry)
            source_ids.append(row.id)
    return History(PublicArchive(shown[::-1], source_ids[::-1]))


def just_revealed(history: History) -> list[Entry]:
    """Entries revealed since the last thing players saw happen.

    They keep their old places in history.
    """
    found: list[Entry | None] = []
    for row in history.scan(Filter(hide_undone=True)):
        if row.kind == "reveal" and row.target:
            old = history.archive.entry(row.target)
            found.append(None if history.undone(old) else for_players(old, revealed=True))
        elif for_players(history.entry(row)):
            break
    return [entry for entry in found if entry]


def players_state(state: State) -> State:
    """A referee persona keeps only what a team's board shows: a name, and whether it brings
    quartiles.
    """
    shown = state.copy()
    shown.reminders, shown.tasks = {}, {}
    shown.clock_table[1] = replace(state.clock, heading_for=None)
    shown.settings_table[1] = replace(state.settings, house=replace(state.house, own_failures=()))
    seated = {seat.persona for project in state.projects.values() for seat in project.team}
    shown.personas = {
        each.id: Persona(each.id, each.name, manager=each.manager, npc=True)
        if each.npc
        else replace(each, notes="")
        for each in state.personas.values()
        if not each.npc or each.id in seated
    }
    for project in state.projects.values():
        team = tuple(
            Member(seat.persona) if state.personas[seat.persona].npc else seat
            for seat in project.team
        )
        shown.projects[project.id] = replace(project, team=team, notes="")
    return shown
