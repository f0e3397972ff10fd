"""A project's standing in the words that the board and the chronicle share."""

import re

from msgspec import Struct

from acme_tui.campaign.saved.entries import Row
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import show_gifts
from acme_tui.campaign.today.progress import Progress, toys_of
from acme_tui.campaign.today.waiting import waiting_for

_BEST = re.compile(r"best (\d+) of (\d+)")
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
    return [_seat(progress, place) for place in range(len(progress.team))]


def _seat(progress: Progress, place: int) -> Seat:
    project, member, persona = progress.project, progress.team[place], progress.personas[place]
    role = "manager" if member.manager else ""
    shows_level = progress.state.house.plays("exp") and not persona.hidden
    toys = toys_of(persona, project.team[place], project.field)
    return Seat(
        persona=persona.id,
        name=member.name,
        role=role if place else "leader",
        level=member.level if shows_level else None,
        competency=member.competency,
        bonus=None if progress.veiled else progress.bonuses[place],
        toys=", ".join(toy.name or "toy" for toy in toys if toy.bonus),
    )


def obstacles(progress: Progress) -> list[str]:
    """Its open needs, and what is wrong with its team."""
    if progress.finished:
        return []
    return [*(f"Needs {need}" for need in progress.open_needs), *progress.faults]


def _followed_by_plan(progress: Progress) -> list[str]:
    """The projects that it waits for only because a plan has put them first."""
    project = progress.project
    awaited = [other for other in progress.last_awaited if other.id not in project.after]
    return [other.name for other in awaited if other.id in project.follows]


def _next_in_line(progress: Progress) -> list[str]:
    state, project = progress.state, progress.project
    return [
        other.name
        for other in waiting_for(state, project)
        if project.id not in other.follows or project in Progress(state, other).last_awaited
    ]


def terms(progress: Progress) -> dict[str, str]:
    """A project's field, its place among the others and its gifts, each under its label."""
    project, followed = progress.project, _followed_by_plan(progress)
    found = {
        "Field": ", ".join(project.field),
        "After": ", ".join(progress.state.projects[each].name for each in project.after),
        "Plan": f"its turn comes after {', '.join(followed)}" if followed else "",
        "Then": ", ".join(_next_in_line(progress)),
        "Gives": show_gifts(project.gifts),
    }
    return {label: text for label, text in found.items() if text}


def story_text(state: State, row: Row) -> str:
    """In a project's own story, an entry need not name it."""
    project = state.projects.get(row.project or 0)
    text = row.text.removeprefix(f"{project.name}: ") if project else row.text
    if row.kind != "attempt":
        return text
    return _BEST.sub(r"best \1 against DD \2", roll_in_words(text), count=1)


def roll_in_words(text: str) -> str:
    """Spell out the label that a text starts with: `run 2 Q4` is `quartile 4 of run 2`."""
    label = _QUARTILE.match(text)
    if label is None:
        return text
    of_run = f" of run {label['run']}" if label["run"] else ""
    return f"quartile {label['quartile']}{of_run}{text[label.end() :]}"
