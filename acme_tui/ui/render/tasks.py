"""A task before the dice."""

from collections.abc import Sequence

from rich.text import Text

from acme_tui.campaign.actions.tasks import Roller
from acme_tui.campaign.persona import Persona
from acme_tui.campaign.wording import setup_terms
from acme_tui.rules.odds import percent
from acme_tui.rules.tasks import Setup
from acme_tui.ui.render.text import bar, fit, fit_name, line, lines, widest

Ranking = Sequence[tuple[Persona, Setup]]


def setup_lines(
    who: Roller, setup: Setup, remarks: Sequence[str], ranked: Ranking, width: int, typed: int
) -> list[Text]:
    name = who.name if isinstance(who, Persona) else f"{who} (no sheet)"
    chance = line(
        (f"Chance {percent(setup.chance)} ", "key"), bar(float(setup.chance), 10), f" {name}"
    )
    aside = ("", "")
    if (
        not setup.profile.percentile and 0 < typed < setup.profile.dice
    ):  # perhaps meant as the total
        aside = (f"{typed} of {setup.profile.dice} dice typed; the rest rolled", "warn")
    elif ranked and ranked[0][1].chance > setup.chance:
        aside = (f"best placed: {ranked[0][0].name} {percent(ranked[0][1].chance)}", "faint")
    if aside[0]:
        chance += line(("  " + aside[0].rjust(width - chance.cell_len - 2), aside[1]))
    notes = [
        *remarks,
        *(
            ["Dice: the player's first, then yours"]
            if "uncertain" in setup.profile.qualifiers
            else []
        ),
    ]
    found = [line(" · ".join(setup_terms(setup))), chance]
    if setup.warnings or notes:
        found.append(
            line(
                (". ".join(setup.warnings), "bad"),
                ". " * bool(setup.warnings and notes),
                (". ".join(notes), "faint"),
            )
        )
    return found


def ranking_lines(ranked: Ranking, width: int) -> list[Text]:
    name = widest((persona.name for persona, _ in ranked), 4, width // 4)
    found = []
    for persona, setup in ranked[:12]:
        start = line(
            fit_name(persona.name, name),
            (f"{percent(setup.chance):>5} ", "key"),
            bar(float(setup.chance), 8),
            " ",
        )
        found.append(
            start + line((fit(" · ".join(setup_terms(setup)), width - start.cell_len), "faint"))
        )
    more = [f"and {len(ranked) - len(found)} more"] * (len(ranked) > len(found))
    return found + lines(more, "faint") if found else lines(["The party is empty."], "faint")
