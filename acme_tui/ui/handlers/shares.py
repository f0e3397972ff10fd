"""A form with one amount of EXPS for each persona."""

from collections.abc import Callable, Sequence
from functools import partial

from acme_tui.campaign.saved.entries import Share
from acme_tui.parsing.numbers import whole
from acme_tui.rules import limits
from acme_tui.rules.refusal import blame_field
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import fit


def ask_shares(
    app: Referee, shares: Sequence[Share], keep: Callable[[tuple[str, ...]], None]
) -> None:
    """`keep` gets them as an operation takes them."""

    def submit(values: Values) -> Then:
        for name, text in values.items():
            with blame_field(name):
                whole(text, "A share", 0, limits.EXPS)
        typed = zip(shares, values.values(), strict=True)
        return partial(keep, tuple(f"{share.who}={text}" for share, text in typed))

    rows = [
        Field(f"share{place}", fit(share.who, 24).rstrip(), str(max(share.exps, 0)))
        for place, share in enumerate(shares, 1)
    ]
    app.open(Form("Shares of EXPS", rows, submit, verb="use"))
