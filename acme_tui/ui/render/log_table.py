"""History as a table. The task gives way when room is short; the dice and the outcome never do."""

from datetime import datetime

from rich.text import Text

from acme_tui.campaign.past import wording
from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.past.wholes import as_one
from acme_tui.campaign.saved.entries import Attempt, Entry, PartialEntry, Row, TaskRoll
from acme_tui.campaign.saved.kinds import KINDS
from acme_tui.rules.clock import show_span
from acme_tui.rules.tasks import Result, contest_winner
from acme_tui.service.view import View
from acme_tui.ui.render.text import OUTCOME_ROLES, PHONE_WIDTH, fit, line, widest

_ROOMY = 110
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
            title += f" · {day.day} {day:%b}"
        return line((title, "bold"), (" " + "─" * (width - len(title) - 2), "line"))

    def row(self, row: Row, width: int, above: Row | None = None) -> Text:
        """The date is left out where the row `above` has the same."""
        if row.kind == "session" and above and above.session != row.session:
            return self.heading(row, width)
        state, history = self._view.state, self._view.history
        entry, day = as_one(state, history.parts(row)), state.day(row.at)
        repeated = above and above.kind != "session" and state.day(above.at) == day
        start = line(
            (fit("" if repeated else day, self._date_width), "faint"),
            (" ★ " if entry.starred else "   ", "warn"),
        )
        if width >= _ROOMY and self._view.shows_secrets:
            start = line((f"#{row.id:<5} ", "faint"), start)
        dropped = "undone" if history.undone(row) else "void" if row.void else ""
        secret = is_marked_secret(state, row) and not row.revealed
        if width < PHONE_WIDTH:  # the date and the dice are in the box beneath
            start, end = (
                line(),
                self._result(entry, dropped, with_sums=False) + _marks(entry, secret),
            )
        else:
            end = self._result(entry, dropped, with_sums=True) + _marks(entry, secret)
        room = width - start.cell_len - end.cell_len - 1
        role = "strike" if dropped else "faint" if KINDS[row.kind].faint else ""
        if secret and not dropped:
            role = "secret"
        return line(start, (fit(self._subject(entry, roomy=width >= _ROOMY), room), role), " ", end)

    def _name(self, persona: int | None, name: str, *, roomy: bool) -> str:
        return name if roomy else self._short_names.get(persona or 0, name)

    def _name_column(self, persona: int | None, name: str, roomy: bool) -> str:
        party = [self._name(each.id, each.name, roomy=roomy) for each in self._view.state.party]
        return fit(self._name(persona, name, roomy=roomy), widest(party, 4, 20 if roomy else 8))

    def _subject(self, entry: Entry, *, roomy: bool) -> str:
        tried = entry.tasks_tried
        if tried:
            names = [self._name(each.persona, each.who, roomy=roomy) for each in tried]
            task = tried[0].profile if roomy else tried[0].task.removeprefix("To ")
            if entry.rolls and entry.rolls[0].try_number > 1:
                task = f"(try {entry.rolls[0].try_number}) {task}"
            if len(names) > 1:
                return f"{names[0]} vs {names[1]}: {task}"
            return f"{self._name_column(tried[0].persona, tried[0].who, roomy)}  {task}"
        if entry.attempt:
            reason = f": {entry.attempt.reason}" if roomy and entry.attempt.reason else ""
            return f"{entry.attempt.project}, {entry.attempt.label}{reason}"
        if entry.kind == "time":
            return (
                f"{show_span(entry.passed)}: {entry.label}"
                if entry.label
                else f"{show_span(entry.passed)} later"
            )
        if entry.free_roll:
            label = entry.label or "free dice"
            if entry.personas:
                return (
                    f"{self._name_column(entry.personas[0], entry.free_roll.who, roomy)}  {label}"
                )
            return wording.byline(entry) + label
        return wording.byline(entry) + " / ".join(filter(None, entry.text.splitlines()))

    def _result(self, entry: Entry, dropped: str, *, with_sums: bool) -> Text:
        sums, outcome = "", ""
        if len(entry.rolls) == 1:
            sums, outcome = _task_result(entry.rolls[0])
        elif entry.rolls:
            first, second = entry.rolls
            winner = contest_winner(first.result, second.result)
            sums = f"by {first.result.margin:+} vs {second.result.margin:+} "
            won = None if winner is None else entry.rolls[winner]
            outcome = (
                f"{fit(self._name(won.persona, won.who, roomy=False), 8).rstrip()} wins"
                if won
                else "a tie"
            )
        elif entry.attempt:
            sums, outcome = _attempt_result(entry.attempt)
        elif entry.free_roll:
            sums, outcome = (
                f"{entry.free_roll.asked} ",
                f"= {entry.free_roll.asked.total(entry.free_roll.dice):,}",
            )
        elif entry.tasks_tried:
            sums, outcome = own_dice(entry), entry.outcome or "uncertain"
        if not (sums or outcome):
            return line((dropped, "warn"))
        role = "warn" if dropped else OUTCOME_ROLES.get(entry.outcome or "", "")
        if not with_sums:
            return line(((dropped or outcome).partition(" by ")[0].partition(",")[0], role))
        return line(f"{sums:>{_SUMS}} ", (f"{dropped or outcome:{_OUTCOME}}", role))


def own_dice(entry: Entry) -> str:
    """Of an uncertain task, as players see it."""
    known = entry.known_dice if isinstance(entry, PartialEntry) else ()
    return f"{wording.faces(known)}+? " if known else ""


def _task_result(roll: TaskRoll) -> tuple[str, str]:
    result = roll.result
    dm = f"{result.dm:+}" if result.dm else "  "
    target = f"{result.tn:3}" if result.percentile else f"{result.tn:2}+"
    sums = f"{wording.faces(result.dice)} {dm} = {result.total:2} vs {target}"
    return sums, verdict_word(result)


def verdict_word(result: Result) -> str:
    word = "succeeds" if result.success else "MISHAP" if result.mishap else "fails"
    return f"{word} by {abs(result.margin)}" if result.margin else word


def _attempt_result(attempt: Attempt) -> tuple[str, str]:
    return (
        "declared " if attempt.declared else f"best {attempt.best} vs {attempt.dd:3}",
        "succeeds" if attempt.success else f"fails, DD {attempt.dd_after}",
    )


def _marks(entry: Entry, secret: bool) -> Text:
    """A colour is never the only sign: some terminals have none."""
    if secret:
        return line((" S", "secret"))
    if entry.outcome == "uncertain" or any(roll.result.told == "uncertain" for roll in entry.rolls):
        return line((" ?", "warn"))
    return line((" c" if entry.corrected else "  ", "faint"))
