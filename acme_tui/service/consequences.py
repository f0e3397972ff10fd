"""What the referee should hear of after an operation."""

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.secrets import names_its_personas, strangers
from acme_tui.campaign.past.wording import double_bookings
from acme_tui.campaign.saved.records import Activity, Project
from acme_tui.campaign.saved.state import State, named
from acme_tui.campaign.today.players import spelling_advice, spelt_two_ways
from acme_tui.campaign.today.progress import Progress
from acme_tui.campaign.today.schedule import due
from acme_tui.campaign.today.thresholds import levels_reached
from acme_tui.campaign.today.waiting import waiting_for
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.skills import likely_meant
from acme_tui.rules.words import listed, subject

_NAMING_STOCKS = ("stocks", "reminders", "projects", "activities")


def what_follows(before: State, after: State) -> list[str]:
    """Warn of what has changed. From players' states, it says only what they may know."""
    warnings = []
    if before.personas != after.personas or before.projects != after.projects:
        warnings += levels_reached(before, after) + _team_troubles(before, after)
        warnings += _players_alike(before, after) + _left_waiting(before, after)
    warnings += _misspelt_stocks(before, after)
    if after.now > before.now and (names := [work.name for work in due(after)]):
        warnings.append(f"{subject(names, 'is', 'are')} due.")
    return warnings


def names_learnt(draft: Draft) -> list[str]:
    """Warn of referee personas whom players will now meet. It is for the referee alone."""
    hidden = draft.state.hidden_ids
    shown = [entry for entry in draft.entries if names_its_personas(entry, hidden)]
    named_now = [each for entry in shown for each in entry.personas if each in hidden]
    if not named_now:
        return []
    try:
        names = strangers(draft.state, draft.history_back_to(draft.past.last_id), named_now)
    except Refusal:  # old history is damaged, and the action has been saved all the same
        return []
    if not names:
        return []
    return [f"Players will now learn of {listed(names)}. To keep that from them, undo."]


def _players_alike(before: State, after: State) -> list[str]:
    new = [names for names in spelt_two_ways(after) if names not in spelt_two_ways(before)]
    return [f"{spelling_advice(names)} Until then, neither can get in." for names in new]


def _left_waiting(before: State, after: State) -> list[str]:
    return [
        f"{subject(names, 'waits', 'wait')} for {project.name}, and so cannot finish."
        for project in after.projects.values()
        if project.stage == "abandoned" and before.projects.get(project.id, project) != project
        if (names := _names_waiting_for(after, project))
    ]


def _names_waiting_for(state: State, project: Project) -> list[str]:
    waiting = waiting_for(state, project)
    return [other.name for other in waiting if project in Progress(state, other).awaited]


def _team_troubles(before: State, after: State) -> list[str]:
    warnings = []
    for project in after.projects.values():
        now = Progress(after, project)
        if now.finished:
            continue
        earlier = before.projects.get(project.id)
        was = Progress(before, earlier) if earlier else None
        if not (was and was.project == project and was.personas == now.personas):
            warnings += _new_troubles(was, now)
    return warnings


def _new_troubles(was: Progress | None, now: Progress) -> list[str]:
    """Warn of all of a team's troubles as it is set going, and otherwise only of new ones."""
    if now.project.stage == "started" and not (was and was.project.stage == "started"):
        return [*double_bookings(now), *_illegal_team(now)]
    if was is None:
        return _illegal_team(now)
    warnings: list[str] = []
    if [persona.id for persona in was.personas] != [persona.id for persona in now.personas]:
        warnings += double_bookings(now)
    if was.faults != now.faults:
        warnings += _illegal_team(now)
    return warnings


def _illegal_team(progress: Progress) -> list[str]:
    if not progress.faults:
        return []
    return [f"The team of {progress.project.name} is illegal: {' '.join(progress.faults)}"]


def _stocks_named(state: State) -> set[str]:
    """The stocks that are held, and those that will be moved or needed one day."""
    projects = state.projects.values()
    work: list[Project | Activity] = [*projects, *state.activities.values()]
    moves = [move for reminder in state.reminders.values() for move in reminder.stocks]
    moves += [move for giver in work for move in giver.gifts.stocks]
    return (
        {stock.name for stock in state.party_stocks}
        | {move.stock for move in moves}
        | {need.stock for project in projects for need in project.needs if need.stock}
    )


def _misspelt_stocks(before: State, after: State) -> list[str]:
    """Any name makes a new stock, so a slip would take the mortgage from nowhere for years."""
    held = before.party_stocks
    if not held or all(before.table(name) == after.table(name) for name in _NAMING_STOCKS):
        return []
    return [
        f"{name} is a new stock. If you meant {meant}, undo this."
        for name in sorted(_stocks_named(after) - _stocks_named(before))
        if not named(held, name) and (meant := likely_meant(name, [each.name for each in held]))
    ]
