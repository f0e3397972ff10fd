"""A project's terms as typed: its DD, its labs, and what it comes after."""

import re
from collections.abc import Sequence

from msgspec import Struct

from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State, find, named
from acme_tui.operations.base import read_optional
from acme_tui.operations.gifts import TypedGifts
from acme_tui.operations.lab_steps import names_with_no_bonus, new_lab_warnings, with_bonuses
from acme_tui.operations.typed_lists import TypedList, items_among
from acme_tui.parsing import sheets
from acme_tui.parsing.targets import difficulty
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.words import fold


def read_difficulty(text: str) -> int | str:
    target = read_optional("dd", text, difficulty)
    if target is None:
        raise Refusal("Give a DD: a number, or a name such as Hard.", field="dd")
    return target


class _Named(Struct):
    name: str


def lab_names(state: State) -> list[str]:
    """The labs that are kept, and those that an unfinished project will give."""
    promised = [
        lab.name
        for project in state.projects.values()
        if project.stage != "succeeded"
        for lab in project.gifts.labs
    ]
    names = [*(lab.name for lab in state.labs.values()), *promised]
    return list({fold(name): name for name in reversed(names)}.values())[::-1]


def read_labs(state: State, text: str, had: Sequence[str] = ()) -> tuple[Bonus, tuple[str, ...]]:
    """The project's own lab, and the names of the kept ones that it uses."""
    known = [_Named(name) for name in dict.fromkeys([*lab_names(state), *had])]
    own, kept = [], []
    with blame_field("lab"):
        for piece in items_among([each.name for each in known], text):
            part_of_one = any(fold(piece) in fold(each.name) for each in known)
            if named(known, piece) or (part_of_one and not re.search(r"\d", piece)):
                kept.append(find(known, piece, "lab").name)
            else:
                own.append(piece)
        typed = with_bonuses(", ".join(own), (each.name for each in known))
        return sheets.read_lab(typed), tuple(dict.fromkeys(kept))


def lab_warnings(project: Project, lab: str | None, gifts: TypedGifts) -> list[str]:
    """Say which labs, of those typed for a project, were taken to be new and +0."""
    own = [name for name in names_with_no_bonus(lab or "") if name in project.lab.name]
    return new_lab_warnings(own + gifts.labs_with_no_bonus)


def show_labs(project: Project) -> str:
    if project.lab == Bonus(0):
        return ", ".join(project.labs)
    return ", ".join([*project.labs, str(project.lab)])


def read_after(state: State, typed: TypedList) -> tuple[int, ...]:
    names = [project.name for project in state.projects.values()]
    with blame_field("after"):
        ids = [state.project(name).id for name in items_among(names, typed) if name.strip()]
    return tuple(dict.fromkeys(ids))
