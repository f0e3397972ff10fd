"""What a toy or a lab adds to a project's roll."""

from typing import Annotated

from msgspec import Meta

from acme_tui.rules.value import Value

Count = Annotated[int, Meta(ge=0)]


class Bonus(Value, frozen=True):
    """A toy or a lab."""

    bonus: Count
    name: str = ""
    field: tuple[str, ...] = ()  # a toy's; with none, it helps on every project

    def __str__(self) -> str:
        text = f"{self.name} {self.bonus:+}".lstrip()
        return f"{text} ({', '.join(self.field)})" if self.field else text
