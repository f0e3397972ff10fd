"""Voiding or correcting a need, and giving back the days that it cost."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.project_stories import NeedStory, need_stories, story_of, working_time
from acme_tui.campaign.past.stock_stories import needing, stock_story
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.records import Need, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.correcting.amendment import CLEARED, Amendment
from acme_tui.operations.correcting.steps import log_correction, log_void, stays
from acme_tui.operations.projects.need_steps import need_text, spend_and_meet
from acme_tui.operations.projects.needs import read_need, refuse_twin
from acme_tui.operations.projects.project_steps import put_project, refuse_circle, with_work_added
from acme_tui.parsing.profile_terms import INSIST
from acme_tui.rules.clock import show_span
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.words import bare


class _Met(Struct, frozen=True):
    """When a need would have been met, and by which entry's doing."""

    at: int
    caused_by: int


def _story(draft: Draft, added: Entry) -> tuple[list[Entry], NeedStory]:
    """The project's, and that of the need within it."""
    project_id = added.project or 0
    story = story_of(draft.history_back_to(project_id), project_id)
    return story, next(each for each in need_stories(story) if each.added.id == added.id)


def _replacing(project: Project, told: NeedStory, *right: Need) -> Project:
    """The record may have let go of a need that was met long ago."""
    needs, kept = list(project.needs), replace(told.need, met=told.met is not None)
    place = needs.index(kept) if kept in needs else len(needs)
    needs[place : place + 1] = right
    return replace(project, needs=tuple(needs))


def _work_owed(told: NeedStory, story: list[Entry], right: list[Entry], now: int) -> int:
    """In seconds. Work that has since been rolled on is never taken away."""
    others = [entry for entry in story if entry not in told.entries]
    owed = working_time(others + right, now) - working_time(story, now)
    rolled_since = any(entry.attempt and entry.id > told.added.id for entry in story)
    return max(owed, 0) if rolled_since else owed


def _put_with_its_days(
    draft: Draft, project: Project, told: NeedStory, story: list[Entry], right: list[Entry]
) -> None:
    """Store it with the work that it would have done had the need's entries been those `right`."""
    state = draft.state
    owed = _work_owed(told, story, right, state.now)
    credited = with_work_added(state, project, owed)
    given = Progress(state, credited).worked - Progress(state, project).worked
    put_project(draft, credited)
    if given:
        verb = "gets back" if given > 0 else "loses"
        draft.warn(f"{project.name} {verb} {show_span(abs(given))} of work.")
    if owed > given and project.stage != "succeeded":
        lost = f"{project.name} is still {show_span(owed - given)} behind"
        stays(draft, "work stops at the next roll", lost)


def void_need(draft: Draft, entry: Entry, reason: str) -> None:
    story, told = _story(draft, entry)
    project = _replacing(draft.state.projects[entry.project or 0], told)
    _put_with_its_days(draft, project, told, story, [])
    log_void(draft, entry, reason)
    for later in told.entries[1:]:
        log_void(draft, later)


def _as_typed(state: State, need: Need) -> Amendment:
    """A need's words, amount and date as they would be typed. A bare date has no words."""
    on = "" if need.on is None else state.date(need.on)
    text = "" if need.text == on else need.text
    return Amendment(text=text, amount=str(need.amount or ""), on=on)


def _amended(state: State, told: NeedStory, amendment: Amendment) -> Need:
    """The need as corrected. An amount takes the place of a date, and a date of an amount."""
    old = _as_typed(state, told.need)
    text, terms = old.text, amendment
    if not (amendment.amount or amendment.on):
        terms = old
        if told.need.stock:
            text = told.need.stock + INSIST
    amount, on = ("" if bare(typed) == CLEARED else typed for typed in (terms.amount, terms.on))
    try:
        need = read_need(state, amendment.text or text, amount, on, since=told.added.at)
    except Refusal as refusal:
        if refusal.field == "need":
            refusal.field = "text"
        raise
    return replace(need, order=told.added.id)


def _winning_roll(draft: Draft, project_id: int) -> Entry | None:
    story = story_of(draft.history_back_to(project_id), project_id)
    return next((entry for entry in story if entry.outcome == "success"), None)


def _met_by_itself(draft: Draft, told: NeedStory, added: Entry) -> _Met | None:
    """How the need, as that entry has it, would have been met with no word from the referee."""
    need = added.need
    assert need
    if need.on is not None:
        return _Met(max(need.on, added.at), added.id) if need.on <= draft.state.now else None
    if need.project:
        won = _winning_roll(draft, need.project)
        return _Met(max(won.at, added.at), won.id) if won else None
    if need.stock:
        return _met_from_stock(draft, told, added, need.stock)
    return None


def _met_from_stock(draft: Draft, told: NeedStory, added: Entry, stock: str) -> _Met | None:
    assert added.project
    projects = needing(draft.state.projects.values(), stock) | {added.project}
    story = stock_story(draft.state, draft.history_back_to(1), stock, projects)
    others = [entry for entry in story.projects if entry not in told.entries]
    at = replace(story, projects=[*others, added]).when_needs_are_met().get(added.id)
    return None if at is None else _Met(at, added.id)


def _comes_first(by_itself: _Met | None, marked: Entry) -> bool:
    return by_itself is not None and by_itself.at <= marked.at


def _marked_met(draft: Draft, told: NeedStory) -> Entry | None:
    """The entry in which the referee marked it met, if it was not met by itself."""
    if told.met is None or told.spent:
        return None
    if not told.need.stock and _comes_first(_met_by_itself(draft, told, told.added), told.met):
        return None
    return told.met


def _saying(draft: Draft, entry: Entry, need: Need) -> Entry:
    name = draft.state.projects[entry.project or 0].name
    text = need_text(draft.state, need, met=entry.subkind == "need_met")
    return replace(entry, need=need, text=f"{name}: {text}")


def correct_need(draft: Draft, entry: Entry, amendment: Amendment) -> None:
    story, told = _story(draft, entry)
    state, need = draft.state, _amended(draft.state, told, amendment)
    if need == replace(told.need, order=entry.id):
        return
    project = state.projects[entry.project or 0]
    with blame_field("text"):
        refuse_twin(_replacing(project, told), need)
        refuse_circle(state, _replacing(project, told, need))
    added, marked = _saying(draft, entry, need), _marked_met(draft, told)
    by_itself = _met_by_itself(draft, told, added)
    if marked and not _comes_first(by_itself, marked):
        project = _replacing(project, told, replace(need, met=True))
        _put_with_its_days(draft, project, told, story, told.entries)
        log_correction(draft, entry, added)
        log_correction(draft, marked, _saying(draft, marked, need))
        return
    met = [replace(added, subkind="need_met", at=by_itself.at)] if by_itself else []
    _put_with_its_days(draft, _replacing(project, told, need), told, story, [added, *met])
    log_correction(draft, entry, added)
    for later in told.entries[1:]:
        log_void(draft, later)
    if by_itself:
        spend_and_meet(draft, draft.current(project), need, **asdict(by_itself))
