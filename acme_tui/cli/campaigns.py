"""Making, listing and opening campaigns, and their settings."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from acme_tui.campaign.reports.summaries import where_were_we
from acme_tui.campaign.today.inbox import proposals_for, unread
from acme_tui.campaign.today.schedule import due
from acme_tui.cli.support import DASHED, Invocation, answering, columns
from acme_tui.operations.settings import ChangeHouseRules
from acme_tui.parsing import settings
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.clock import CALENDARS, Calendar
from acme_tui.rules.house import GAMES, HOUSE_RULES, Game
from acme_tui.rules.refusal import Refusal
from acme_tui.service import folders, saves
from acme_tui.service.campaign import Campaign
from acme_tui.service.permissions import MACHINE, VIEW


def _need_terminal() -> None:
    if os.environ.get("TERM") == "dumb" and sys.stderr.isatty():
        raise Refusal(
            "The app cannot be drawn with TERM=dumb. Set TERM, or use commands such as "
            "`acme status`."
        )
    # Textual reads stdin and draws on stderr, and spins for good if stdin is not a terminal.
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise Refusal(
            "The app needs a terminal (over SSH, use `ssh -t`). "
            "Without one, use commands such as `acme status`; `acme --help` lists them."
        )


def open_app(shell: Invocation, scratch: Path | None = None) -> None:
    _need_terminal()
    if shell.player is not None:
        from acme_tui.ui.player.app import PlayerApp

        name = required(shell.player, "The player's name", limits.NAME)
        PlayerApp(shell.folder, name, ascii_only=shell.ascii_only).serve()
        return
    folder = scratch or folders.find(shell.chosen)
    from acme_tui.ui.app import RefereeApp

    RefereeApp(folder, scratch=bool(scratch), ascii_only=shell.ascii_only).serve()


@click.command()
@click.pass_obj
def demo(shell: Invocation) -> None:
    """Open a scratch copy of the sample campaign."""
    shell.require(MACHINE)
    with TemporaryDirectory(prefix="acme-") as parent:
        open_app(shell, folders.scratch_demo(Path(parent)))


@click.command()
@click.pass_obj
def watch(shell: Invocation) -> None:
    """The players' live, read-only view."""
    shell.require(VIEW)
    _need_terminal()
    from acme_tui.ui.watch import WatchApp

    WatchApp(shell.folder, ascii_only=shell.ascii_only).serve()


@click.command()
@click.argument("name")
@click.option(
    "--calendar",
    type=click.Choice(CALENDARS, case_sensitive=False),
    default="imperial",
    show_default=True,
)
@click.option("--date", default="", help="The first day. By default 001-1105, today, or Day 1.")
@click.option("--game", type=click.Choice(GAMES, case_sensitive=False), default="both")
@answering(MACHINE)
def new(shell: Invocation, name: str, calendar: Calendar, date: str, game: Game) -> None:
    """Make a campaign. NAME may also be a path."""
    folder = saves.create(name, calendar, date, game)
    shell.saved = True
    shell.answer({"path": str(folder)}, [f"Made {Campaign.open(folder).view().name} in {folder}"])


@click.command()
@answering(MACHINE)
def campaigns(shell: Invocation) -> None:
    """List the campaigns in the saves folder."""
    found = [{"name": folder.name, "path": str(folder)} for folder in folders.campaigns()]
    shell.answer(
        found,
        columns((each.values() for each in found), "None yet. Make one with `acme new NAME`."),
    )


@click.command()
@answering(VIEW)
def status(shell: Invocation) -> None:
    """The date, what is due, and where we were."""
    view = shell.view()
    state = view.state
    waiting = [project.name for project in due(state)]
    rung = [notice.name for notice in state.notices.values()]
    lines = [
        state.settings.name,
        *where_were_we(state, view.history, shell.player),
        *shell.news(),
        *(f"Due: {name}" for name in waiting),
        *(f"To tick off: {name}" for name in rung),
    ]
    session = state.clock.session if state.clock.in_session else None
    shell.answer(
        {
            "name": state.settings.name,
            "date": state.date(),
            "due": waiting,
            "session": session,
            "unread": len(unread(state, shell.player)),
            "proposals": len(proposals_for(state, shell.player)),
            "reminders": rung,
        },
        lines,
    )


@click.command("set", context_settings=DASHED)
@click.argument("key", required=False)
@click.argument("value", required=False)
@answering(ChangeHouseRules)
def set_house_rule(shell: Invocation, key: str | None, value: str | None) -> None:
    """List the house rules, or change one."""
    keys = [settings.setting_key(key)] if key else list(HOUSE_RULES)
    if value is not None:
        shell.do(ChangeHouseRules(changes={keys[0]: value}))
    house = shell.view().state.house
    rows = ((key, settings.show_setting(house, key), HOUSE_RULES[key].meaning) for key in keys)
    shell.answer(house, columns(rows))


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that completes acme's commands in SHELL."""
    from click.shell_completion import shell_complete

    ctx.obj.require(MACHINE)
    shell_complete(ctx.find_root().command, {}, "acme", "_ACME_COMPLETE", f"{shell}_source")
