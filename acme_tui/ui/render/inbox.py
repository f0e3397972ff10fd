"""Proposals and messages as lines."""

from rich.text import Text

from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.future.wording import odds_sentence
from acme_tui.campaign.saved.records import Message
from acme_tui.campaign.saved.state import State
from acme_tui.operations.inbox.listing import Waiting
from acme_tui.operations.inbox.outlooks import Outlook
from acme_tui.ui.render.text import PHONE_WIDTH, Lines, Part, fit, line, lines


def outlook_lines(outlook: Outlook) -> list[Text]:
    warnings = lines(outlook.warnings, "warn")
    return [line((outlook.text, "bold")), *warnings, *lines(outlook.details, "faint")]


def with_forecast(outlook: Outlook) -> list[Text]:
    """What accepting would do and, for a project, when it would succeed, which is slow."""
    progress = outlook.project
    if progress is None or progress.veiled:
        return outlook_lines(outlook)
    sentence = odds_sentence(progress.state, forecast_of(progress).dates)
    return [*outlook_lines(outlook), *lines(filter(None, [sentence]), "key")]


def waiting_row(waiting: Waiting, width: int, *, for_player: bool) -> Text:
    record = waiting.record
    if isinstance(record, Message):
        mark = "to you alone: " if record.private and not for_player else ""
        text = " ".join(record.text.split())
        return _row(record.sender or "Referee", (mark, "secret"), text, "", width)
    who = "Waiting" if for_player else record.player
    text = waiting.outlook.text if waiting.outlook else record.text
    return _row(who, _doubt(waiting), text, record.reason, width)


def _doubt(waiting: Waiting) -> Part:
    """What marks a proposal that has warnings, or can no longer be done."""
    if waiting.outlook and waiting.outlook.warnings:
        return "! ", "warn"
    return ("out of date: ", "bad") if waiting.out_of_date else ""


def _row(who: str, mark: Part, text: str, reason: str, width: int) -> Text:
    row = line((fit(who, 7), "key"), " ", mark)
    row.append(fit(text, width - row.cell_len).rstrip())
    end = f'  "{reason}"' if reason and width >= PHONE_WIDTH else ""
    return line(row, (fit(end, width - row.cell_len), "faint"))


def waiting_lines(state: State, waiting: Waiting, outlook: Lines) -> list[Text]:
    record = waiting.record
    if isinstance(record, Message):
        said = f"From {record.sender or 'the referee'}, {state.day(record.at)}"
        if record.answers:
            said += f", in answer to {record.answers}"
        return [*lines(record.text.splitlines()), line((said, "faint"))]
    reason = [line((f"{record.player}: ", "key"), record.reason)] if record.reason else []
    if waiting.out_of_date:
        why = f"It can no longer be done. {waiting.out_of_date}"
        return [line(record.text), line((why, "bad")), *reason]
    return [*outlook, *reason]
