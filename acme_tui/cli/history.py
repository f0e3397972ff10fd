"""Reading the log back: as a list, statistics or a file."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import click

from acme_tui.campaign.past import wording
from acme_tui.campaign.past.filters import read_filter
from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.reports import statistics
from acme_tui.campaign.reports.skill_record import skill_record
from acme_tui.campaign.saved.entries import Row
from acme_tui.cli.support import (
    FILE,
    Invocation,
    answering,
    format_of,
    options,
    players_option,
    show_progress,
    write_out,
)
from acme_tui.rules.refusal import Refusal
from acme_tui.service import exports
from acme_tui.service.own_copies import own_copy_paths, write_own_copies
from acme_tui.service.permissions import MACHINE, VIEW
from acme_tui.service.view import View

filter_options = options(
    click.option(
        "--search", metavar="TEXT", help="Every word must appear; case and accents do not matter."
    ),
    click.option("--persona", metavar="WHO"),
    click.option("--project", metavar="NAME"),
    click.option("--skill"),
    click.option("--kind", help="task, attempt, note, award and so on."),
    click.option("--outcome", help="success, failure or mishap."),
    click.option("--since", metavar="DATE"),
    click.option("--until", metavar="DATE"),
    click.option("--session", metavar="N"),
    players_option,
)


def _log_line(view: View, row: Row) -> str:
    flags = {
        "undone": view.history.undone(row),
        "void": row.void,
        "corrected": row.corrected,
        "secret": is_marked_secret(view.state, row),
        "starred": row.starred,
    }
    marks = "".join(f"({word}) " for word, is_so in flags.items() if is_so)
    text = (wording.byline(row) + row.text).replace("\n", "\n        ")
    return f"#{row.id:<4} {view.state.date(row.at)}  {marks}{text}"


@click.command()
@filter_options
@click.option(
    "--limit",
    type=click.IntRange(0, sys.maxsize),
    default=50,
    metavar="N",
    help="The last N; 0 for all.",
)
@click.option("--full", is_flag=True, help="With every die and DM.")
@answering(VIEW)
def log(shell: Invocation, limit: int, full: bool, players: bool, **typed: Any) -> None:
    """Show history, oldest first: by default the last 50 entries."""
    view = shell.view(players=players)
    rows = list(islice(view.history.scan(read_filter(view.state, typed)), limit or None))[::-1]
    if shell.as_json:
        shell.answer([view.report(row) for row in rows])
        return
    lines = []
    for row in rows:
        lines.append(_log_line(view, row))
        if full:
            lines += [f"        {line}" for line in view.history.details(row)]
    shell.answer(None, lines or ["No entry matches."])


def _score_fields(score: statistics.Score) -> dict[str, Any]:
    return {key: getattr(score, key) for key in ("rolls", "successes", "expected", "verdict")}


def _spreads(tally: statistics.Tally) -> Iterator[tuple[str, statistics.Spread]]:
    for name, spreads in (("2D", tally.two_d), ("d100", tally.d100)):
        for typed, spread in spreads.items():
            yield f"{name} {'typed' if typed else 'rolled'}", spread


def _score_line(name: str, score: statistics.Score) -> str:
    won = f"won {score.successes} of {score.rolls}"
    return f"{name}: {won}, expected {score.expected:.1f}: {score.verdict}"


def _tally_told(tally: statistics.Tally) -> tuple[dict[str, Any], list[str]]:
    """A tally as JSON fields, and as lines."""
    value: dict[str, Any] = {}
    lines = []
    for name, score in (("tasks", tally.tasks), ("projects", tally.projects)):
        value[name] = _score_fields(score)
        lines.append(_score_line(name.title(), score))
    for title, spread in _spreads(tally):
        counts = [spread.seen[key] for key in spread.fair]
        value[title] = {"counts": counts, "verdict": spread.verdict}
        lines.append(f"{title}: {' '.join(map(str, counts))}: {spread.verdict}")
    return value, lines


@click.command()
@click.argument("who", required=False)
@click.option("--session", type=int, metavar="N", help="Count that session alone.")
@players_option
@answering(VIEW)
def stats(shell: Invocation, who: str | None, session: int | None, players: bool) -> None:
    """How the dice have fallen, for the party or one persona, with their record by skill."""
    view = shell.view(players=players)
    persona = view.state.persona(who).id if who else None
    session = None if session is None else view.state.session_named(session)
    value, lines = _tally_told(statistics.tallies(view.history, session)[persona])
    if persona:
        value["skills"] = []
        for name, score in skill_record(view.history, persona, session).items():
            value["skills"].append({"skill": name or None} | _score_fields(score))
            lines.append(_score_line(name or "No skill", score))
    shell.answer(value, lines)


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(exports.FORMATS, case_sensitive=False),
    help="By default, as the file's name ends, or else md.",
)
@filter_options
@click.option("-o", "--output", type=FILE, metavar="FILE", help="By default, stdout.")
@click.option(
    "--each-player", is_flag=True, help="Write each player's own copy, as FILE-for-PLAYER."
)
@answering(VIEW)
def export(
    shell: Invocation,
    form: str | None,
    players: bool,
    output: str | None,
    each_player: bool,
    **typed: Any,
) -> None:
    """Write history, whole or filtered, as Markdown, CSV, JSON or a web page."""
    state, form = shell.view().state, form or format_of(output, exports.FORMATS)
    wanted = read_filter(state, typed)
    if wanted.session:
        state.session_named(wanted.session)  # which refuses one that has not been played
    text_of = partial(exports.history_text, form=form, wanted=wanted, on_progress=show_progress)
    if each_player:
        _export_for_each_player(shell, output, text_of)
    else:
        write_out(shell, output, text_of(shell.view(players=players)), is_json=form == "json")


def _export_for_each_player(
    shell: Invocation, output: str | None, text_of: Callable[[View], Iterable[str]]
) -> None:
    shell.require(MACHINE)
    if not output or output == "-":
        raise Refusal("--each-player writes a file for each. Add -o FILE.")
    paths = own_copy_paths(shell.view().state, output)
    write_own_copies(shell.folder, paths, text_of)
    shell.saved = True
    shell.answer(
        {"paths": {player: str(path) for player, path in paths.items()}},
        [f"Wrote {path}" for path in paths.values()],
    )
