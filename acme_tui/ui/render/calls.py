"""Calls for a roll, as the referee and as a player see them."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Call
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.calls import owner, waiting
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.odds import percent
from acme_tui.rules.teams import roll_chance
from acme_tui.ui.render.text import fit, keyed, line, unwrapped

if TYPE_CHECKING:  # the first frame has no need of the operations
    from acme_tui.operations.rolls.answers import CallOdds


def _caller(state: State, call: Call) -> str:
    return owner(state, call) or short_name(state, call)


def short_name(state: State, call: Call) -> str:
    return state.short_names.get(call.persona or 0, call.name)


def call_row(state: State, call: Call, width: int) -> Text:
    start = line(fit(owner(state, call) or "-", 8), " ", fit(short_name(state, call), 8), " ")
    marks = line(
        ("private " if call.private else "", "secret"), ("asks " if call.asked else "", "warn")
    )
    return line(start, marks, fit(call.task, width - start.cell_len - marks.cell_len))


def table_line(
    state: State, connected: Sequence[str], keys: Mapping[str, str], *, hosting: bool
) -> list[Text]:
    """Who is awaited, connected or asking. `keys` has those for the calls, agree and refuse."""
    calls, parts = waiting(state), []
    if calls:
        names = dict.fromkeys(_caller(state, call) for call in calls)
        parts.append(line((f"waiting for {', '.join(names)}", "warn")))
    if connected:
        parts.append(line((f"connected: {', '.join(connected)}", "faint")))
    elif hosting:
        parts.append(line(("hosting; nobody is connected", "faint")))
    found = [line((f"{keys['calls']} ", "key"), Text(" · ").join(parts))] if parts else []
    for call in [each for each in calls if each.asked][:1]:
        replies = keyed([(keys["agree"], "agree"), (keys["refuse"], "refuse")])
        found.append(line(replies, (f"  {_caller(state, call)} {request(call)}", "warn")))
    return [*unwrapped(found[:1]), *found[1:]]


def _terms(profile: str) -> list[str]:
    return re.split("[;,] ", profile.rpartition(": ")[2])


def asked_for(call: Call) -> str:
    """What the player asks for, as only the terms that would change."""
    called, asked = _terms(call.task), _terms(call.asked or "")
    return ", ".join([term for term in asked if term not in called] or asked)


def request(call: Call) -> str:
    return f"asks for {asked_for(call)}" + (f': "{call.reason}"' if call.reason else "")


def called_lines(state: State, call: Call, odds: "CallOdds") -> list[Text]:
    """The task, its arithmetic and its chance."""
    privately = " (private)" if call.private else ""
    against = f" against {call.against}" if call.against else ""
    title = call.task
    if odds.task:
        title = odds.task.planned.setup.profile.description or "A task"
    found = [line((f"▸ {short_name(state, call)}, roll{against}{privately}: {title}", "warn"))]
    found += arithmetic(state, call, odds)
    if call.asked:
        found.append(line((f"You asked for {asked_for(call)}", "faint")))
    elif call.reply:
        found.append(
            line((f"The referee {call.reply}.", "good" if call.reply == "agreed" else "bad"))
        )
    return found


def arithmetic(state: State, call: Call, odds: "CallOdds") -> list[Text]:
    """A call's DMs and chance. Free dice have none, and a contest's would need the other sheet."""
    if odds.task:
        setup = odds.task.planned.setup
        terms, chance = " · ".join(wording.setup_terms(setup)), percent(setup.chance)
        if call.against:
            terms, chance = f"{terms} · the higher margin wins", ""
    elif odds.project:
        terms, chance = _project_terms(odds.project, state.personas[call.persona or 0])
    else:
        return []
    return [line(terms, (f" · chance {chance}" if chance else "", "key"))]


def _project_terms(progress: Progress, persona: Persona) -> tuple[str, str]:
    dd = progress.project.dd
    if progress.veiled:
        return f"d100 against DD {dd}", ""
    bonus = progress.bonuses[progress.personas.index(persona)]
    own = roll_chance(dd, [bonus], progress.prospect.critical_from)
    return (
        f"d100 {bonus:+} against DD {dd}",
        f"{percent(own)}, the team's {percent(progress.chance)}",
    )
