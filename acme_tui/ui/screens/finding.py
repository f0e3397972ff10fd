"""A screen whose list is narrowed as you type."""

from typing import TYPE_CHECKING

from acme_tui.rules.refusal import Refusal
from acme_tui.ui.screens.frame import CampaignScreen
from acme_tui.ui.screens.owner import Owner
from acme_tui.ui.widgets.bars import Hint

if TYPE_CHECKING:
    from acme_tui.ui.widgets.fields import TextField


class FindingScreen(CampaignScreen):
    find_hint = ""

    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self.words = ""
        self._field: TextField | None = None  # made on first use, to keep it out of the first frame

    def words_changed(self) -> None:
        self.redraw()

    def show_all(self) -> None:
        self.words = ""
        self.redraw()

    def accept_words(self) -> None:
        """Called at Enter, just before the list takes the keys again."""

    async def start_finding(self) -> None:
        from acme_tui.ui.widgets.fields import TextField

        if self._field is None:
            self._field = TextField(self.words, self.find_hint, id="search")
            await self.mount(self._field, after=self.top_bar)
        self._field.set_text(self.words)
        self._field.display = True
        self.set_focus(self._field)
        self._field.select_all()
        self.hint_bar.refresh()

    @property
    def finding(self) -> bool:
        return self._field is not None and self.focused is self._field

    @property
    def nesting(self) -> int:
        return int(self.finding)

    def on_input_changed(self) -> None:
        if self._field and self.finding and self._field.value != self.words:
            self.words = self._field.value
            self.words_changed()

    def hints(self) -> list[Hint]:
        if self.finding:
            return [("enter", "keep these"), ("down", "move"), ("escape", "clear")]
        return [("escape", "show all"), *super().hints()] if self.words else super().hints()

    def take_paste(self, text: str) -> None:
        try:
            super().take_paste(text)
        except Refusal as refusal:
            self.owner.refused(refusal)

    def take_key(self, key: str) -> bool:
        if not self.finding and key != "escape":
            return super().take_key(key)
        if self._field and key not in ("enter", "tab", "escape", "ctrl+c"):
            return self._type(self._field, key)
        self.on_input_changed()
        if key in ("escape", "ctrl+c"):
            self.show_all()
        else:
            self.accept_words()
        self.set_focus(self.rows)
        if self._field:
            self._field.display = False
        self.hint_bar.refresh()
        return True

    def _type(self, field: "TextField", key: str) -> bool:
        if key in ("up", "down", "pageup", "pagedown"):
            self.on_input_changed()
            return self.rows.take_key(key)
        taken = field.take_key(key)
        # The letter and its matches share a frame, and a burst is searched once.
        if not self.app.message_queue_size:
            self.on_input_changed()
        return taken
