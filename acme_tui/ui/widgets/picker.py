"""A form's field for ticking personas from a list."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rich.text import Text
from textual.message import Message

from acme_tui.campaign.saved.persona import Persona
from acme_tui.rules.names import without_rank
from acme_tui.rules.words import fold
from acme_tui.ui.render.text import fit, line
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.rows import Rows

MARK_WIDTH = 6


class Picker(Rows[Persona]):
    """Space ticks, a letter goes to the next name with it, and `*` makes a leader.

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
            header=header and (lambda width: line(" " * MARK_WIDTH, header(width - MARK_WIDTH))),
            on_choose=partial(self.take_key, " "),
            id=id,
        )
        self.ticked, self._draw_rest, self._has_leader = list(ticked), draw, has_leader
        self.items = list(personas)
        first = [at for at, each in enumerate(personas) if each.id in self.ticked[:1]]
        self.cursor = first[0] if first else 0

    @property
    def value(self) -> str:
        return ",".join(map(str, self.ticked))

    def set_text(self, text: str) -> None:
        self.tick(ids_in(text))

    def tick(self, ids: Iterable[int]) -> None:
        self.ticked = list(ids)
        if not self._has_leader:
            self.ticked = [each.id for each in self.items if each.id in self.ticked]
        self.refresh()
        self.post_message(self.Changed())

    @property
    def hints(self) -> list[Hint]:
        return [(" ", "tick"), ("*", "lead")] if self._has_leader else [(" ", "tick")]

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
        if persona is None or len(key) > 1:
            return super().take_key(key)
        others = [each for each in self.ticked if each != persona.id]
        if key == " ":
            self.tick(others if persona.id in self.ticked else [*others, persona.id])
        elif key == "*" and self._has_leader:
            self.tick([persona.id, *others])
        else:
            self._go_to_letter(key)
        return True

    def _go_to_letter(self, letter: str) -> None:
        for step in range(1, len(self.items) + 1):
            place = (self.cursor + step) % len(self.items)
            if fold(without_rank(self.items[place].name)).startswith(fold(letter)):
                self.move_to(place)
                return


def ids_in(value: str) -> list[int]:
    return [int(each) for each in value.split(",") if each]
