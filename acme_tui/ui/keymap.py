"""Which key means which command, with the referee's own changes."""

from collections.abc import Sequence

from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.ui import commands
from acme_tui.ui.commands import COMMANDS, Command

_ALSO = {"f1": commands.HELP, "ctrl+p": commands.PALETTE}
_NAMED = ("enter", "delete", "insert", *(f"f{number}" for number in range(2, 13)))
_RESERVED_CONTROLS = "bchijlmpq"


class Keymap:
    def __init__(self, saved: object, offered: Sequence[Command] = COMMANDS) -> None:
        self._offered = offered
        self._ids = {command.id for command in offered}
        pairs = saved.items() if isinstance(saved, dict) else ()
        self.changed: dict[str, str] = {
            name: key for name, key in pairs if name in self._ids and isinstance(key, str)
        }

    def key(self, command: Command) -> str:
        """The command's key, or blank if it has none or this app does not offer it."""
        return self.changed.get(command.id, command.key) if command.id in self._ids else ""

    def on(self, screen: str) -> list[Command]:
        return [command for command in self._offered if command.screen in (screen, "")]

    def command(self, key: str, screen: str) -> Command | None:
        """A key that the referee chose wins over one that a later release gave a meaning."""
        matches = [each for each in self.on(screen) if self.key(each) == key]
        also = _ALSO.get(key)
        return max(
            matches,
            key=lambda each: each.id in self.changed,
            default=also if also in self._offered else None,
        )

    def rebind(self, command: Command, typed: str) -> None:
        """Give the command that key or, with a blank, its default."""
        key = _read_key(typed) or command.key
        for other in _rivals_of(command):
            if key and self.key(other) == key:
                raise Refusal(f"That key already means: {other.title}. Change that one first.")
        self.changed[command.id] = key


def _rivals_of(command: Command) -> list[Command]:
    """The other commands that work on any screen where this one does."""
    screens = {each.screen for each in COMMANDS if each.id == command.id}
    others = [other for other in COMMANDS if other.id != command.id]
    if "" in screens:
        return others
    return [other for other in others if other.screen in ("", *screens)]


def _read_key(typed: str) -> str:
    if len(typed.strip()) <= 1:
        return typed.strip()
    key = typed.strip().lower().replace("^", "ctrl+")
    if key == "space":
        return " "
    control = key[:-1] == "ctrl+" and key[-1].isalpha() and key[-1] not in _RESERVED_CONTROLS
    if not (control or key in _NAMED):
        raise Refusal(
            f"{quoted(typed)} cannot be bound. Use one character, F2 to F12, or a key "
            "such as ctrl+g."
        )
    return key
