"""The flags that promise a gift."""

from typing import Any

import click

from acme_tui.cli.support import given, options
from acme_tui.operations.gifts import TypedGifts

gift_options = options(
    click.option("--gives-toy", multiple=True, metavar='"scanner +10"', help="To the leader."),
    click.option("--gives-lab", multiple=True, metavar='"garage +10"'),
    click.option(
        "--gives-skill",
        multiple=True,
        metavar="NAME",
        help="+1 to a skill, expertise or characteristic, for everyone on it.",
    ),
    click.option("--gives-stock", multiple=True, metavar='"credits +500"'),
    click.option("--heals/--no-heals", default=None, help="Heal everyone on it."),
)


def with_gifts(flags: dict[str, Any]) -> dict[str, Any]:
    """The flags that were given, with those for gifts gathered into one."""
    terms = given(flags)
    kinds = [name for name in terms if name.startswith("gives_")]
    typed = {name.removeprefix("gives_"): ", ".join(terms.pop(name)) for name in kinds}
    gifts = TypedGifts(**typed, heals=terms.pop("heals", None))
    return terms | {"gifts": gifts}
