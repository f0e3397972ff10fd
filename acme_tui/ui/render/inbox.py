"""Proposals and messages as lines."""

from rich.text import Text

from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.future.wording import odds_sentence
from acme_tui.campaign.saved.records import Message
from acme_tui.campaign.saved.state import State
from acme_tui.operations.inbox.listing import Waiting
from acme_tui.operations.inbox.outlooks import Outlook
from acme_tui.ui.render.text import PHONE_WIDTH, Lines, fit, line, lines


def outlook_lines(outlook: Outlook) -> list[Text]:
    warnings = lines(outlook.warnings, "warn")
    return [line((outlook.text, "bold")), *warnings, *lines(outlook.details, "faint")]


def with_forecast(outlook: Outlook) -> list[Text]:
    """Slow, for a project."""
    progress = outlook.project
    if progress is None or progress.veiled:
        return outlook_lines(outlook)
    sentence = odds_sentence(progress.state, forecast_of(progress).dates)
    return [*outlook_lines(outlook), *lines(filter(None, [sentence]), "key")]


def waiting_row(waiting: Waiting, width: int, *, for_player: bool) -> Text:
    record, outlook = waiting.record, waiting.outlook
    if isinstance(record, Message):
        who, text = record.sender or "Referee", " ".join(record.text.split())
        start = line(("to you alone: " if record.private and not for_player else "", "secret"))
        end = ""
    else:
        who, text = (
            "Waiting" if for_player else record.player,
            outlook.text if outlook else record.text,
        )
        start = line(("out of date: " if waiting.out_of_date else "", "bad"))
        if outlook and outlook.warnings:
            start = line(("! ", "warn"))
        end = f'  "{record.reason}"' if record.reason and width >= PHONE_WIDTH else ""
    start = line((fit(who, 7), "key"), " ", start)
    room = width - start.cell_len
    text = fit(text, room).rstrip()
    return line(start, text, (fit(end, room - Text(text).cell_len), "faint"))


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
