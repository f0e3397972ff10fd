"""Entries in words: the one-line summaries that are saved, and the arithmetic behind them."""

from collections.abc import Iterable
from datetime import datetime
from textwrap import shorten

from acme_tui.campaign.saved.entries import (
    Attempt,
    Entry,
    FreeRoll,
    MemberRoll,
    Outcome,
    Row,
    Share,
    TaskRoll,
)
from acme_tui.campaign.saved.records import StockMove
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress, busy
from acme_tui.rules.clock import show_span
from acme_tui.rules.dice import Die, Throw, pips
from acme_tui.rules.odds import percent
from acme_tui.rules.profile import DM
from acme_tui.rules.tasks import Check, Result, Setup, contest_winner
from acme_tui.rules.words import listed, subject

_JOURNAL_SHOWN = 72


def faces(dice: Throw) -> str:
    return "+".join(str(die.face) for die in dice)


def _source(die: Die) -> str:
    if die.sum_of > 1:
        return "total"
    return "typed" if die.typed else "rolled"


def sourced(dice: Throw) -> str:
    """`4+2 (typed)`, or each die's own source when they differ."""
    if len(set(map(_source, dice))) == 1:
        return f"{faces(dice)} ({_source(dice[0])})"
    return " + ".join(f"{die.face} ({_source(die)})" for die in dice)


def target(result: Result) -> str:
    return f"DD {result.tn}" if result.percentile else f"{result.tn}+"


def outcome(result: Result) -> Outcome:
    if result.success:
        return "success"
    return "mishap" if result.mishap else "failure"


def verdict(result: Result) -> str:
    degree = "exceptional " if result.exceptional else ""
    word = "success" if result.success else "failure"
    margin = f" by {abs(result.margin)}" if result.margin else ", exactly"
    mishap = ", MISHAP" if result.mishap else ""
    return f"{degree}{word}{margin}{mishap}"


def dm_terms(result: Result) -> list[str]:
    return [
        *map(str, result.dms),
        *(f"{check.dm:+} {check.characteristic}" for check in result.checks),
    ]


def sum_line(result: Result) -> str:
    return " ".join([faces(result.dice), *dm_terms(result), f"= {result.total}"])


def task_text(roll: TaskRoll) -> str:
    result = roll.result
    told = f"; told {result.told}" if result.told else ""
    return f"{roll.who}: {roll.task}: {verdict(result)} ({result.total} vs {target(result)}{told})"


def contest_text(first: TaskRoll, second: TaskRoll) -> str:
    winner = contest_winner(first.result, second.result)
    ending = "a tie" if winner is None else f"{(first, second)[winner].who} wins"
    margins = f"margins {first.result.margin:+} and {second.result.margin:+}"
    return f"{first.who} against {second.who}: {first.task}: {ending} ({margins})"


def attempt_text(attempt: Attempt, shares: tuple[Share, ...], *, totals: bool = True) -> str:
    parts = [_attempt_verdict(attempt, totals=totals)]
    if not attempt.success:
        parts += filter(None, [attempt.reason, f"DD {attempt.dd}→{attempt.dd_after}"])
    if not attempt.without_exps:
        parts.append(f"{sum(share.exps for share in shares):,} EXPS")
    if attempt.duration:
        parts.append(f"{'Next run' if attempt.new_run else 'Shortened to'} {attempt.duration}")
    return ". ".join(parts) + (" (overridden)" if attempt.overrides and totals else "")


def _attempt_verdict(attempt: Attempt, *, totals: bool) -> str:
    said = f"{attempt.project}: {attempt.label} {'succeeded' if attempt.success else 'failed'}"
    if attempt.declared:
        return f"{said}, by the referee's word"
    return f"{said}, best {attempt.best} of {attempt.dd}" if totals else said


def time_text(seconds: int, label: str = "", until: str = "") -> str:
    text = f"Time passes: {show_span(seconds)}"
    if until:
        text += f", to {until}"
    return f"{text}: {label}" if label else text


def setup_terms(setup: Setup) -> list[str]:
    """The arithmetic before the dice."""
    profile = setup.profile
    terms = [
        profile.target + (f" on {profile.dice}D" if profile.dice != 2 else ""),
        *map(str, setup.dms),
    ]
    for name, value in setup.checks:
        gain = f"+1, or +2 on {value - 10} or less" if value >= 12 else f"+1 on {value} or less"
        terms.append(f"{name} {value} check ({gain})")
    terms += [word for word in profile.qualifiers if word not in ("hasty", "unskilled OK")]
    if profile.time:
        terms.append(f"takes {profile.time.show_range(setup.house.month_days, hasty=setup.hasty)}")
    return terms


def check_line(check: Check) -> str:
    return (
        f"{check.characteristic} check: {sourced(check.dice)} = {pips(check.dice)} vs "
        f"{check.value}: {check.dm:+}"
    )


def _time_lines(result: Result) -> list[str]:
    dice = f"{sourced(result.time_dice)}: " if result.time_dice else ""
    return [f"Time: {dice}{show_span(result.takes or 0)}"]


def task_lines(roll: TaskRoll) -> list[str]:
    result = roll.result
    lines = [
        f"{roll.who}: {roll.profile} (chance {percent(result.chance)})",
        *map(check_line, result.checks),
        _dice_line(result),
        f"{sum_line(result)} vs {target(result)}: {verdict(result)}",
    ]
    if result.takes:
        lines += _time_lines(result)
    if roll.try_number > 1:
        lines.append(f"Try {roll.try_number}")
    if result.exps_offered:
        lines.append(f"Offers {result.exps_offered:,} EXPS")
    return lines


def _dice_line(result: Result) -> str:
    if not result.told:
        return f"Dice: {sourced(result.dice)}"
    players, referees = sourced(result.dice[:-1]), sourced(result.dice[-1:])
    return f"Dice: player {players}, referee {referees}. Tell the player: {result.told.upper()}"


def competency_sum(terms: tuple[DM, ...], *, labelled: bool = True) -> str:
    """`17 = 10 Level + 2 Research + 5 Fuels`."""
    parts = [f"{term.value} {term.label}" if labelled else str(term.value) for term in terms]
    return f"{sum(term.value for term in terms)} = {' + '.join(parts)}"


def attempt_lines(attempt: Attempt) -> list[str]:
    lab = f", lab {attempt.lab}" if attempt.lab.bonus else ""
    lines = [
        f"DD {attempt.dd}, team {attempt.team_bonus:+}{lab} (chance {percent(attempt.chance)})"
    ]
    lines += [_member_line(roll, attempt.dd) for roll in attempt.rolls if roll.dice]
    lines += [
        f"{roll.who}: competency {competency_sum(roll.terms)}"
        for roll in attempt.rolls
        if roll.terms
    ]
    return lines + failure_lines(attempt) + [f"Overridden: {what}" for what in attempt.overrides]


def _member_line(roll: MemberRoll, dd: int) -> str:
    toys = f" (toys {roll.toys:+})" if roll.toys else ""
    parts = [f"{roll.who}: {sourced(roll.dice)} {roll.bonus:+}{toys} = {roll.total}"]
    if len(roll.dice) > 1:
        parts.append("critical")
    if roll.total >= dd:
        parts.append("success")
    if roll.by:
        parts.append(f"by {roll.by}")
    return ", ".join(parts)


def failure_lines(attempt: Attempt) -> list[str]:
    if attempt.success:
        return []
    lines = [
        f"DD drop: {sourced(attempt.d4s)} = {pips(attempt.d4s)}; DD {attempt.dd}→{attempt.dd_after}"
    ]
    if attempt.reason:
        dice = "".join(f"{sourced((die,))}, " for die in attempt.reason_dice)
        lines.append(f"Reason: {dice}{attempt.reason}")
    if attempt.duration:
        lines.append(f"{'Next run' if attempt.new_run else 'Run shortened to'}: {attempt.duration}")
    return lines


# Others that name a player followed by themselves from the last die of a team.
_DONE_BY_ONE = (
    *("task", "activity_roll", "dice", "note"),
    *("persona", "level", "stock", "giving", "new_project", "activity"),
)


def details(entry: Entry) -> list[str]:
    """Everything an entry knows beyond its summary."""
    lines = [line for roll in entry.rolls for line in task_lines(roll)]
    if entry.free_roll:
        lines.append(free_dice_line(entry.free_roll))
    if entry.attempt:
        lines += attempt_lines(entry.attempt)
    return [*lines, *entry.lines, *_people_lines(entry)]


def _people_lines(entry: Entry) -> list[str]:
    """Who did it, whom it went to, and who earned what."""
    lines = []
    if entry.by and (entry.subkind or entry.kind) in _DONE_BY_ONE:
        lines.append(f"By {entry.by}")
    if entry.to:
        lines.append(f"To {', '.join(entry.to)}")
    if entry.shares and not (entry.attempt and entry.attempt.without_exps):
        lines.append(f"EXPS: {_who_earned(entry.shares)}")
    return lines


def _who_earned(shares: Iterable[Share]) -> str:
    return ", ".join(f"{share.who} {share.exps:,}" for share in shares)


def announcement(entry: Entry) -> str:
    """What the referee needs the moment it happens."""
    kept = entry.secret and entry.kind in ("task", "contest", "dice", "note", "award", "stock")
    said = byline(entry) + _announced(entry)
    return f"Secret: {said}" if kept and not entry.to else said


def byline(entry: Row) -> str:
    """Who wrote a note or threw free dice, and whom for. It goes before the text."""
    if entry.kind not in ("note", "dice") or not (entry.by or entry.to):
        return ""
    if entry.kind == "dice" and entry.personas:  # its text names who threw
        return ""
    if not entry.to:
        return f"{entry.by}: "
    readers = ", ".join(entry.to)
    return f"{entry.by} to {readers}: " if entry.by else f"To {readers}: "


def _announced(entry: Entry) -> str:
    if entry.kind == "contest" and any(roll.result.told for roll in entry.rolls):
        return f"Tell the players: UNCERTAIN (secret: {entry.text})"
    if entry.kind == "persona" and entry.owner:  # a journal, which may be long
        return shorten(entry.text, _JOURNAL_SHOWN, placeholder="…")
    if entry.kind != "task" or not entry.rolls:
        return entry.text
    return _task_announced(entry.rolls[0])


def _task_announced(roll: TaskRoll) -> str:
    who = roll.who
    sums = f"{sum_line(roll.result)} vs {target(roll.result)}"
    if roll.result.told:
        return f"Tell {who}: {roll.result.told.upper()} (secret: {sums}, {verdict(roll.result)})"
    again = f" (try {roll.try_number})" if roll.try_number > 1 else ""
    return f"{who}: {verdict(roll.result).upper()} · {sums} · {roll.task}{again}"


def dice_text(roll: FreeRoll, label: str, row: str = "") -> str:
    """`row` is what a table gave for the total."""
    text = f"{roll.asked} for {label}" if label else str(roll.asked)
    text += f": {roll.asked.total(roll.dice)}"
    if len(roll.dice) > 1 or roll.asked.total(roll.dice) != pips(roll.dice):
        text += f" ({', '.join(str(die.face) for die in roll.dice)})"
    return ": ".join(filter(None, [roll.who, text, row]))


def free_dice_line(roll: FreeRoll) -> str:
    line = f"Dice: {sourced(roll.dice)}"
    if dropped := roll.asked.dropped(roll.dice):
        line += f", less the {', '.join(str(roll.dice[at].face) for at in dropped)} dropped"
    return line


def award_text(shares: tuple[Share, ...], reason: str) -> str:
    if len({share.exps for share in shares}) == 1:
        each = " each" if len(shares) > 1 else ""
        text = f"{shares[0].exps:,} EXPS{each} to {', '.join(share.who for share in shares)}"
    else:
        text = f"EXPS to {_who_earned(shares)}"
    return f"{text}: {reason}" if reason else text


def stock_text(state: State, move: StockMove, owner: int | None, label: str, reason: str) -> str:
    """The `label` says to or from whom, if it was given."""
    text = state.stock_title(f"{move} {label}".rstrip(), owner)
    return f"{text}: {reason}" if reason else text


def change_line(remark: Entry, was: Entry) -> str:
    """A void or a correction, as it is listed under the entry that it changed."""
    when = f"{datetime.fromtimestamp(remark.real_time or 0):%Y-%m-%d %H:%M}"
    if remark.kind == "void":
        return ": ".join([f"Voided on {when} (#{remark.id})", *remark.lines])
    if remark.now and (remark.now.text, details(remark.now)) == (was.text, details(was)):
        return f"Its date was corrected on {when} (#{remark.id})"
    return f"Until {when} (#{remark.id}) it read: {'; '.join([was.text, *details(was)])}"


def _names_by_remark(remarks: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name, remark in remarks:
        names.setdefault(remark, []).append(name)
    return names


def said_of_each(remarks: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """Each remark once, after all the names that it was paired with."""
    return tuple(f"{listed(who)}: {said}" for said, who in _names_by_remark(remarks).items())


def also_on(bookings: Iterable[tuple[str, str]]) -> list[str]:
    """One line, or none, for pairs of a name and other work.

    `Lea and Max are also on Fusion Cell; Tia is on Lift Fan.`
    """
    clauses = [
        f"{subject(names, 'is', 'are')} {'on' if place else 'also on'} {work}"
        for place, (work, names) in enumerate(_names_by_remark(bookings).items())
    ]
    return [f"{'; '.join(clauses)}."] if clauses else []


def double_bookings(progress: Progress) -> list[str]:
    """Who of a team is at work on another project, in one line or none."""
    state = progress.state
    taken = busy(state, apart_from=progress.project.id)
    awaited = {other.name for other in progress.awaited}  # those will be over by then
    return also_on(
        (state.short_names[persona.id], taken[persona.id])
        for persona in progress.personas
        if persona.id in taken and taken[persona.id] not in awaited
    )
