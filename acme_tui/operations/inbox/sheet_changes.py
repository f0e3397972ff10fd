"""A proposed change to a sheet, kept so that it undoes nothing that happens while it waits."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from acme_tui.campaign.saved.persona import Persona, read_fields
from acme_tui.operations.roster.personas import TypedSheet, read_sheet
from acme_tui.parsing.sheets import show_field
from acme_tui.rules.refusal import Refusal

Shown = dict[str, str]  # fields as they would be typed


def with_what_it_replaces(persona: Persona, sheet: TypedSheet) -> dict[str, Shown]:
    """The fields that differ: the `sheet` that is wanted, and what it `was`."""
    wanted = {
        name: value for name, value in read_sheet(sheet).items() if value != getattr(persona, name)
    }
    return {
        "sheet": {name: show_field(value) for name, value in wanted.items()},
        "was": {name: show_field(getattr(persona, name)) for name in wanted},
    }


def on_sheet_as_it_stands(
    persona: Persona, was: Mapping[str, str], sheet: Mapping[str, str]
) -> Shown:
    old, merged = read_fields(was), {}
    for name, wanted in read_fields(sheet).items():
        today = getattr(persona, name)
        if changed := _changed_meanwhile(name, old[name], wanted, today):
            raise Refusal(f"{persona.name}'s {changed} has changed since it was proposed.")
        merged[name] = show_field(_merged(name, old[name], wanted, today))
    return merged


def _changed_meanwhile(name: str, old: Any, wanted: Any, today: Any) -> str:
    """The field or skill, if any, whose newer value the proposal would write over."""
    if isinstance(today, tuple) or name == "exps":
        return ""
    if isinstance(today, dict):
        clashes = (
            _changed_meanwhile(key, old.get(key), wanted.get(key), today.get(key))
            for key in old | wanted
        )
        return next(filter(None, clashes), "")
    return name if old != wanted and today not in (old, wanted) else ""


def _merged(name: str, old: Any, wanted: Any, today: Any) -> object:
    """A proposed change, made to today's value.

    A list keeps what it has gained since, and so do EXPS.
    """
    if today == old:
        return wanted
    if isinstance(today, dict):
        return _merged_levels(old, wanted, today)
    if isinstance(today, tuple):
        gone, new = Counter(old) - Counter(wanted), Counter(wanted) - Counter(old)
        return tuple((Counter(today) - gone + new).elements())
    return max(today + wanted - old, 0) if name == "exps" else wanted


def _merged_levels(
    old: dict[str, int], wanted: dict[str, int], today: dict[str, int]
) -> dict[str, int]:
    kept = {name: level for name, level in today.items() if name in wanted or name not in old}
    return kept | {name: level for name, level in wanted.items() if old.get(name) != level}
