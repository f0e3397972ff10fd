"""Writing in the log, and reading it back."""

import sys
from itertools import islice
from typing import Any

import click

from acme_tui.campaign import statistics, summaries
from acme_tui.campaign.actions import journal
from acme_tui.campaign.actions import undo as undoing
from acme_tui.campaign.draft import plain
from acme_tui.campaign.entries import Entry
from acme_tui.campaign.filters import read_filter
from acme_tui.campaign.history import History
from acme_tui.campaign.secrets import players_history, players_state
from acme_tui.campaign.state import State
from acme_tui.cli.support import DASHED, Invocation, answering, options, secret_option, write_out
from acme_tui.exchange import exports

players_option = click.option("--players", is_flag=True, help="Only what players may see.")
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


def _seen(call: Invocation, players: bool) -> tuple[State, History]:
    return (
        (players_state(call.state), players_history(call.history()))
        if players
        else (call.state, call.history())
    )


def _answer_entry(call: Invocation, entry: Entry) -> None:
    call.answer(exports.entry_record(call.state, call.history(), entry))


@click.command(context_settings=DASHED)
@click.argument("text")
@secret_option
@click.option("--persona", metavar="WHO", help="Put it in that persona's history too.")
@click.option("--project", metavar="NAME", help="Put it in that project's story too.")
@answering
def note(
    call: Invocation, text: str, secret: bool, persona: str | None, project: str | None
) -> None:
    """Write a note in the log."""
    who, what = (
        call.state.persona(persona) if persona else None,
        call.state.project(project) if project else None,
    )
    _answer_entry(
        call,
        call.commit(
            lambda draft: journal.note(draft, text, secret=secret, persona=who, project=what)
        ),
    )


@click.command()
@click.argument("edge", type=click.Choice(["start", "end"], case_sensitive=False))
@answering
def session(call: Invocation, edge: str) -> None:
    """Start or end a numbered game session."""
    _answer_entry(
        call, call.commit(journal.start_session if edge == "start" else journal.end_session)
    )


@click.command(context_settings=DASHED)
@click.argument("entry", type=int)
@click.argument("text")
@secret_option
@answering
def annotate(call: Invocation, entry: int, text: str, secret: bool) -> None:
    """Add a note to an old entry."""
    _answer_entry(
        call, call.commit(lambda draft: journal.annotate(draft, entry, text, secret=secret))
    )


@click.command()
@click.argument("entry", type=int)
@answering
def reveal(call: Invocation, entry: int) -> None:
    """Let the players see all of an entry."""
    _answer_entry(call, call.commit(lambda draft: journal.reveal(draft, entry)))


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
@answering
def log(call: Invocation, limit: int, full: bool, players: bool, **typed: Any) -> None:
    """Show history, oldest first: by default the last 50 entries."""
    state, history = _seen(call, players)
    rows = list(islice(history.scan(read_filter(state, typed)), limit or None))[::-1]
    if call.as_json:
        call.answer([exports.entry_record(state, history, row, players=players) for row in rows])
        return
    lines = []
    for row in rows:
        mark = "(undone) " if history.undone(row) else "(secret) " if row.secret else ""
        lines.append(f"#{row.id:<4} {state.date(row.at)}  {mark}{row.text}")
        lines += [f"        {line}" for line in history.details(row)] if full else []
    call.answer(None, lines or ["No entry matches."])


@click.command()
@click.argument("number", type=int, required=False)
@players_option
@answering
def recap(call: Invocation, number: int | None, players: bool) -> None:
    """A session's recap in Markdown: by default the latest."""
    found = summaries.recap(*_seen(call, players), number)
    call.answer(plain(found), exports.recap_markdown(found).splitlines())


@click.command()
@click.argument("who", required=False)
@players_option
@answering
def stats(call: Invocation, who: str | None, players: bool) -> None:
    """How the dice have fallen, for the party or one persona."""
    state, history = _seen(call, players)
    tally = statistics.tallies(history)[state.persona(who).id if who else None]
    value: dict[str, Any] = {}
    lines = []
    for name, score in (("tasks", tally.tasks), ("projects", tally.projects)):
        value[name] = {
            "rolls": score.rolls,
            "successes": score.successes,
            "expected": score.expected,
            "verdict": score.verdict,
        }
        lines.append(
            f"{name.title()}: won {score.successes} of {score.rolls}, expected "
            f"{score.expected:.1f}: {score.verdict}"
        )
    for name, spreads in (("2D", tally.two_d), ("d100", tally.d100)):
        for typed, spread in spreads.items():
            title, counts = (
                f"{name} {'typed' if typed else 'rolled'}",
                [spread.seen[key] for key in spread.fair],
            )
            value[title] = {"counts": counts, "verdict": spread.verdict}
            lines.append(f"{title}: {' '.join(map(str, counts))}: {spread.verdict}")
    call.answer(value, lines)


@click.command()
@click.option(
    "--format", "form", type=click.Choice(exports.FORMATS, case_sensitive=False), default="md"
)
@filter_options
@click.option("-o", "--output", metavar="FILE", help="By default, stdout.")
@answering
def export(call: Invocation, form: str, players: bool, output: str | None, **typed: Any) -> None:
    """Write history, whole or filtered, as a Markdown chronicle, CSV or JSON."""

    def show_progress(done: int, total: int) -> None:
        if done and sys.stderr.isatty():
            click.echo(f"{done:,} of {total:,}\r", nl=False, err=True)

    wanted = read_filter(call.state, typed)
    pieces = exports.export(
        call.state, call.history(), form, wanted, players=players, on_progress=show_progress
    )
    write_out(call, output, pieces, is_json=form == "json")


@click.command()
@answering
def undo(call: Invocation) -> None:
    """Take back the last action, whole."""
    _answer_entry(call, call.commit(undoing.undo))


@click.command()
@answering
def redo(call: Invocation) -> None:
    """Do again what was last undone."""
    _answer_entry(call, call.commit(undoing.redo))
