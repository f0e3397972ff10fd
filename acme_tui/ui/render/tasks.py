"""A task before the dice."""

from rich.text import Text

from acme_tui.campaign.past.wording import setup_terms
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.state import State
from acme_tui.operations.rolls.contests import ContestOdds
from acme_tui.operations.rolls.tasks import PartyOdds
from acme_tui.operations.tasks.task_steps import Ranking, TaskOdds
from acme_tui.rules.dice import called_total
from acme_tui.rules.odds import percent
from acme_tui.ui.render.text import bar, fit, fit_name, line, lines, widest

_MOST_RANKED = 12


def setup_lines(odds: TaskOdds, width: int) -> list[Text]:
    planned, setup = odds.planned, odds.planned.setup
    name = planned.name if isinstance(planned.who, Persona) else f"{planned.name} (no sheet)"
    chance = line((f"Chance {percent(setup.chance)} ", "key"), bar(odds.chance, 10), f" {name}")
    aside, role = _aside(odds)
    if aside:
        chance += line(("  " + aside.rjust(width - chance.cell_len - 2), role))
    notes = [each for each in planned.remarks if each not in planned.lost]
    if "uncertain" in setup.profile.qualifiers:
        notes.append("Dice: the player's first, then yours")
    remarks = lines(setup.warnings, "bad") + lines(planned.lost, "warn") + lines(notes, "faint")
    shown = [line(" · ".join(setup_terms(setup))), chance]
    return [*shown, Text(". ").join(remarks)] if remarks else shown


def _aside(odds: TaskOdds) -> tuple[str, str]:
    setup, typed = odds.planned.setup, sum(map(bool, odds.planned.dice))
    apart = not (setup.profile.percentile or called_total(odds.planned.dice))
    if apart and 0 < typed < setup.profile.dice:  # perhaps meant as a total
        return f"{typed} of {setup.profile.dice} dice typed; =7 is a total", "warn"
    for best, their_setup in odds.ranking[:1]:
        if their_setup.chance > setup.chance:
            return f"best placed: {best.name} {percent(their_setup.chance)}", "faint"
    return "", ""


def ranking_lines(ranking: Ranking, width: int) -> list[Text]:
    name = widest((persona.name for persona, _ in ranking), 4, width // 4)
    rows = []
    for persona, setup in ranking[:_MOST_RANKED]:
        chance = (f"{percent(setup.chance):>5} ", "key")
        start = line(fit_name(persona.name, name), chance, bar(float(setup.chance), 8), " ")
        rows.append(
            start + line((fit(" · ".join(setup_terms(setup)), width - start.cell_len), "faint"))
        )
    if len(ranking) > len(rows):
        rows += lines([f"and {len(ranking) - len(rows)} more"], "faint")
    return rows or lines(["The party is empty."], "faint")


def party_lines(state: State, odds: PartyOdds, width: int) -> list[Text]:
    shown = ranking_lines(odds.ranking, width) + lines(odds.warnings, "warn")
    if odds.group:
        order = " / ".join(state.short_names[persona.id] for persona in odds.group)
        shown += lines([f"Dice order: {order}"], "faint")
    return shown


def contest_lines(odds: ContestOdds) -> list[Text]:
    (first, second), chances = odds.sides, odds.chances
    summary = (
        f"{first.name} wins {percent(chances.win)} · tie {percent(chances.tie)} · "
        f"{second.name} wins {percent(chances.lose)}"
    )
    sides = [
        line((f"{side.name}  ", "bold"), " · ".join(setup_terms(side.setup))) for side in odds.sides
    ]
    return [*sides, line((summary, "key"))]
