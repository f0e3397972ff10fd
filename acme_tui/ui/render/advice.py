"""Advice as rows, and as the two lines that the board has room for."""

from collections.abc import Sequence

from rich.text import Text

from acme_tui.campaign.future.answers import Advice
from acme_tui.campaign.future.wording import odds_sentence, show_shift
from acme_tui.campaign.saved.state import State
from acme_tui.ui.render.text import PHONE_WIDTH, fit, line, wrapped

_ROOM_FOR_TWO = 70
_SAVING = 18


def _saving(advice: Advice) -> str:
    saving = show_shift(-advice.saves)
    return f"{saving}, delaying others" if advice.costs else saving


def advice_row(advice: Advice, width: int) -> Text:
    saving = show_shift(-advice.saves)
    if width < PHONE_WIDTH:
        return line(fit(advice.words, width))
    cost = " at a cost" if advice.costs else " " * 10
    words = fit(advice.words, min(width - _SAVING - len(cost), 60))
    return line(words, (f"{saving:>{_SAVING}}", "good"), (cost, "warn"))


def advice_lines(state: State, advice: Advice, width: int) -> list[Text]:
    return [
        *wrapped(f"{advice.words}: {show_shift(-advice.saves)} on average.", width),
        *wrapped(odds_sentence(state, advice.dates), width),
        *wrapped(" ".join(advice.costs), width, "warn"),
        *wrapped(" ".join(advice.assumes[:3]), width, "faint"),
    ]


def quicker_lines(advice: Sequence[Advice] | None, key: str, width: int) -> list[Text]:
    """The best advice in two lines: always two, so that nothing moves when it arrives."""
    label = line((key, "key"), " Quicker: " if key else "Quicker: ")
    if advice is None:
        return [label, line()]
    if not advice:
        return [label + line(("no one change helps", "faint")), line()]
    if width < _ROOM_FOR_TWO:
        best = advice[0]
        change = fit(best.words, width - label.cell_len)
        return [label + change, line("  ", (_saving(best), "good"))]
    room = width - label.cell_len - max(len(_saving(each)) for each in advice[:2]) - 2
    room = min(room, max(len(each.words) for each in advice[:2]))
    rows = [line(fit(each.words, room), "  ", (_saving(each), "good")) for each in advice[:2]]
    return [label + rows[0], line(" " * label.cell_len, *rows[1:])]
