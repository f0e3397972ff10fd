"""Pages to read.

Each is worked out in a thread when it is turned to, since some go through all of history.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from textual.widget import Widget

from acme_tui.ui.background import Latest
from acme_tui.ui.dialogs.dialog import Dialog, Key
from acme_tui.ui.render.text import Drawing, Lines, line
from acme_tui.ui.widgets.bars import Bar, Hint, Piece
from acme_tui.ui.widgets.pane import Pane

Page = Callable[[], Drawing | Lines]


class Reader(Dialog):
    def __init__(
        self, title: str, pages: Page | Mapping[str, Page], keys: Sequence[Key] = ()
    ) -> None:
        super().__init__(title, keys, classes="" if callable(pages) else "tall")
        self._pages = list(({"": pages} if callable(pages) else pages).items())
        self._latest = Latest(self, self.refused, self.say)
        self.place = 0
        self.page = Pane(id="page", steady=True)
        self.page.frame = self.box
        self.tabs = Bar(self._tab_pieces, id="pages")

    def _tab_pieces(self, width: int) -> list[Piece]:
        roomy = sum(len(name) + 2 for name, _ in self._pages) <= width
        return [
            (
                line(
                    (
                        f" {name if roomy or place == self.place else place + 1} ",
                        "tab" if place == self.place else "",
                    )
                ),
                str(place + 1),
            )
            for place, (name, _) in enumerate(self._pages)
        ]

    def body(self) -> Iterable[Widget]:
        return [self.tabs, self.page] if len(self._pages) > 1 else [self.page]

    def hints(self) -> list[Hint]:
        turn = [("right", "next page")] if len(self._pages) > 1 else []
        return [*super().hints(), *turn]

    def on_mount(self) -> None:
        self.set_focus(self.page)
        self.page.show([line(("Reading…", "faint"))])
        self.turn_to(0)

    def turn_to(self, place: int) -> None:
        self.place = place % len(self._pages)
        self.tabs.refresh()
        self._latest.run(self._pages[self.place][1], self.page.show)

    def take_key(self, key: str) -> bool:
        if super().take_key(key):
            return True
        if key in ("enter", "q"):
            self.leave()
        elif key in ("right", "tab", "left", "shift+tab"):
            self.turn_to(self.place + (1 if key in ("right", "tab") else -1))
        elif key.isdecimal() and 1 <= int(key) <= len(self._pages):
            self.turn_to(int(key) - 1)
        return True


def fixed_page(content: Drawing | Lines) -> Page:
    return lambda: content
