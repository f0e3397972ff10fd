"""The one place that decides what players see of an entry."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from acme_tui.campaign.past import wording
from acme_tui.campaign.past.history import History
from acme_tui.campaign.past.outcomes import contest_outcomes, known_of, outcome_of
from acme_tui.campaign.past.secrets import holds_secret, is_referees, is_wholly_secret
from acme_tui.campaign.past.telling import NOTHING, telling_of
from acme_tui.campaign.saved.entries import (
    Attempt,
    Change,
    Entry,
    Outcome,
    PartialEntry,
    Row,
    TaskOutcome,
    TaskRoll,
    Telling,
)
from acme_tui.campaign.today.players import is_player
from acme_tui.rules.odds import percent
from acme_tui.rules.tasks import Told, contest_winner
from acme_tui.service.players.knowledge import Knowledge
from acme_tui.service.players.public_fields import public

_SECRECY = ("secret", "shared_with", "to", "revealed_in")  # what remarks may have changed


def is_shown(row: Row, knowledge: Knowledge) -> bool:
    """Whether the player sees anything of an entry that was not undone."""
    is_shared = row.shared_with or row.to
    if row.secret and row.revealed_in is None and not is_shared:  # the commonest, first
        return False
    if row.void or row.kind_row.players not in ("summary", "details"):
        return False
    if row.id in knowledge.withdrawn:
        return False
    if row.revealed:
        return True
    return not (_is_of_secret_stock(row, knowledge) or _is_kept_from_player(row, knowledge))


def _is_of_secret_stock(row: Row, knowledge: Knowledge) -> bool:
    if row.moved and row.moved.key in knowledge.secret_ledgers:
        return True
    return row.subkind == "stock_name" and row.links[0].id in knowledge.secret_ledgers.values()


def _is_kept_from_player(row: Row, knowledge: Knowledge) -> bool:
    """What is their persona's own, or was shared with them, is no secret for that reason."""
    if row.owner and knowledge.is_own(row.owner):
        row = replace(row, owner=None)
    is_shared = row.shared_with or row.to
    if is_shared and any(is_player(name, knowledge.player) for name in (row.shared_with, *row.to)):
        row = replace(row, secret=False)
    return is_wholly_secret(row, knowledge.hidden_ids)


def for_players(entry: Entry, knowledge: Knowledge) -> Entry | None:
    """Build the players' copy from nothing, so a new field stays hidden until it is named here.

    It has no number and no real time: a gap in either would show that something was left out.
    """
    if not is_shown(entry, knowledge):
        return None
    revealed = entry.revealed
    is_whole = revealed or not _holds_secret_from_reader(entry, knowledge)
    shown = _frame(Entry if is_whole else PartialEntry, entry, knowledge.player)
    if not isinstance(shown, PartialEntry):
        _fill_whole(shown, entry, revealed=revealed)
    elif entry.attempt:
        _fill_attempt(shown, entry.attempt, knowledge)
    else:
        _fill_tasks(shown, entry, knowledge)
    if knowledge.known_names and not revealed:
        _use_known_names(shown, knowledge)
    return shown


def _holds_secret_from_reader(entry: Entry, knowledge: Knowledge) -> bool:
    """Being private hides no part of an entry from the player who is shown it."""
    if entry.secret or entry.owner:
        entry = replace(entry, secret=False, owner=None)
    return holds_secret(entry, knowledge.hidden_ids)


def _frame(copy: type[Entry], entry: Entry, player: str | None) -> Entry:
    """What players know of any entry that they see, before its text and its dice."""
    revealed = entry.revealed
    return copy(
        id=0,
        kind=entry.kind,
        subkind=entry.subkind,
        at=entry.at,
        text="",
        personas=entry.personas,
        project=entry.project,
        activity=entry.activity,
        session=entry.session,
        secret=entry.secret and not revealed,
        owner=None if revealed else entry.owner,
        by=entry.by,
        to=_known_readers(entry, player) if entry.to else (),
        shares=public(entry.shares),
        starred=entry.starred,
        revealed_in=entry.revealed_in,
        part_of=None if entry.rolls or entry.attempt or entry.free_roll else entry.part_of,
    )


def _known_readers(entry: Entry, player: str | None) -> tuple[str, ...]:
    """Only its author knows who else a note went to."""
    is_author = is_player(entry.by, player)
    return tuple(each for each in entry.to if is_author or is_player(each, player))


def _fill_whole(shown: Entry, entry: Entry, *, revealed: bool) -> None:
    shown.text, shown.label, shown.reason = entry.text, entry.label, entry.reason
    if entry.changes:
        shown.changes = _open_changes(entry)
    if entry.kind == "time":
        shown.text = wording.time_text(entry.passed, entry.label)
    shown.outcome, shown.skills, shown.passed = entry.outcome, entry.skills, entry.passed
    shown.rolls, shown.moved = public(entry.rolls), public(entry.moved)
    shown.free_roll, shown.attempt = public(entry.free_roll), public(entry.attempt)
    if revealed or entry.kind_row.players == "details":
        shown.lines = entry.lines


def _open_changes(entry: Entry) -> tuple[Change, ...]:
    """Those that its text tells of, but not the EXPS of a sheet as it was the referee's."""
    changes = entry.wound_changes + entry.dd_changes
    if all(entry.new_value(each.id, "npc") is None or not each.old for each in entry.changes):
        return changes + entry.exps_changes
    return changes


def _fill_attempt(shown: PartialEntry, attempt: Attempt, knowledge: Knowledge) -> None:
    """Totals would give away a referee persona's competency and toys."""
    shown.text = wording.attempt_text(attempt, shown.shares, totals=False)
    shown.outcome = "success" if attempt.success else "failure"
    shown.known_attempt = known_of(attempt)
    own = [roll for roll in attempt.rolls if not is_referees(roll, knowledge.hidden_ids)]
    dice = [f"{roll.who}: {wording.sourced(roll.dice)}" for roll in own if roll.dice]
    shown.lines = (*dice, *wording.failure_lines(attempt))


def _fill_tasks(shown: PartialEntry, entry: Entry, knowledge: Knowledge) -> None:
    own = tuple(roll for roll in entry.rolls if not is_referees(roll, knowledge.hidden_ids))
    shown.text, shown.outcome = _summary(entry.rolls, by_player=bool(own))
    shown.lines = tuple(line for roll in own for line in _own_lines(roll))
    shown.known_uncertain = entry.uncertain
    shown.known_outcomes = _known_outcomes(entry, shown.outcome)
    if len(own) == len(entry.rolls):
        shown.skills, shown.known_tasks = entry.skills, entry.tasks_tried
        if len(own) == 1:
            shown.known_dice = public(own[0].result.dice[:-1])


def _known_outcomes(entry: Entry, told: Outcome | None) -> tuple[TaskOutcome, ...]:
    """No more than its summary says, which names only the first side's task."""
    first = entry.rolls[0]
    if told:
        return (outcome_of(first, told),)
    sides = [replace(roll, task=first.task, profile=first.profile) for roll in entry.rolls]
    if entry.uncertain:
        return tuple(outcome_of(side, "uncertain") for side in sides)
    return tuple(map(outcome_of, sides, contest_outcomes(*entry.rolls)))


def _summary(rolls: tuple[TaskRoll, ...], *, by_player: bool) -> tuple[str, Outcome | None]:
    first, last = rolls[0], rolls[-1]
    if len(rolls) == 1:
        told = first.result.told
        if told and not by_player:
            told = "uncertain"  # no player threw a die to go by
        if told:
            return f"{first.who}: {first.task}: {told}", _TOLD_OUTCOMES[told]
        outcome: Outcome = "success" if first.result.success else "failure"
        return f"{first.who}: {first.task}: {outcome}", outcome
    winner = contest_winner(first.result, last.result)
    ending = "a tie" if winner is None else f"{rolls[winner].who} wins"
    if first.result.told or last.result.told:
        ending = "uncertain"
    return f"{first.who} against {last.who}: {first.task}: {ending}", None


_TOLD_OUTCOMES: dict[Told, Outcome] = {
    "certain success": "success",
    "certain failure": "failure",
    "uncertain": "uncertain",
}


def _own_lines(roll: TaskRoll) -> list[str]:
    result = roll.result
    if not result.told:
        return wording.task_lines(roll)
    terms = [wording.sourced(result.dice[:-1]), "+ the referee's die", *wording.dm_terms(result)]
    return [
        f"{roll.who}: {roll.profile} (chance {percent(result.chance)})",
        *map(wording.check_line, result.checks),
        f"{' '.join(terms)} vs {wording.target(result)}: {result.told}",
    ]


def _use_known_names(shown: Entry, knowledge: Knowledge) -> None:
    shown.text = knowledge.with_known_names(shown.text, shown.personas)
    shown.shares = tuple(
        replace(share, who=knowledge.known_names.get(share.persona, share.who))
        for share in shown.shares
    )
    if isinstance(shown, PartialEntry):
        shown.known_outcomes = tuple(
            replace(each, who=knowledge.known_names.get(each.persona or 0, each.who))
            for each in shown.known_outcomes
        )


def shown_of(row: Row, history: History, knowledge: Knowledge) -> Entry | None:
    """An entry as players see it, with its public annotations."""
    if history.undone(row) or not is_shown(row, knowledge):
        return None
    return with_public_notes(history.entry(row), history, knowledge)


def with_public_notes(entry: Entry, history: History, knowledge: Knowledge) -> Entry | None:
    shown = for_players(entry, knowledge)
    if shown is None or not history.is_remarked_on(entry):
        return shown

    def read(once: Entry) -> str:
        secrecy = {name: getattr(entry, name) for name in _SECRECY}
        seen = for_players(replace(once, **secrecy), knowledge)
        return seen.text if seen else ""

    telling = telling_of(entry, history, read)
    shown.lines += tuple(f"Note: {note}" for note in telling.notes)
    shown.telling = None if telling == NOTHING else telling
    return shown


def is_one_passage(earlier: Row, later: Row) -> bool:
    """Something secret may split a stretch of time in two. Joined up again, it leaves no trace."""
    same = (earlier.session, earlier.label) == (later.session, later.label)
    return earlier.kind == later.kind == "time" and same


def join_passage(earlier: Entry, later: Entry) -> None:
    """Make the later entry, which is the players' own copy, stand for both."""
    later.passed += earlier.passed
    later.starred |= earlier.starred
    later.part_of = earlier.part_of
    later.text = wording.time_text(later.passed, later.label)
    later.lines = earlier.lines + later.lines
    if earlier.telling:
        first, last = earlier.telling, later.telling or NOTHING
        later.telling = Telling(
            first.notes + last.notes,
            tuple(dict.fromkeys(first.corrected_in + last.corrected_in)),
            tuple(dict.fromkeys(first.dropped + last.dropped)),
        )


def with_passages_joined(shown: Iterable[Entry | None]) -> list[Entry]:
    """Oldest first."""
    return list(joined_newest_first(reversed(list(shown))))[::-1]


def joined_newest_first(shown: Iterable[Entry | None]) -> Iterator[Entry]:
    """Join passages up as they come, for a reader who may stop at any point."""
    later = None
    for entry in filter(None, shown):
        if later and is_one_passage(entry, later):
            join_passage(entry, later)
            continue
        if later:
            yield later
        later = entry
    if later:
        yield later
