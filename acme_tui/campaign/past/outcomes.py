"""How a roll went, read alike from a whole entry and from the part that players see."""

from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import (
    Attempt,
    AttemptOutcome,
    Entry,
    Outcome,
    PartialEntry,
    TaskOutcome,
    TaskRoll,
)
from acme_tui.rules.tasks import contest_winner


def outcome_of(roll: TaskRoll, outcome: Outcome, chance: float | None = None) -> TaskOutcome:
    return TaskOutcome(roll.who, roll.persona, roll.task, roll.is_described, outcome, chance)


def contest_outcomes(first: TaskRoll, second: TaskRoll) -> tuple[Outcome, Outcome]:
    """Only a winner succeeds, so in a tie both fail."""
    winner = contest_winner(first.result, second.result)
    return ("success" if winner == 0 else "failure"), ("success" if winner == 1 else "failure")


def task_outcomes(entry: Entry) -> tuple[TaskOutcome, ...]:
    """One for a task, and two for a contest."""
    if isinstance(entry, PartialEntry):
        return entry.known_outcomes
    if entry.kind == "contest":
        return tuple(map(outcome_of, entry.rolls, contest_outcomes(*entry.rolls)))
    return tuple(
        outcome_of(roll, wording.outcome(roll.result), roll.result.chance) for roll in entry.rolls
    )


def known_of(attempt: Attempt) -> AttemptOutcome:
    return AttemptOutcome(attempt.success, attempt.dd, attempt.dd_after, attempt.reason)


def attempt_outcome(entry: Entry) -> AttemptOutcome | None:
    if isinstance(entry, PartialEntry):
        return entry.known_attempt
    return known_of(entry.attempt) if entry.attempt else None
