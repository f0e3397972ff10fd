"""The referee's app with its commands. They are imported after the first frame, not before it."""

from pathlib import Path

from acme_tui.rules.refusal import Refusal
from acme_tui.service import permissions
from acme_tui.ui.commands import Command
from acme_tui.ui.referee import Referee


class RefereeApp(Referee):
    def on_ready(self) -> None:
        self.set_timer(0.1, self._import_handlers)

    def _import_handlers(self) -> None:
        import acme_tui.ui.handlers.table  # noqa: F401

    def run_command(self, command: Command) -> None:
        from acme_tui.ui.handlers.table import HANDLERS

        try:
            if command.game != "both" and not self.view.state.house.plays(command.game):
                raise Refusal("That belongs to the other game. The house rules can turn it on.")
            if not permissions.may(command.does, player=None):
                self.need_unmasked()
            if command.screen:
                self.go_to(command.screen)
            HANDLERS[command](self)
        except Refusal as refusal:
            self.refused(refusal)

    def import_pasted(self, text: str) -> None:
        from acme_tui.ui.handlers import imports, prep

        try:
            self.need_unmasked()
            (prep if self.frame.kind == "prep" else imports).import_pasted(self, text)
        except Refusal as refusal:
            self.refused(refusal)

    def offer_repair(self, folder: Path, fault: str) -> None:
        from acme_tui.ui.handlers.campaigns import offer_repair

        offer_repair(self, folder, fault)
