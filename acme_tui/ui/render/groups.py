"""A group's roll: a row for each who rolls."""

from rich.text import Text

from acme_tui.campaign.past import wording
from acme_tui.campaign.past.groups import GroupRoll, Turn
from acme_tui.campaign.past.outcomes import task_outcomes
from acme_tui.campaign.saved.entries import Entry, Outcome, TaskRoll
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.calls import name_of, owner
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.rolls.answers import CallOdds
from acme_tui.rules.dice import Throw, awaits_extra_die, called_total, pips
from acme_tui.rules.odds import percent
from acme_tui.rules.tasks import Result, Setup
from acme_tui.rules.words import counted
from acme_tui.ui.render.calls import arithmetic, request
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.log_table import own_dice, verdict_word
from acme_tui.ui.render.text import OUTCOME_ROLES, fit, line, lines, widest

_BOX, _SUMS, _VERDICT = 7, 14, 14  # widths


def group_title(group: GroupRoll) -> str:
    call = group.turns[0].call
    kind = "Contest: " if call.against else ""
    return f"{kind}{group.task}{' (private)' if call.private else ''}"


def dice_box(typed: str, *, hidden: bool) -> Text:
    shown = "•" * len(typed) if hidden else typed
    return line(("[", "line"), shown.ljust(_BOX), ("]", "line"))


def dice_wanted(odds: CallOdds) -> Text:
    """What to type for one who waits, or what is odd about what has been typed."""
    if odds.project:
        if awaits_extra_die(odds.given, odds.project.prospect.critical_from):
            return line(("a critical: add + and its extra d100", "warn"))
        return line(("their d100, or enter rolls it", "faint"))
    if not odds.task:
        return line(("their dice, or enter rolls them", "faint"))
    setup, typed = odds.task.planned.setup, sum(map(bool, odds.given))
    if not (setup.profile.percentile or called_total(odds.given)) and 0 < typed < _own(setup):
        return line((f"{typed} of {_own(setup)} dice typed; =7 is a total", "warn"))
    checks = "".join(f"{name} check, then " for name, _ in setup.checks)
    dice = "d100" if setup.profile.percentile else counted(_own(setup), "die", "dice")
    return line((f"{checks}their {dice.removeprefix('1 ')}, or enter rolls", "faint"))


def _own(setup: Setup) -> int:
    """How many dice the player throws. In an uncertain task the last is the referee's."""
    return setup.profile.dice - ("uncertain" in setup.profile.qualifiers)


def waiting_for(state: State, turn: Turn) -> Text:
    asks = f", who {request(turn.call)}" if turn.call.asked else ""
    said = f"waiting for {owner(state, turn.call)}{asks}"
    return line((said, "warn" if asks else "faint"))


def _sums(dice: Throw, dm: int) -> str:
    return f"{wording.faces(dice)} {dm:+} = {pips(dice) + dm}".ljust(_SUMS) + " "


def result_text(result: Result, by: str | None) -> Text:
    """A player who threw at their own terminal has been told already."""
    verdict = (fit(verdict_word(result), _VERDICT), OUTCOME_ROLES[wording.outcome(result)])
    told = f" {'told' if by else 'tell'}: {result.told}" if result.told else ""
    remark = told or (" exceptional" if result.exceptional and not result.mishap else "")
    role = "key" if told and not by else "faint"
    return line(_sums(result.dice, result.dm), verdict, (remark, role))


def _sides(result: Result, outcome: Outcome | None = None) -> Text:
    """One side's roll in a contest, where the margin counts. In a tie, neither wins."""
    wins = ("wins", "good") if outcome == "success" else ""
    return line(_sums(result.dice, result.dm), fit(f"margin {result.margin:+}", _VERDICT), wins)


def _team_members(dice: Throw, bonus: int, dd: int) -> Text:
    succeeds = pips(dice) + bonus >= dd
    return line(_sums(dice, bonus), ("succeeds", "good") if succeeds else ("fails", "bad"))


def _thrown(state: State, turn: Turn) -> Text:
    call = turn.call
    if call.result:
        return _sides(call.result)
    if not call.project:
        return line(("has thrown", "faint"))
    progress = Progress(state, state.projects[call.project])
    if progress.veiled:
        return line(wording.faces(call.dice))
    bonus = progress.bonuses[progress.project.personas.index(call.persona or 0)]
    return _team_members(call.dice, bonus, progress.project.dd)


def _own_roll(turn: Turn, entry: Entry) -> TaskRoll | None:
    """A contest's entry has two."""
    if len(entry.rolls) < 2:
        return next(iter(entry.rolls), None)
    return entry.rolls[turn.call.id != turn.call.group]


def rolled_text(entry: Entry) -> Text:
    """The result of one persona's task or dice."""
    if entry.void:
        return line(("void", "faint"))
    if entry.rolls:
        return result_text(entry.rolls[0].result, entry.by)
    if roll := entry.free_roll:
        faces = ", ".join(str(die.face) for die in roll.dice)
        return line((str(roll.asked.total(roll.dice)), "bold"), (f"  ({faces})", "faint"))
    return line(fit(own_dice(entry), _SUMS + 1), news_line(entry.outcome or "", entry.outcome))


def answer_text(state: State, turn: Turn) -> Text:
    """What one who no longer waits threw. Under the mask there may be little to show."""
    entry, call = turn.roll, turn.call
    if turn.stage == "thrown":
        return _thrown(state, turn)
    if entry and not (call.against or call.project):
        return rolled_text(entry)
    own_part = _own_part(turn, entry) if entry else None
    return own_part or line((turn.stage, "faint"))


def _own_part(turn: Turn, entry: Entry) -> Text | None:
    """One persona's dice in a contest or a team's roll."""
    if roll := _own_roll(turn, entry):
        return _sides(roll.result, task_outcomes(entry)[entry.rolls.index(roll)].outcome)
    if entry.attempt is None:
        return None
    for member in entry.attempt.rolls:
        if member.persona == turn.call.persona and member.dice:
            return _team_members(member.dice, member.bonus, entry.attempt.dd)
    return None


def turn_details(state: State, turn: Turn, odds: CallOdds | None) -> list[Text]:
    """The arithmetic, before or after the dice."""
    call, entry = turn.call, turn.roll
    if odds:
        warnings = odds.task.planned.setup.warnings if odds.task else ()
        return [*arithmetic(state, call, odds), *lines(warnings, "bad")]
    if entry and (roll := _own_roll(turn, entry)):
        result = roll.result
        sums = f"{wording.sum_line(result)} vs {wording.target(result)}: {wording.verdict(result)}"
        parts = [*map(wording.check_line, result.checks), sums, f"chance {percent(result.chance)}"]
        return lines([" · ".join(parts)], "faint")
    return []


def request_line(state: State, turn: Turn) -> Text:
    return line((f"{name_of(state, turn.call)} {request(turn.call)}", "warn"))


def ending_lines(group: GroupRoll) -> list[Text]:
    """Who won a contest, or how a project's roll went."""
    if (entry := group.joint_roll) is None:
        return []
    said = "That roll is void." if entry.void else wording.announcement(entry)
    return [news_line(said, entry.outcome)]


def party_results(state: State, entries: list[Entry], width: int) -> list[Text]:
    """The results of a party that has rolled all at once."""
    rolls = [entry for entry in entries if entry.kind == "task"]
    names = [state.short_names[entry.personas[0]] for entry in rolls]
    room = widest(names, 4, width // 5)
    return [
        line(fit(name, room), "  ", rolled_text(entry))
        for name, entry in zip(names, rolls, strict=True)
    ]
