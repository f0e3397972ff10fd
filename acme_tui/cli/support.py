"""What every command shares: its campaign, `--json`, and printing."""

import errno
import json
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import click
from msgspec import Struct

from acme_tui.campaign.reports.objects import as_json
from acme_tui.campaign.saved.entries import Entry
from acme_tui.operations.base import Operation
from acme_tui.parsing.text import printable
from acme_tui.rules.refusal import Refusal
from acme_tui.service import folders, permissions
from acme_tui.service.campaign import Campaign
from acme_tui.service.view import View

R = TypeVar("R")
Command = Callable[..., None]

# For commands whose text may look like a long option.
DASHED = {"ignore_unknown_options": True}
_TEXT_MARK = "\u200b"
FILE = click.Path(readable=False)  # so that a shell completes file names
secret_option = click.option("--secret", is_flag=True, help="Hide it from the players.")
players_option = click.option("--players", is_flag=True, help="Only what players may see.")


def show_progress(share: float | None) -> None:
    if share is not None and sys.stderr.isatty():
        click.echo(f"{share:.0%}\r", nl=False, err=True)


class Invocation(Struct, dict=True):
    chosen: str | None  # the campaign named by -c
    ascii_only: bool = False
    player: str | None = None  # named by --as
    propose: bool = False
    because: str = ""
    instead_of: str | None = None  # the proposal that this command is accepted in place of
    as_json: bool = False
    saved: bool = False
    entries: list[Entry] = []  # what this command logged
    warnings: list[str] = []

    @cached_property
    def folder(self) -> Path:
        if found := folders.find(self.chosen):
            return found
        raise Refusal(
            "No campaign is chosen. Name one with `acme -c NAME`, or make one with `acme new NAME`."
        )

    @cached_property
    def campaign(self) -> Campaign:
        campaign = Campaign.open(self.folder, self.player)
        campaign.show_progress_with(show_progress)
        return campaign

    def require(self, what: str) -> None:
        """Asked before any file is read, so it needs no campaign."""
        if self.propose:
            permissions.require_proposable(what)
        elif self.instead_of is not None and not permissions.may_propose(what):
            raise Refusal("That cannot take a proposal's place. Decline it, then do this.")
        elif self.player is not None:
            permissions.require(what, self.player)

    def view(self, *, players: bool = False) -> View:
        return self.campaign.view_for_command(for_players=players)

    def do(self, operation: Operation[R, Any], *, dry_run: bool = False) -> R:
        """With --propose or --instead-of, this ends the command."""
        if self.propose:
            self._propose(operation)
        if self.instead_of is not None:
            self._accept_instead(self.instead_of, operation)
        return self._do(operation, dry_run=dry_run)

    def _propose(self, operation: Operation[Any, Any]) -> NoReturn:
        from acme_tui.operations.inbox.proposals import Propose
        from acme_tui.operations.inbox.terms import Typed

        left = self._do(Propose(typed=Typed.of(operation.validated()), reason=self.because))
        self.answer(left, [f"Proposal {left.id} is with the referee: {left.text}"])
        raise click.exceptions.Exit

    def _accept_instead(self, proposal: str, operation: Operation[Any, Any]) -> NoReturn:
        from acme_tui.operations.inbox.proposals import AcceptProposal
        from acme_tui.operations.inbox.terms import Typed

        instead = Typed.of(operation.validated())
        self.answer(self._do(AcceptProposal(proposal=proposal, instead=instead)))
        raise click.exceptions.Exit

    def _do(self, operation: Operation[R, Any], *, dry_run: bool = False) -> R:
        run = self.campaign.dry_run if dry_run else self.campaign.commit
        result, done = run(operation)
        self.entries, self.saved = done.entries, bool(done.last_kind) and not dry_run
        self.warnings = list(getattr(result, "warnings", done.warnings))
        return result

    def news(self) -> list[str]:
        if self.player is None or not (told := self.campaign.news().told):
            return []
        state = self.view().state
        return ["Since you last looked:", *(f"{state.day(at)}  {text}" for at, text in told)]

    @property
    def logged(self) -> list[str]:
        return [entry.text for entry in self.entries] or ["Nothing changed."]

    def answer(self, value: object, lines: Iterable[str] | None = None) -> None:
        """One JSON value, or lines for people: by default, what was just logged."""
        if not self.as_json:
            said = list(self.logged if lines is None else lines)
            said += [warning for warning in self.warnings if warning not in said]
            self.print(printable("\n".join(said)) + "\n")
            return
        fields = as_json(value)
        if self.warnings and isinstance(fields, dict):
            fields["warnings"] = self.warnings
        self.print(json.dumps(fields) + "\n")

    def print(self, output: str | bytes) -> None:
        """A failing status says that nothing changed, so once something has, it must not fail."""
        try:
            if sys.stdout is None:
                raise OSError(errno.EBADF, "It is closed")
            click.echo(output, nl=False)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries again as it exits
            if not self.saved:
                raise
            with suppress(OSError):
                click.echo(
                    f"Saved, but the answer could not be printed: {error.strerror}.", err=True
                )


def mark_text(args: list[str]) -> list[str]:
    """Mark each argument that only looks like options, such as `- bought the ship`.

    acme's only short options are -h and, where there is output, -o.
    """
    has_output = "export" in args[:2] or "backup" in args[:1]
    option = r"-|-h|--|--[^\s=]+(=.*)?"
    if has_output:
        option += "|-o.*"

    def marked(arg: str) -> str:
        if arg.startswith("-") and not re.fullmatch(option, arg, re.DOTALL):
            return _TEXT_MARK + arg
        return arg

    return list(map(marked, args))


def _unmarked(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_unmarked, value))
    return value.removeprefix(_TEXT_MARK) if isinstance(value, str) else value


def answering(does: type[Operation[Any, Any]] | str) -> Callable[[Command], Command]:
    """Give a command `--json`, and its `Invocation` as first argument.

    With `--as`, it runs only if players may do what it `does`: an operation, or such as `VIEW`.
    """

    def decorate(function: Command) -> Command:
        @click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
        @click.pass_context
        @wraps(function)
        def command(ctx: click.Context, /, as_json: bool, **options: Any) -> None:
            shell: Invocation = ctx.obj
            shell.require(does if isinstance(does, str) else does.__name__)
            shell.as_json |= as_json
            function(shell, **{name: _unmarked(value) for name, value in options.items()})

        return command

    return decorate


def options(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Several options as one decorator."""

    def decorate(function: Any) -> Any:
        for option in reversed(decorators):
            function = option(function)
        return function

    return decorate


def given(flags: dict[str, Any]) -> dict[str, Any]:
    """The flags that were typed, so that an operation's own defaults stand for the rest."""
    return {name: value for name, value in flags.items() if value not in (None, ())}


def format_of(output: str | None, formats: Sequence[str]) -> str:
    """The format that a file's ending names, or else the first."""
    ending = Path(output or "").suffix.lower().removeprefix(".")
    if ending == "htm":
        ending = "html"
    return ending if ending in formats else formats[0]


def _cells_wide(text: str) -> int:
    """Its width in a terminal, where a CJK letter takes two columns and an accent none."""
    letters = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)


def columns(rows: Iterable[Iterable[object]], empty: str = "") -> list[str]:
    table = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(_cells_wide, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(_padded, row, widths)).rstrip() for row in table] or [empty]


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _cells_wide(text))


def read_file(name: str) -> str:
    from acme_tui.service.exports import read_text

    with click.open_file(name, "rb") as file:
        return read_text(file)  # type: ignore[arg-type]


def write_out(
    shell: Invocation, output: str | None, pieces: Iterable[str], *, is_json: bool = False
) -> None:
    """To a file, or to stdout as UTF-8 whatever the locale."""
    if output and output != "-":
        if shell.player is not None and not permissions.may(permissions.MACHINE, shell.player):
            raise Refusal("A player's export goes to stdout. Leave out -o.")
        from acme_tui.service.exports import write_text

        path = folders.output_path(output)
        write_text(path, pieces)
        shell.saved = True
        shell.answer({"path": str(path)}, [f"Wrote {path}"])
    elif shell.as_json and not is_json:
        shell.answer({"text": "".join(pieces)})
    else:
        shell.print("".join(pieces).encode())
