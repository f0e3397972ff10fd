"""A persona's task rolls, skill by skill."""

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.past.skills_used import rolls_of
from acme_tui.campaign.reports.statistics import Score
from acme_tui.rules.skills import skill_key


def skill_record(history: History, persona: int, session: int | None = None) -> dict[str, Score]:
    """The most rolled first. A roll with two skills counts in both, and one with none under ""."""
    scores: dict[str, Score] = {}
    spellings: dict[str, str] = {}
    for row in history.scan(Filter(persona=persona, session=session, hide_undone=True)):
        if row.kind not in ("task", "contest"):
            continue
        for roll, skill in rolls_of(history.entry(row), persona):
            name = spellings.setdefault(skill_key(skill), skill)
            scores.setdefault(name, Score()).add(roll.result.success, roll.result.chance)
    return dict(sorted(scores.items(), key=lambda pair: (not pair[0], -pair[1].rolls, pair[0])))
