"""What the rules need to know of a persona."""

from msgspec import Struct

from acme_tui.rules.bonus import Bonus
from acme_tui.rules.profile import DM
from acme_tui.rules.skills import skill_key


class Sheet(Struct, frozen=True):
    skills: dict[str, int]
    characteristics: dict[str, int]
    competency: int
    level: int = 1
    interests: dict[str, int] = {}
    expertise: dict[str, int] = {}
    toys: tuple[Bonus, ...] = ()

    def skill_dm(self, skill: str) -> DM | None:
        key = skill_key(skill)
        return next(
            (DM(level, name) for name, level in self.skills.items() if skill_key(name) == key), None
        )
