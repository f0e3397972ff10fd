"""History as a table. The task gives way when room is short; the dice and the outcome never do."""

from datetime import datetime

from rich.cells import cell_len
from rich.text import Text

from acme_tui.campaign.past import wording
from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.past.wholes import as_one
from acme_tui.campaign.reports.board import roll_in_words
from acme_tui.campaign.saved.entries import Attempt, Entry, PartialEntry, Row, TaskRoll
from acme_tui.campaign.saved.kinds import KINDS
from acme_tui.rules.clock import show_span
from acme_tui.rules.tasks import Result, contest_winner
from acme_tui.service.view import View
from acme_tui.ui.render.log import with_short_names
from acme_tui.ui.render.text import OUTCOME_ROLES, PHONE_WIDTH, fit, line, widest

_ROOMY = 110
_LONGEST_FULL_NAME, _LONGEST_SHORT_NAME = 20, 10
_SUMS, _OUTCOME = 19, 13  # the least widths, so that the usual rows line up


class LogTable:
    def __init__(self, view: View) -> None:
        self._view = view
        self._short_names = view.state.short_names
        self._date_width = max(len(view.state.day(view.state.now)), 8)

    def heading(self, row: Row, width: int) -> Text:
        real_time = self._view.history.entry(row).real_time
        title = f"Session {row.session}" if row.session else "Between sessions"
        if real_time:
            day = datetime.fromtimestamp(real_time)
            title += f" · real date {day.day} {day:%b}"
        return line((title, "bold"), (" " + "─" * (width - len(title) - 2), "line"))

    def row(self, row: Row, width: int, above: Row | None = None) -> Text:
        """The date is left out where the row `above` has the same."""
        if row.kind == "session" and above and above.session != row.session:
            return self.heading(row, width)
        state, history = self._view.state, self._view.history
        entry, dropped = as_one(state, history.parts(row)), self._how_dropped(row)
        secret = is_marked_secret(state, row) and not row.revealed
        is_wide = width >= PHONE_WIDTH  # on a phone, the date and the dice are in the box beneath
        start = self._start(row, entry, width, above) if is_wide else line()
        end = self._result(entry, dropped, with_sums=is_wide) + _marks(entry, secret)
        room = width - start.cell_len - end.cell_len - 1
        subject = self._subject(entry, room, roomy=width >= _ROOMY)
        return line(start, (fit(subject, room), _subject_role(row, dropped, secret)), " ", end)

    def _how_dropped(self, row: Row) -> str:
        if self._view.history.undone(row):
            return "undone"
        return "void" if row.void else ""

    def _start(self, row: Row, entry: Entry, width: int, above: Row | None) -> Text:
        """The entry's number, its date and its star."""
        state = self._view.state
        day = state.day(row.at)
        if above and above.kind != "session" and state.day(above.at) == day:
            day = ""
        number = f"#{row.id:<5} " if width >= _ROOMY and self._view.shows_secrets else ""
        star = " ★ " if entry.starred else "   "
        return line((f"{number}{day:{self._date_width}}", "faint"), (star, "warn"))

    def _name(self, persona: int | None, name: str, *, roomy: bool) -> str:
        if roomy and cell_len(name) <= _LONGEST_FULL_NAME:
            return name
        return self._short_names.get(persona or 0, name)

    def _name_column(self, persona: int | None, name: str, roomy: bool) -> str:
        party = [self._name(each.id, each.name, roomy=roomy) for each in self._view.state.party]
        room = widest(party, 4, _LONGEST_FULL_NAME if roomy else _LONGEST_SHORT_NAME)
        return fit(self._name(persona, name, roomy=roomy), room)

    def _subject(self, entry: Entry, room: int, *, roomy: bool) -> str:
        if entry.tasks_tried:
            return self._task_subject(entry, roomy=roomy)
        if entry.attempt:
            reason = f": {entry.attempt.reason}" if roomy and entry.attempt.reason else ""
            label = f", {roll_in_words(entry.attempt.label)}"
            return fit(entry.attempt.project, max(room - len(label), 8)).rstrip() + label + reason
        if entry.kind == "time":
            span = show_span(entry.passed)
            return f"{span}: {entry.label}" if entry.label else f"{span} later"
        if entry.free_roll:
            return self._dice_subject(entry, entry.free_roll.who, roomy=roomy)
        text = " / ".join(filter(None, entry.text.splitlines()))
        if not roomy:
            text = with_short_names(self._view.state, entry, text)
        return wording.byline(entry) + text

    def _dice_subject(self, entry: Entry, who: str, *, roomy: bool) -> str:
        """What the dice were for and, on a table, the row that they gave."""
        label = ": ".join(filter(None, [entry.label or "free dice", entry.reason]))
        if entry.personas:
            return f"{self._name_column(entry.personas[0], who, roomy)}  {label}"
        return wording.byline(entry) + label

    def _task_subject(self, entry: Entry, *, roomy: bool) -> str:
        first, *others = entry.tasks_tried
        task = first.profile if roomy else first.task.removeprefix("To ")
        if entry.rolls and entry.rolls[0].try_number > 1:
            task = f"(try {entry.rolls[0].try_number}) {task}"
        if not others:
            return f"{self._name_column(first.persona, first.who, roomy)}  {task}"
        sides = [self._name(side.persona, side.who, roomy=roomy) for side in (first, others[0])]
        return f"{' vs '.join(sides)}: {task}"

    def _contest_result(self, first: TaskRoll, second: TaskRoll) -> tuple[str, str]:
        sums = f"by {first.result.margin:+} vs {second.result.margin:+} "
        winner = contest_winner(first.result, second.result)
        if winner is None:
            return sums, "a tie"
        won = (first, second)[winner]
        return sums, f"{fit(self._name(won.persona, won.who, roomy=False), 8).rstrip()} wins"

    def _sums_and_outcome(self, entry: Entry) -> tuple[str, str]:
        if len(entry.rolls) == 1:
            return _task_result(entry.rolls[0])
        if entry.rolls:
            return self._contest_result(*entry.rolls)
        if entry.attempt:
            return _attempt_result(entry.attempt)
        if free := entry.free_roll:
            return f"{free.asked} ", f"= {free.asked.total(free.dice):,}"
        if entry.tasks_tried:
            return own_dice(entry), entry.outcome or "uncertain"
        return "", ""

    def _result(self, entry: Entry, dropped: str, *, with_sums: bool) -> Text:
        sums, outcome = self._sums_and_outcome(entry)
        if not (sums or outcome):
            return line((dropped, "warn"))
        role = "warn" if dropped else OUTCOME_ROLES.get(entry.outcome or "", "")
        if not with_sums:
            return line(((dropped or outcome).partition(" by ")[0].partition(",")[0], role))
        return line(f"{sums:>{_SUMS}} ", (f"{dropped or outcome:{_OUTCOME}}", role))


def _subject_role(row: Row, dropped: str, secret: bool) -> str:
    if dropped:
        return "strike"
    if secret:
        return "secret"
    return "faint" if KINDS[row.kind].faint else ""


def own_dice(entry: Entry) -> str:
    """The dice that players know of an uncertain task."""
    known = entry.known_dice if isinstance(entry, PartialEntry) else ()
    return f"{wording.faces(known)}+? " if known else ""


def _task_result(roll: TaskRoll) -> tuple[str, str]:
    result = roll.result
    dm = f"{result.dm:+}" if result.dm else "  "
    target = f"{result.tn:3}" if result.percentile else f"{result.tn:2}+"
    sums = f"{wording.faces(result.dice)} {dm} = {result.total:2} vs {target}"
    return sums, verdict_word(result)


def verdict_word(result: Result) -> str:
    word = "MISHAP" if result.mishap else "fails"
    if result.success:
        word = "succeeds"
    return f"{word} by {abs(result.margin)}" if result.margin else word


def _attempt_result(attempt: Attempt) -> tuple[str, str]:
    return (
        "declared " if attempt.declared else f"best {attempt.best} vs {attempt.dd:3}",
        "succeeds" if attempt.success else f"fails, DD {attempt.dd_after}",
    )


def _marks(entry: Entry, secret: bool) -> Text:
    """A letter for a secret, an uncertain or a corrected entry: some terminals have no colour."""
    if secret:
        return line((" S", "secret"))
    if entry.outcome == "uncertain" or any(roll.result.told == "uncertain" for roll in entry.rolls):
        return line((" ?", "warn"))
    return line((" c" if entry.corrected else "  ", "faint"))
