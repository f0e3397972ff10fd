"""Naming the players whom something is sent to, and keeping it until each has read it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.records import Message
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.inbox import is_reader, unread
from acme_tui.campaign.today.players import is_player, player_of, players_of
from acme_tui.operations.typed_lists import EVERYONE, items_among
from acme_tui.parsing.numbers import whole
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.words import fold

_NUMBERS = range(1_000, 1_000_000)


def chance_number(draft: Draft) -> int:
    """An unused number for a call or the inbox.

    One in sequence would count other players' private ones.
    """
    state = draft.state
    taken = {each.number for each in state.calls.values()}
    taken |= {each.number for each in state.messages.values()}
    taken |= {each.number for each in state.proposals.values()}
    while (number := draft.rng.choice(_NUMBERS)) in taken:
        pass
    return number


def read_number(typed: int | str) -> int:
    return whole(str(typed).lstrip("#"), "The number", 0, 999_999_999)


def read_players(state: State, typed: Sequence[str], also: Iterable[str] = ()) -> tuple[str, ...]:
    """The players named, by their own names or their personas', or as `everyone`.

    Those in `also` need no sheet.
    """
    known = [*players_of(state), *also]
    names = [name for text in typed for name in items_among(known, text)]
    found = [player for name in names for player in _players_called(state, known, name)]
    return tuple({fold(player): player for player in found}.values())


def _players_called(state: State, known: list[str], name: str) -> list[str]:
    if exact := [player for player in known if is_player(player, name)]:
        return exact[:1]
    if name.lower() in EVERYONE and known:
        return players_of(state)
    matches = _players_matching(state, known, fold(name))
    if len(set(map(fold, matches))) == 1 and matches[0]:
        return matches[:1]
    choice = f"Choose from {', '.join(known)}." if known else "Put a player on a sheet first."
    raise Refusal(f"No one player is called {quoted(name)}. {choice}", field="to", part=name)


def _players_matching(state: State, known: list[str], part: str) -> list[str]:
    """Those with that in their name or their persona's. A persona with no player gives a blank."""
    personas = [persona for persona in state.party if part in fold(persona.name)]
    by_own_name = [player for player in known if part in fold(player)]
    return by_own_name + [player_of(state, persona.id) or "" for persona in personas]


def put_message(
    draft: Draft,
    text: str,
    readers: Sequence[str | None],
    *,
    private: bool = True,
    page: int | None = None,
    answers: str = "",
) -> None:
    """Put the entry that is logged next in each reader's inbox."""
    number, sender = chance_number(draft), draft.actor.player
    message = Message(draft.next_id, number, text, draft.state.now, sender, tuple(readers))
    draft.put(replace(message, private=private, page=page, answers=answers))


def unread_message(draft: Draft, typed: int | str) -> Message:
    number = read_number(typed)
    for message in unread(draft.known, draft.actor.player):
        if message.number == number:
            return message
    raise Refusal(f"Message {number} is not in your inbox. It may have been read already.")


def mark_read(draft: Draft, message: Message, reader: str | None) -> None:
    message = draft.current(message)
    if others := tuple(name for name in message.unread_by if not is_reader(name, reader)):
        draft.put(replace(message, unread_by=others))
    else:
        draft.remove(message)


def take_back_message(draft: Draft, entry_id: int) -> None:
    if message := draft.state.messages.get(entry_id):
        draft.remove(message)
