"""The fields that say what a success gives."""

from collections.abc import Sequence

from msgspec.structs import replace

from acme_tui.campaign.saved.records import Gifts
from acme_tui.campaign.saved.state import State
from acme_tui.operations.gifts import TypedGifts
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.skills import CLASSIC
from acme_tui.ui.dialogs.field import Field, FormRows, Values
from acme_tui.ui.handlers.common import is_on, stock_label, toggle
from acme_tui.ui.widgets.fields import Completer, list_of


def subject_completer(state: State) -> Completer:
    classic = (*CLASSIC, *NAMES) if state.house.plays("traveller") else ()
    return list_of([*state.specialities, *state.skills, *classic])


def gift_rows(state: State, gifts: Gifts, *, of_project: bool) -> FormRows:
    def listed(kind: str, label: str, items: Sequence[object], hint: str) -> Field:
        return Field(f"gives_{kind}", label, ", ".join(map(str, items)), hint, separator=", ")

    example = "e.g. Pilot, or Str" if state.house.plays("traveller") else "e.g. Repair"
    skill = listed("skill", "Gives +1", gifts.skills, example)
    stock = listed("stock", stock_label(state), gifts.stocks, "e.g. credits +500")
    rows: list[Field | list[Field]] = [
        [
            replace(skill, complete=subject_completer(state)),
            replace(stock, complete=list_of([each.name for each in state.party_stocks])),
        ]
    ]
    if of_project or state.projects_in_play or gifts.toys or gifts.labs:
        toy = listed("toy", "Toy", gifts.toys, "e.g. scanner +10")
        rows.append([toy, listed("lab", "Lab", gifts.labs, "e.g. garage +10")])
    if state.house.plays("traveller"):
        rows.append(toggle("heals", "Heals", gifts.heals))
    return rows


def typed_gifts(values: Values) -> TypedGifts:
    """The gifts in those of the fields that the form has."""
    return TypedGifts(
        toy=values.get("gives_toy"),
        lab=values.get("gives_lab"),
        skill=values.get("gives_skill"),
        stock=values.get("gives_stock"),
        heals=is_on(values, "heals") if "heals" in values else None,
    )
