"""A persona's sheet at each roll, as gifts come in."""

from collections.abc import Callable, Sequence

import msgspec
import numpy as np

from acme_tui.campaign.future.promises import Promise
from acme_tui.campaign.future.trials.dice import Array
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import gifted

Given = Sequence[tuple[Promise, Array | bool]]  # each with the rolls that it has come by


def from_sheet(
    state: State, persona: Persona, given: Given, read: Callable[[Persona], float]
) -> Array | float:
    """What `read` gives at each roll. Only the sheets that some trial meets are made."""
    sheets, which = [persona], np.array(0)
    for promise, has_come in given:
        if promise.persona != persona.id or promise.bonus:
            continue
        cases = which * 2 + has_come
        found: dict[bytes, tuple[int, Persona]] = {}
        places = np.zeros(len(sheets) * 2, int)
        for case in np.flatnonzero(np.bincount(cases.ravel())):
            sheet = sheets[case // 2]
            if case % 2:
                sheet = gifted(state, sheet, promise.sheet, leads=False)[0]
            key = msgspec.json.encode(sheet, order="sorted")
            places[case] = found.setdefault(key, (len(found), sheet))[0]
        sheets, which = [sheet for _, sheet in found.values()], np.asarray(places[cases])
    values = [read(sheet) for sheet in sheets]
    return values[0] if len(set(values)) == 1 else np.array(values)[which]
