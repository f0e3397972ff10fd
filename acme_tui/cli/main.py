"""The entry point.

Only the module of the command asked for is imported, so a roll starts quickly.
"""

import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from acme_tui import __version__
from acme_tui.cli.support import Invocation, mark_text
from acme_tui.parsing.text import printable
from acme_tui.rules.refusal import Refusal
from acme_tui.service import folders

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at Python's 700, imports and frames stop for many
_MODULES = {
    "campaigns": ["new", "campaigns", "status", "set", "demo", "watch", "completion"],
    "roster": ["roster", "award"],
    "rolls": ["odds", "roll", "contest", "best", "party", "dice"],
    "library": ["task"],
    "projects": ["project"],
    "plans": ["plan"],
    "stock": ["stock"],
    "labs": ["lab"],
    "activities": ["activity", "who"],
    "calls": ["call"],
    "inbox": ["inbox"],
    "hosting": ["invite", "players", "host"],
    "time": ["advance", "remind"],
    "journal": ["note", "session", "annotate", "undo", "redo"],
    "corrections": ["void", "correct", "reveal", "hide", "star"],
    "pages": ["page"],
    "history": ["log", "stats", "export"],
    "recap": ["recap", "recap-opening", "recap-drop"],
    "safety": ["check", "backup", "restore"],
}
_HOMES = {command: module for module, commands in _MODULES.items() for command in commands}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_HOMES)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, args if ctx.resilient_parsing else mark_text(args))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _HOMES:
            return None
        offered = vars(import_module(f"acme_tui.cli.{_HOMES[cmd_name]}")).values()
        return next(
            each for each in offered if isinstance(each, click.Command) and each.name == cmd_name
        )


def _campaign_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [folder.name for folder in folders.campaigns() if folder.name.startswith(typed)]


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "-c",
    "--campaign",
    metavar="CAMPAIGN",
    shell_complete=_campaign_names,
    help="A name in the saves folder, or a campaign folder's path.",
)
@click.option("--as", "player", metavar="PLAYER", help="See and act as that player.")
@click.option("--propose", is_flag=True, help="With --as: leave the command for the referee.")
@click.option("--because", default="", metavar="TEXT", help="The reason for a proposal.")
@click.option("--instead-of", metavar="ID", help="Accept that proposal, as this command has it.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw the app with ASCII alone.")
@click.version_option(__version__, prog_name="acme", message="%(prog)s %(version)s")
@click.pass_context
def acme(ctx: click.Context, /, campaign: str | None, **flags: Any) -> None:
    """A campaign tracker for Acme tasks and EXP research projects.

    With no command, it opens the app.
    """
    ctx.obj = shell = Invocation(campaign, **flags)
    _check_proposal_flags(shell, has_command=ctx.invoked_subcommand is not None)
    if ctx.invoked_subcommand is None:
        from acme_tui.cli.campaigns import open_app

        open_app(ctx.obj)


def _check_proposal_flags(shell: Invocation, *, has_command: bool) -> None:
    if shell.propose and (shell.player is None or not has_command):
        raise Refusal("A proposal needs a player and a command, as in --as Kim --propose roll.")
    if shell.because and not shell.propose:
        raise Refusal("--because gives the reason for a proposal. Add --propose.")
    if shell.instead_of is not None and (shell.player is not None or not has_command):
        raise Refusal("--instead-of is the referee's, and goes before the command to be done.")


def main(args: list[str] | None = None) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        code = acme.main(args, prog_name="acme", standalone_mode=False)
    except Refusal as refusal:
        _fail(str(refusal))
    except click.UsageError as error:
        _fail(_usage_message(error), error.exit_code)
    except click.Abort:
        _fail("Stopped.", 130)
    except OSError as error:
        _fail(
            f"{error.filename or 'The output'}: {error.strerror}. "
            "Check the path and the disk, then try again."
        )
    sys.exit(code or os.EX_OK)


def _usage_message(error: click.UsageError) -> str:
    path = error.ctx.command_path if error.ctx else "acme"
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return f"Name a command. See `{path} --help`."
    return f"{error.format_message()} See `{path} --help`."


def _fail(message: str, code: int = 1) -> None:
    click.echo(" ".join(printable(message).split()), err=True)
    sys.exit(code)
