"""The calls for a roll that are open."""

from collections import defaultdict
from collections.abc import Iterable

from acme_tui.campaign.saved.records import Call, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import is_due
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import fold


def waiting(state: State, player: str | None = None) -> list[Call]:
    """Those not yet answered, oldest first. An answer for a project is kept until its roll."""
    calls = [call for call in state.calls.values() if not call.dice]
    return [call for call in calls if player is None or is_player(owner(state, call), player)]


def for_project(state: State, project: Project) -> dict[int, Call]:
    """By persona id."""
    return {call.persona: call for call in state.calls.values() if call.project == project.id}


def is_player(name: str | None, player: str | None) -> bool:
    return bool(name and player and fold(name) == fold(player))


def players_of(state: State) -> list[str]:
    names = [persona.player for persona in state.party if persona.player]
    return list({fold(name): name for name in reversed(names)}.values())[::-1]


def spelt_two_ways(state: State, also: Iterable[str] = ()) -> list[list[str]]:
    """Each set of names, such as José and Jose, that may be two people but would be one player."""
    spellings: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name in [*(persona.player for persona in state.party if persona.player), *also]:
        spellings[fold(name)].setdefault(name.casefold().replace("’", "'"), name)
    return [list(names.values()) for names in spellings.values() if len(names) > 1]


def spelling_advice(names: list[str]) -> str:
    return (
        f"{' and '.join(names)} differ only by accents, so acme cannot tell them apart. If they "
        "are one player, spell them alike on the sheets. If not, add an initial to one."
    )


def need_one_spelling(state: State, player: str, also: Iterable[str] = ()) -> None:
    for names in spelt_two_ways(state, also):
        if is_player(names[0], player):
            raise Refusal(spelling_advice(names), field="name")


def is_stale(state: State, call: Call) -> bool:
    """Whether what it was for can no longer be rolled."""
    if call.project:
        progress = Progress(state, state.projects[call.project])
        seated = state.personas[call.persona] in progress.personas
        return progress.status != "due" or not seated or progress.project.secret
    if call.activity and not is_due(state, state.activities[call.activity]):
        return True
    return state.personas[call.persona].retired or state.personas[call.persona].npc


def owner(state: State, call: Call) -> str | None:
    return state.personas[call.persona].player
