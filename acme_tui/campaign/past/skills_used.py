"""The skills that each roll of an entry was made with."""

from acme_tui.campaign.saved.entries import Entry, TaskRoll
from acme_tui.parsing.profiles import read_profile
from acme_tui.rules.skills import skill_key

NO_SKILL = ""


def _in_contest(entry: Entry, roll: TaskRoll) -> list[str]:
    """The entry lists both sides' skills. Of a choice, this side's is the one that gave a DM."""
    listed, gave_dm = set(map(skill_key, entry.skills)), {dm.label for dm in roll.result.dms}
    used = []
    for choice in read_profile(roll.profile, entry.skills).profile.assets:
        options = [name for name in choice if skill_key(name) in listed]
        used += sorted(options, key=gave_dm.__contains__, reverse=True)[:1]
    return used


def rolls_of(entry: Entry, persona: int | None) -> list[tuple[TaskRoll, str]]:
    """That persona's roll, once for each of its skills. Players' copies of some have no roll."""
    found = []
    for roll in (each for each in entry.rolls if each.persona == persona):
        is_shared = entry.kind == "contest" and entry.skills
        skills = _in_contest(entry, roll) if is_shared else entry.skills
        found += [(roll, skill) for skill in skills or [NO_SKILL]]
    return found


def was_rolled_with(entry: Entry, persona: int | None, skill: str) -> bool:
    return any(skill_key(each) == skill_key(skill) for _, each in rolls_of(entry, persona))
