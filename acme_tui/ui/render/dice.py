"""Dice statistics as charts."""

from math import ceil

from rich.text import Text

from acme_tui.campaign.reports.statistics import Score, Spread, Tally
from acme_tui.rules.words import counted
from acme_tui.ui.render.text import PHONE_WIDTH, bar, beside, column_chart, fit, line

# Fair dice differ by shape, since a change of colour costs more bytes.
_AS_LINE = str.maketrans("▁▂▃▄▅▆▇█", "  ╷╷╷╷││")


def _score(title: str, score: Score, width: int) -> list[Text]:
    if not score.rolls:
        return []
    size = min(max(width - 32, 5), 50)
    return [
        line((f"{title:9}", "key"), f"{counted(score.rolls, 'roll')}: ", (score.verdict, "faint")),
        line(
            ("  won      ", "faint"),
            bar(score.successes / score.rolls, size, "good"),
            f" {score.successes:,}",
        ),
        line(
            ("  expected ", "faint"),
            bar(score.expected / score.rolls, size, "faint"),
            f" {score.expected:,.1f}",
        ),
    ]


def _histogram(title: str, spread: Spread, labels: list[str], width: int, rows: int) -> list[Text]:
    """Each total has two columns: how often it fell, and beside it how often it should."""
    throws = spread.seen.total()
    pairs = [(spread.seen[key] / max(throws, 1), fair) for key, fair in spread.fair.items()]
    top, step = max(map(max, pairs)), min(max(width // len(labels), 2), 5)
    seen, fair = (column_chart([pair[side] / top for pair in pairs], rows, 1) for side in (0, 1))

    def column(fell: str, expected: str) -> str:
        return (fell * max(step - 2, 1) + expected.translate(_AS_LINE)).ljust(step)

    chart = [
        line(("".join(map(column, fell.plain, expected.plain)), "key"))
        for fell, expected in zip(seen, fair, strict=True)
    ]
    axis = "".join(
        fit(label if step > 2 or place % 2 == 0 else "", step) for place, label in enumerate(labels)
    )
    heading = line((f"{title} ", "bold"), f"{throws:,}: ")
    verdict = (
        spread.verdict
        if heading.cell_len + len(spread.verdict) <= width
        else spread.verdict.removesuffix(" to tell")
    )
    return [heading + line((verdict, "faint")), *chart, line((axis, "faint"))]


def _spreads_to_chart(tally: Tally) -> list[tuple[str, Spread, list[str]]]:
    """Each kind of dice that has been thrown, with its title and its labels."""
    return [
        (f"{name} {source}", spreads[typed], labels)
        for name, spreads, labels in tally.charted
        for source, typed in (("typed", True), ("rolled", False))
        if spreads[typed].seen.total()
    ]


def tally_lines(tally: Tally, width: int, height: int) -> list[Text]:
    found = _score("Tasks", tally.tasks, width) + _score("Projects", tally.projects, width)
    spreads = _spreads_to_chart(tally)
    if not spreads:
        return found or [line(("No rolls yet.", "faint"))]
    across = 2 if width >= PHONE_WIDTH and len(spreads) > 1 else 1
    room, down = (width + 1) // across - 1, ceil(len(spreads) / across)
    rows = min(max((height - len(found) - 1) // down - 2, 3), 10)
    charts = [_histogram(*spread, room, rows) for spread in spreads]
    for place in range(0, len(charts), across):
        left, *right = charts[place : place + across]
        found += beside(left, right[0], room + 1, width) if right else left
    return [*found, line(("█", "key"), " as they fell  ", ("│", "key"), " fair dice")]


def skill_header(width: int) -> Text:
    return line(fit("Skill", _skill_room(width)), " Rolls   Won  Expected")


def skill_row(record: tuple[str, Score], width: int) -> Text:
    skill, score = record
    figures = f" {score.rolls:5,} {score.successes:5,} {score.expected:9,.1f}  "
    start = line(fit(skill or "No skill", _skill_room(width)), figures)
    return line(start, (fit(score.verdict, width - start.cell_len), "faint"))


def _skill_room(width: int) -> int:
    return max(min(width - 24, 18), 6)
