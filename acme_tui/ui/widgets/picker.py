"""A form's field for ticking personas from a list."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip

from acme_tui.campaign.saved.persona import Persona
from acme_tui.rules.names import without_rank
from acme_tui.rules.words import fold
from acme_tui.ui.render.text import fit, line
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.rows import Rows
from acme_tui.ui.widgets.spelling import Spelling

MARK_WIDTH = 6


class Picker(Rows[Persona]):
    """Space ticks, typing goes to a name, and `*` makes a leader.

    Its value is the ids that are ticked, the leader's first.
    """

    class Changed(Message):
        pass

    def __init__(
        self,
        personas: Sequence[Persona],
        ticked: Iterable[int],
        draw: Callable[[Persona, int], Text],
        *,
        header: Callable[[int], Text] | None = None,
        has_leader: bool = False,
        id: str,
    ) -> None:
        super().__init__(
            self._row,
            header=header and partial(self._headed, header),
            on_choose=partial(self.take_key, " "),
            id=id,
        )
        self.ticked, self._draw_rest, self._has_leader = list(ticked), draw, has_leader
        self._has_header = header is not None
        self.items, self.spelling = list(personas), Spelling()
        first = [at for at, each in enumerate(personas) if each.id in self.ticked[:1]]
        self.cursor = first[0] if first else 0

    @property
    def value(self) -> str:
        return ",".join(map(str, self.ticked))

    def set_text(self, text: str) -> None:
        self.tick(ids_in(text))

    def tick(self, ids: Iterable[int]) -> None:
        self.spelling.clear()
        self.ticked = list(ids)
        if not self._has_leader:
            self.ticked = [each.id for each in self.items if each.id in self.ticked]
        self.refresh()
        self.post_message(self.Changed())

    @property
    def hints(self) -> list[Hint]:
        return [(" ", "tick"), ("*", "lead")] if self._has_leader else [(" ", "tick")]

    def _headed(self, header: Callable[[int], Text], width: int) -> Text:
        return line(" " * MARK_WIDTH, header(width - MARK_WIDTH))

    def render_line(self, y: int) -> Strip:
        """Draw a line. One of them says if there are more, since it has no border to say so."""
        strip = super().render_line(y)
        if not self.out_of_view or y != (0 if self._has_header else self.size.height - 1):
            return strip
        below = self.out_of_view - self.top
        said = f" ↓{below} more" if below else f" ↑{self.top} more"
        sign = self.strip(line((said, "key"))).crop(0, len(said))
        return strip.crop(0, self.drawn_width - len(said)) + sign

    def _row(self, persona: Persona, width: int) -> Text:
        mark = ("[x]", "good") if persona.id in self.ticked else ("[ ]", "faint")
        if self._has_leader and persona.id in self.ticked[:1]:
            mark = ("lead", "key")
        return line(
            (fit(mark[0], MARK_WIDTH), mark[1]), self._draw_rest(persona, width - MARK_WIDTH)
        )

    def leaves_by(self, key: str) -> bool:
        return self.cursor == (0 if key == "up" else max(len(self.items) - 1, 0))

    def take_key(self, key: str) -> bool:
        persona = self.selected
        if persona is None:
            return False
        if len(key) > 1:
            return self._move(key)
        others = [each for each in self.ticked if each != persona.id]
        if self.spelling.is_stray:
            self._type(key)
        elif key == " ":
            self.tick(others if persona.id in self.ticked else [*others, persona.id])
        elif key == "*" and self._has_leader:
            self.tick([persona.id, *others])
        else:
            self._type(key)
        return True

    def _move(self, key: str) -> bool:
        taken = key in ("backspace", "ctrl+u") or super().take_key(key)
        if taken:
            self._forget_typing()
        return taken

    def on_click(self, event: events.Click) -> None:
        """Forget what was typed. Textual then calls the list's own handler, which moves."""
        self._forget_typing()

    def _forget_typing(self) -> None:
        self.spelling.clear()
        self.post_message(self.Changed())

    def _type(self, letter: str) -> None:
        self.spelling.typed += letter
        place = None if self.spelling.is_stray else self._place_meant()
        self.spelling.is_stray = place is None
        if place is not None:
            self.move_to(place)
        self.post_message(self.Changed())

    def _place_meant(self) -> int | None:
        """One letter goes to the next name with it, and more letters spell a name."""
        typed, start = fold(self.spelling.typed), self.cursor
        if self.spelling.is_one_letter:
            typed, start = typed[0], start + 1
        places = [(start + step) % len(self.items) for step in range(len(self.items))]
        for readings in (_with_and_without_rank, str.split):
            for place in places:
                if any(fold(each).startswith(typed) for each in readings(self.items[place].name)):
                    return place
        return None


def _with_and_without_rank(name: str) -> list[str]:
    return [name, without_rank(name)]


def ids_in(value: str) -> list[int]:
    return [int(each) for each in value.split(",") if each]
