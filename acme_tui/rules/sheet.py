"""What the rules need to know of a persona."""

from operator import attrgetter

from msgspec import Struct

from acme_tui.rules.bonus import Bonus
from acme_tui.rules.profile import DM
from acme_tui.rules.skills import parent_of, skill_key, stem


class Sheet(Struct, frozen=True):
    skills: dict[str, int]
    characteristics: dict[str, int]
    competency: int
    level: int = 1
    interests: dict[str, int] = {}
    expertise: dict[str, int] = {}
    toys: tuple[Bonus, ...] = ()

    def skill_dm(self, skill: str) -> DM | None:
        """Its level: by the skill itself, another form of its name, or else its parent skill."""
        parent = parent_of(skill)
        for wanted, same in ((skill, skill_key), (skill, stem), (parent, stem)):
            key = same(wanted)
            for name, level in self.skills.items():
                if same(name) == key:
                    return DM(level, name)
        key = stem(parent)
        kin = [
            DM(level, name) for name, level in self.skills.items() if stem(parent_of(name)) == key
        ]
        if kin and parent != skill:  # another specialty shows only that the skill is held
            return DM(0, parent)
        return max(kin, key=attrgetter("value"), default=None)
