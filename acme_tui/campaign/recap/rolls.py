"""Tasks and contests in a recap: which of them mattered, and how each is told."""

from collections import defaultdict
from collections.abc import Hashable

from acme_tui.campaign.past.outcomes import task_outcomes
from acme_tui.campaign.recap import phrases
from acme_tui.campaign.saved.entries import Entry, Outcome, TaskOutcome
from acme_tui.campaign.saved.state import State
from acme_tui.rules.clock import DAY
from acme_tui.rules.odds import percent
from acme_tui.rules.words import listed, subject

LONG_ODDS = 0.2
MOST_ROLLS = 12  # lines, apart from those that the referee starred or annotated
_MANY_TRIES = 3
_AFTER_A_VERB = ("the ", "a ", "an ", "his ", "her ", "their ")  # as in "Patch the hull"
_ENDINGS: dict[Outcome, tuple[str, str]] = {
    "success": ("succeeds", "succeed"),
    "uncertain": ("cannot be sure", "cannot be sure"),
    "failure": ("fails", "fail"),
    "mishap": ("has a mishap", "have a mishap"),
}
Tries = list[TaskOutcome]  # one persona's, in order


def scenes(tasks: list[Entry]) -> list[list[Entry]]:
    """Rolls of one task on one day are told together, until someone who succeeded rolls again."""
    found: list[list[Entry]] = []
    latest: dict[Hashable, list[Entry]] = {}
    succeeded: set[Hashable] = set()
    for entry in tasks:
        (tried,) = task_outcomes(entry)
        key = tried.task, entry.secret, entry.at // DAY if tried.is_described else entry.id
        if key not in latest or (key, latest[key][0].id, tried.who) in succeeded:
            found.append([])
            latest[key] = found[-1]
        latest[key].append(entry)
        if tried.outcome == "success":
            succeeded.add((key, latest[key][0].id, tried.who))
    return found


def _by_roller(scene: list[Entry]) -> list[Tries]:
    tries: defaultdict[Hashable, Tries] = defaultdict(list)
    for entry in scene:
        for tried in task_outcomes(entry):
            tries[tried.persona or tried.who].append(tried)
    return list(tries.values())


def _long_odds(tries: Tries) -> float | None:
    """The chance that was beaten. With enough tries anyone beats it, so only a first counts."""
    first = tries[0]
    is_long = first.chance is not None and first.chance <= LONG_ODDS
    return first.chance if is_long and first.outcome == "success" else None


def _had_mishap(tries: Tries) -> bool:
    return any(tried.outcome == "mishap" for tried in tries)


def weight(scene: list[Entry]) -> int:
    """0 for a roll that is not worth telling."""
    rollers = _by_roller(scene)
    if any(_long_odds(tries) is not None for tries in rollers):
        return 4
    if any(map(_had_mishap, rollers)):
        return 3
    if len(rollers) > 1:
        return 2
    return int(len(rollers[0]) >= _MANY_TRIES)


def _aim(tried: TaskOutcome) -> str:
    """What follows `tries`."""
    if not tried.is_described:
        skills = listed(tried.task.split(", "))
        return tried.task if tried.task == "a task" else f"a task of {skills}"
    words = tried.task.rstrip(".")
    first, _, rest = words.partition(" ")
    if first.lower() == "to" and rest:
        return f"to {rest}"
    is_verb = rest.startswith(_AFTER_A_VERB)
    return f"to {first.lower()} {rest}" if is_verb else f'"{words}"'


def _ending(tries: Tries) -> tuple[Outcome, str]:
    """How it ended for one persona, and what more there is to say of that."""
    last = tries[-1].outcome
    if last == "success":
        return last, _how_it_was_won(tries)
    if _had_mishap(tries):
        return "mishap", ""
    is_repeated = len(tries) > 1 and all(tried.outcome == "failure" for tried in tries)
    return last, f" {phrases.times(len(tries))} over" if is_repeated else ""


def _how_it_was_won(tries: Tries) -> str:
    if (chance := _long_odds(tries)) is not None:
        return f" against the odds ({percent(chance)})"
    many = f" after {phrases.number(len(tries))} tries"
    if _had_mishap(tries):
        return f"{many} and a mishap" if len(tries) >= _MANY_TRIES else " after a mishap"
    return many if len(tries) > 1 else ""


def _alone(who: str, tries: Tries) -> str:
    aim, (outcome, more) = _aim(tries[0]), _ending(tries)
    if aim.startswith("to ") and outcome in ("success", "failure"):
        verb = "manages" if outcome == "success" else "fails"
        return f"{who} {verb} {aim}{',' if more else ''}{more}"
    if outcome == "uncertain":
        return f"{who} tries {aim}, and cannot be sure how it went"
    return f"{who} tries {aim}, and {_ENDINGS[outcome][0]}{more}"


def _together(state: State, rollers: list[Tries]) -> str:
    alike: defaultdict[tuple[Outcome, str], list[str]] = defaultdict(list)
    for tries in sorted(rollers, key=lambda tries: tries[0].persona or 0):
        alike[_ending(tries)].append(phrases.name(state, tries[0].persona, tries[0].who))
    aim = _aim(rollers[0][0])
    is_party = phrases.is_the_party(state, (tries[0].persona for tries in rollers))
    if len(alike) == 1:
        (outcome, more), names = alike.popitem()
        start = "The party tries" if is_party else f"{listed(names)} try"
        return f"{start} {aim}, and {_shared_ending(outcome, len(rollers))}{more}"
    start = "The party tries" if is_party else f"{phrases.number(len(rollers)).title()} try"
    endings = [
        subject(alike[outcome, more], *_ENDINGS[outcome]) + more
        for outcome, more in sorted(alike, key=lambda ending: list(_ENDINGS).index(ending[0]))
    ]
    return f"{start} {aim}. {'; '.join(endings)}"


def _shared_ending(outcome: Outcome, rollers: int) -> str:
    if outcome == "uncertain":
        return "none can be sure"
    return f"{'both' if rollers == 2 else 'all'} {_ENDINGS[outcome][1]}"


def task_told(state: State, scene: list[Entry]) -> str:
    rollers = _by_roller(scene)
    if len(rollers) > 1:
        return _together(state, rollers)
    first = rollers[0][0]
    return _alone(phrases.name(state, first.persona, first.who), rollers[0])


def contest_told(state: State, scene: list[Entry]) -> str:
    first, second = task_outcomes(scene[0])
    one, other = (phrases.name(state, side.persona, side.who) for side in (first, second))
    ending = "it is a tie"
    if first.outcome == "uncertain":
        ending = "nobody can be sure who won"
    elif "success" in (first.outcome, second.outcome):
        ending = "wins" if first.outcome == "success" else "loses"
    if first.is_described:
        return f"Against {other}, {one} tries {_aim(first)}, and {ending}"
    return f"{one} takes on {other}, and {ending}"


def dice_told(state: State, entries: list[Entry]) -> str:
    """Those that players were called on for, if the referee said what they were for."""
    purpose, throws = entries[0].label, []
    for entry in entries:
        if roll := entry.free_roll:
            who = entry.personas and phrases.name(state, entry.personas[0])
            if not who:
                return ""
            throws.append(f"{who} rolls {roll.asked.total(roll.dice):,}")
    return f"{listed(throws)} for {purpose}" if purpose and throws else ""
