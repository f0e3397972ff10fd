"""What a screen may ask of the app. It gets one view, and no way to the campaign behind it."""

from collections.abc import Callable
from typing import Any, Protocol

from acme_tui.campaign.history import Filter
from acme_tui.rules.refusal import Refusal
from acme_tui.service.view import View
from acme_tui.ui.commands import Command
from acme_tui.ui.keymap import Keymap
from acme_tui.ui.render.text import Lines


class Owner(Protocol):
    just_closed: bool
    keymap: Keymap
    log_filter: Filter
    place: dict[str, Any]
    scratch: bool

    @property
    def view(self) -> View: ...
    @property
    def status(self) -> Lines: ...
    def view_in_full(self) -> Callable[[], View]: ...
    def keep_place(self, **changes: object) -> None: ...
    def run_command(self, command: Command) -> None: ...
    def import_pasted(self, text: str) -> None: ...
    def key_pressed(self) -> None: ...
    def say(self, text: str = "", role: str = "") -> None: ...
    def refused(self, refusal: Refusal) -> None: ...
