"""An export for each player, with what only they may know."""

from collections.abc import Callable, Iterable
from pathlib import Path

from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import need_one_spelling, players_of
from acme_tui.rules.refusal import Refusal
from acme_tui.service.campaign import Campaign
from acme_tui.service.exports import write_text
from acme_tui.service.view import View
from acme_tui.store.paths import output_paths


def own_copy_paths(state: State, name: str | Path) -> dict[str, Path]:
    """Where each player's own copy goes, by their name."""
    players = players_of(state)
    if not players:
        raise Refusal("No sheet names its player. Fill in Player on the roster first.", field="for")
    for player in players:
        need_one_spelling(state, player)
    return output_paths(name, players)


def write_own_copies(
    folder: Path, paths: dict[str, Path], text_of: Callable[[View], Iterable[str]]
) -> list[Path]:
    """Each is made as that player's own command would make it. Any thread may do this."""
    for player, path in paths.items():
        write_text(path, text_of(Campaign(folder, player).view_for_command(for_players=True)))
    return list(paths.values())
