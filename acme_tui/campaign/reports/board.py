"""A project's standing in the words that the board and the chronicle share."""

import re

from msgspec import Struct

from acme_tui.campaign.saved.entries import Row
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import show_gifts
from acme_tui.campaign.today.progress import Progress, toys_of
from acme_tui.campaign.today.waiting import waiting_for

_QUARTILE = re.compile(r"(?:run (?P<run>\d+) )?Q(?P<quartile>[1-4])\b")


class Seat(Struct, frozen=True):
    """One of a team. A figure is None where it is hidden, or is no part of the game."""

    persona: int
    name: str
    role: str
    level: int | None
    competency: int
    bonus: int | None
    toys: str


def shown_status(progress: Progress) -> str:
    project = progress.project
    return "waiting" if project.run and project.waits_its_turn else progress.status


def why_no_roll(progress: Progress) -> str:
    """What holds the project up, in a few words. Blank if nothing does."""
    status = shown_status(progress)
    if progress.retired:
        return f"short of {', '.join(each.name for each in progress.retired)}"
    if status in ("planned", "waiting") and progress.awaited:
        return f"after {', '.join(each.name for each in progress.last_awaited)}"
    if status == "stalled":
        return f"needs {', '.join(progress.open_needs)}" if progress.open_needs else "paused"
    return ""


def seats(progress: Progress) -> list[Seat]:
    """The team as the board shows it, the leader first."""
    project, found = progress.project, list[Seat]()
    team = zip(progress.team, progress.personas, project.team, progress.bonuses, strict=True)
    for member, persona, seat, bonus in team:
        role = "manager" if member.manager else ""
        shows_level = progress.state.house.plays("exp") and not persona.hidden
        toys = [toy for toy in toys_of(persona, seat, project.field) if toy.bonus]
        found.append(
            Seat(
                persona=persona.id,
                name=member.name,
                role=role if found else "leader",
                level=member.level if shows_level else None,
                competency=member.competency,
                bonus=None if progress.veiled else bonus,
                toys=", ".join(toy.name or "toy" for toy in toys),
            )
        )
    return found


def obstacles(progress: Progress) -> list[str]:
    """Its open needs, and what is wrong with its team."""
    if progress.finished:
        return []
    return [*(f"Needs {need}" for need in progress.open_needs), *progress.faults]


def terms(progress: Progress) -> dict[str, str]:
    """By label: its field, its place among the others, and its gifts."""
    project = progress.project
    followed = [
        each.name
        for each in progress.last_awaited
        if each.id in project.follows and each.id not in project.after
    ]
    then = [
        each.name
        for each in waiting_for(progress.state, project)
        if project.id not in each.follows or project in Progress(progress.state, each).last_awaited
    ]
    found = {
        "Field": ", ".join(project.field),
        "After": ", ".join(progress.state.projects[each].name for each in project.after),
        "Plan": f"its turn comes after {', '.join(followed)}" if followed else "",
        "Then": ", ".join(then),
        "Gives": show_gifts(project.gifts),
    }
    return {label: text for label, text in found.items() if text}


def story_text(state: State, row: Row) -> str:
    """In a project's own story, an entry need not name it."""
    project = state.projects.get(row.project or 0)
    text = row.text.removeprefix(f"{project.name}: ") if project else row.text
    return roll_in_words(text) if row.kind == "attempt" else text


def roll_in_words(text: str) -> str:
    """Spell out the label that a text starts with: `run 2 Q4` is `quartile 4 of run 2`."""
    label = _QUARTILE.match(text)
    if label is None:
        return text
    of_run = f" of run {label['run']}" if label["run"] else ""
    return f"quartile {label['quartile']}{of_run}{text[label.end() :]}"
