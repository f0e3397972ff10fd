"""A form's field for skills and their levels: pick one and change it, or type some more."""

import re
from collections.abc import Callable, Sequence

from rich.text import Text
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from acme_tui.parsing.sheets import show_field
from acme_tui.parsing.text import printable
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.skills import skill_key
from acme_tui.ui.render.text import line
from acme_tui.ui.widgets.bars import Hint
from acme_tui.ui.widgets.fields import completed
from acme_tui.ui.widgets.pane import LineWidget

_STEPS = {"+": 1, "=": 1, "-": -1}
_MOVES = {"left": -1, "right": 1}


class Levels(LineWidget, can_focus=True):
    """Its value is the whole list as it would be typed, with whatever is half typed at the end."""

    class Changed(Message):
        pass

    def __init__(
        self,
        levels: dict[str, int],
        read: Callable[[str], object],
        known: Sequence[str],
        hint: str,
        *,
        id: str,
    ) -> None:
        super().__init__(id=id)
        self._levels, self._read, self._known, self._hint = dict(levels), read, known, hint
        self._cursor, self._typed = 0, ""

    @property
    def value(self) -> str:
        if self._picked_by_typing:
            return show_field(self._levels)
        if (merged := self._with_typed()) is not None:
            return show_field(merged)
        return ", ".join(filter(None, [show_field(self._levels), self._typed]))

    @property
    def hints(self) -> list[Hint]:
        if self._picked_by_typing:
            return [("+", "up"), ("0-9", "its level"), ("delete", "remove")]
        if self._typed:
            return [("right", "complete"), (",", "add another")]
        if self._levels:
            return [("right", "pick"), ("+", "up"), ("-", "down"), ("delete", "remove")]
        return []

    def set_text(self, text: str) -> None:
        self._levels, self._cursor, self._typed = {}, 0, text
        self._take_typed()
        self._changed()

    @property
    def _picked(self) -> str | None:
        return list(self._levels)[self._cursor] if self._levels else None

    @property
    def _picked_by_typing(self) -> str | None:
        """The one already in the list whose name the typing starts."""
        typed = self._typed.lower()
        starting = [name for name in self._levels if typed and name.lower().startswith(typed)]
        return min(starting, key=len, default=None)

    @property
    def _completion(self) -> str | None:
        return self._picked_by_typing or completed(self._typed, self._known)

    def _with_typed(self) -> dict[str, int] | None:
        """A name that is typed again takes its new level. None while the typing cannot be read."""
        try:
            typed = self._read(self._typed)
        except Refusal:
            return None
        assert isinstance(typed, dict)
        spelling = {skill_key(name): name for name in self._levels}
        merged = dict(self._levels)
        for name, level in typed.items():
            merged[spelling.get(skill_key(name)) or name] = level
        return merged

    def _take_typed(self) -> None:
        if (merged := self._with_typed()) is None:
            return
        changed = [at for at, name in enumerate(merged) if self._levels.get(name) != merged[name]]
        self._levels, self._typed = merged, ""
        self._cursor = max(changed, default=self._cursor)

    def take_paste(self, text: str) -> None:
        limits.no_longer("That paste", text, limits.NOTE)
        self._typed += printable(re.sub(r"\s*[\r\n]+\s*", ", ", text.strip()))
        self._take_typed()
        self._changed()

    def take_key(self, key: str) -> bool:
        if key == "delete" and self._picked_by_typing:
            self._typed = ""  # so that it removes the one picked
        if key == "ctrl+u" and self._typed:
            self._typed = ""
        elif key == "ctrl+u":
            self._levels, self._cursor, self._typed = {}, 0, ""
        elif not (self._type(key) if self._typed else self._pick(key)):
            return False
        self._changed()
        return True

    def _pick(self, key: str) -> bool:
        """Take a key when nothing is half typed."""
        name = self._picked
        if key.isalpha() and len(key) == 1:
            self._type(key)
        elif name is None:
            return False
        elif key in _MOVES:
            self._cursor = (self._cursor + _MOVES[key]) % len(self._levels)
        elif key in _STEPS:
            self._step(name, _STEPS[key])
        elif key.isdecimal():
            self._levels[name] = int(key)
        elif key == "delete":
            del self._levels[name]
            self._cursor = max(min(self._cursor, len(self._levels) - 1), 0)
        else:
            return len(key) == 1
        return True

    def _step(self, name: str, by: int) -> None:
        self._levels[name] = min(max(self._levels.get(name, 0) + by, 0), limits.SKILL_LEVEL)
        self._cursor, self._typed = list(self._levels).index(name), ""

    def _type(self, key: str) -> bool:
        """Take a key as part of a name, or of the level that follows it."""
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif key == "right":
            self._typed = "" if self._picked_by_typing else self._name_meant
        elif len(key) == 1:
            self._type_letter(printable(key))
        else:
            return False
        return True

    @property
    def _name_meant(self) -> str:
        return self._completion or self._typed

    def _name_before_level(self) -> str | None:
        """The whole name that a level typed now is for, or None if it is as typed."""
        last = self._typed[-1]
        if last.isalpha():
            return self._name_meant
        return self._cut_short() if last in "- " else None

    def _cut_short(self) -> str | None:
        """The skill in the list that `Gunn-` means: one whose word the typing stops within."""
        stem = self._typed.rstrip("- ").lower()
        if any(name.lower() == stem for name in (*self._levels, *self._known)):
            return None
        starting = (name for name in self._levels if name.lower().startswith(stem))
        return next((name for name in starting if name[len(stem)].isalpha()), None)

    def _type_letter(self, letter: str) -> None:
        last = self._typed[-1:]
        if letter == "+" and not last.isdecimal():
            self._step(self._name_meant.rstrip(" -"), 1)
        elif letter.isdecimal() and (name := self._name_before_level()):
            self._typed = f"{name}-{letter}"
        elif letter in (",", ";") and self._with_typed() is not None:
            self._take_typed()
        else:
            self._typed += letter

    def on_blur(self) -> None:
        self._typed = "" if self._picked_by_typing else self._typed
        self._take_typed()
        self._changed()

    def on_focus(self) -> None:
        self.refresh(layout=True)

    def _changed(self) -> None:
        if picked := self._picked_by_typing:
            self._cursor = list(self._levels).index(picked)
        self.refresh(layout=True)
        self.post_message(self.Changed())

    def _parts(self) -> list[Text]:
        """Each skill, and then what is being typed or could be."""
        parts = [line(f"{name}-{level}  ") for name, level in self._levels.items()]
        if parts and self.has_focus and (self._picked_by_typing or not self._typed):
            parts[self._cursor] = line((f"‹{parts[self._cursor].plain.strip()}›", "tab"), " ")
        return [*parts, self._typing()]

    def _typing(self) -> Text:
        if self._typed:
            rest = self._name_meant[len(self._typed) :]
            return line((self._typed, "underline"), (rest, "faint"))
        if not self._levels:
            return line((self._hint, "tab" if self.has_focus else "faint"))
        return line(("or type one" if self.has_focus else "", "faint"))

    def _lines(self, width: int) -> list[Text]:
        found = [line()]
        for part in self._parts():
            if found[-1] and part and found[-1].cell_len + part.cell_len > width:
                found.append(line())
            found[-1].append_text(part)
        return found

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render_line(self, y: int) -> Strip:
        return self.strip(line(*self._lines(self.drawn_width)[y : y + 1]))
