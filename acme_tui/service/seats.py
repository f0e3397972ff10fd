"""Letting players in: invitations, and the line that confines a key under OpenSSH."""

import shlex
import subprocess
import sys
import time
import unicodedata
from pathlib import Path

from msgspec import Struct

from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import is_player, need_one_spelling, players_of
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.words import bare, fold
from acme_tui.store.seats import Seat, Seats

__all__ = ["Seat", "Seats"]

REVOKED = "The referee has ended your invitation."
SEATS_UNREADABLE = "The list of players cannot be read. Ask the referee to run `acme players`."


class Standing(Struct, frozen=True):
    name: str
    status: str


def player_name(state: State, typed: str) -> str:
    """The name as the sheets spell it, if it is on one."""
    name = required(typed, "The player's name", limits.NAME, "name")
    return next((each for each in players_of(state) if is_player(each, name)), name)


def invited_name(state: State, seats: Seats, typed: str) -> str:
    """As `player_name`, but never one that would share another player's seat."""
    name = player_name(state, typed)
    need_one_spelling(state, name)
    seat = seats.get(name)
    if seat and not seat.revoked and name not in players_of(state):
        need_one_spelling(state, name, also=[name, seat.name])
    return name


def revoke(state: State, seats: Seats, typed: str) -> str:
    name = player_name(state, typed)
    if name not in players_of(state) and not seats.get(name):
        raise Refusal(f"No player is called {quoted(name)}.", field="name")
    seats.revoke(name)
    return name


def login_name(player: str) -> str:
    """One that ssh and a shell take as it is. The host ignores case, accents and punctuation."""
    if player.isascii() and player.isalnum():
        return player
    words = filter(None, map(bare, player.split()))
    return unicodedata.normalize("NFC", "-".join(words))


def standings(state: State, seats: Seats) -> list[Standing]:
    """The standing of everyone who is on a sheet, has been invited, or is connected."""
    connected, known = {fold(name): name for name in seats.connected()}, seats.all()
    names = connected | {key: seat.name for key, seat in known.items()}
    names |= {fold(name): name for name in players_of(state)}
    return [
        Standing(name, "connected" if key in connected else _status(known.get(key)))
        for key, name in sorted(names.items())
    ]


def _status(seat: Seat | None) -> str:
    if seat is None:
        return "not invited"
    if seat.revoked:
        return "revoked"
    if seat.has_logged_in:
        return "away"
    if seat.openssh or seat.code_holds(time.time()):
        return "invited"
    return "code ran out"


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
