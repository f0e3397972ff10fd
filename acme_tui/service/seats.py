"""Letting players in: invitations, and the line that confines a key under OpenSSH."""

import shlex
import subprocess
import sys
from pathlib import Path

from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.calls import is_player, players_of
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare
from acme_tui.store.seats import CODE_SECONDS, Seats

__all__ = ["CODE_SECONDS", "Seats", "acme_command", "confined_line", "player_name"]


def player_name(state: State, typed: str) -> str:
    """As the sheets spell it, if it is on one."""
    name = required(typed, "The player's name", limits.NAME, "name")
    return next((each for each in players_of(state) if is_player(each, name)), name)


def without_persona(name: str) -> str:
    return f"No persona has {name} as its player yet, so they can only look on."


def acme_command(folder: Path, *more: str) -> list[str]:
    """-P keeps the current folder out of the places that Python imports from."""
    return [sys.executable, "-P", "-m", "acme_tui", "-c", str(folder.absolute()), *more]


def confined_line(folder: Path, player: str, key_file: bytes) -> str:
    import asyncssh

    try:
        if b"PRIVATE KEY" in key_file:
            raise Refusal("That is a private key. Ask for the file that ends in .pub.", field="key")
        key = asyncssh.import_public_key(key_file.strip())
    except ValueError:
        raise Refusal(
            "That is not an SSH public key, such as id_ed25519.pub.", field="key"
        ) from None
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    command = join(acme_command(folder, "--as", player)).replace('"', '\\"')
    kind, body = key.export_public_key().decode().split()[:2]
    return f'restrict,pty,command="{command}" {kind} {body} {bare(player)}'
