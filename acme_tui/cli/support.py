"""What every command shares: its campaign, `--json`, and printing."""

import json
from collections.abc import Callable, Iterable
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec import Struct

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.history import History
from acme_tui.campaign.state import State
from acme_tui.parsing.text import printable
from acme_tui.rules.refusal import Refusal
from acme_tui.store import paths
from acme_tui.store.save import Save

T = TypeVar("T")

# For commands whose arguments may start with a dash: -50 EXPS, or a note.
DASHED = {"ignore_unknown_options": True}
secret_option = click.option("--secret", is_flag=True, help="Hide it from the players.")


class Invocation(Struct, dict=True):
    campaign: str | None
    ascii_only: bool = False
    as_json: bool = False
    logged: list[str] = []
    warnings: list[str] = []

    @cached_property
    def folder(self) -> Path:
        if found := paths.find(self.campaign):
            return found
        raise Refusal(
            "No campaign is chosen. Name one with `acme -c NAME`, or make one with `acme new NAME`."
        )

    @cached_property
    def save(self) -> Save:
        return Save(self.folder)

    @property
    def state(self) -> State:
        return self.save.state

    def history(self) -> History:
        return History(self.save.snapshot)

    def commit(self, action: Callable[[Draft], T]) -> T:
        done = self.save.commit(action)
        self.logged, self.warnings = (
            [entry.text for entry in done.entries] or ["Nothing changed."],
            done.warnings,
        )
        return done.value

    def answer(self, value: object, lines: Iterable[str] | None = None) -> None:
        """One JSON value, or lines for people: by default, what was just logged."""
        if self.as_json:
            if self.warnings and isinstance(value, dict):
                value = {"warnings": self.warnings, **value}
            click.echo(json.dumps(value))
        else:
            click.echo(
                printable("\n".join([*(self.logged if lines is None else lines), *self.warnings]))
            )


def answering(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--json`, and its `Invocation` as first argument."""

    @click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
    @click.pass_obj
    @wraps(function)
    def command(call: Invocation, /, as_json: bool, **options: Any) -> None:
        call.as_json = as_json
        function(call, **options)

    return command


def options(*each: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Several options as one decorator."""

    def decorate(function: Any) -> Any:
        for option in reversed(each):
            function = option(function)
        return function

    return decorate


def columns(rows: Iterable[Iterable[object]], empty: str = "") -> list[str]:
    table = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table] or [empty]


def read_file(name: str) -> str:
    from acme_tui.exchange.text_files import read_text

    with click.open_file(name, "rb") as file:
        return read_text(file)  # type: ignore[arg-type]


def write_out(
    call: Invocation, output: str | None, pieces: Iterable[str], *, is_json: bool = False
) -> None:
    """To a file, or to stdout as UTF-8 whatever the locale."""
    if output and output != "-":
        from acme_tui.store.files import write_whole

        path = paths.output_path(output)
        write_whole(path, "".join(pieces).encode())
        call.answer({"path": str(path)}, [f"Wrote {path}"])
    elif call.as_json and not is_json:
        call.answer({"text": "".join(pieces)})
    else:
        click.echo("".join(pieces).encode(), nl=False)
