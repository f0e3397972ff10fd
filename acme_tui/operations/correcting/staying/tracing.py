"""From what a correction changed to what stays, and on from each of those to the next."""

from collections.abc import Iterable, Iterator
from itertools import islice

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.causes import effects_of
from acme_tui.campaign.past.project_stories import needs_opened_by, story_of, working_time
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.records import Project, Stock
from acme_tui.operations.correcting.staying import totals
from acme_tui.operations.correcting.staying.gifts import Uses
from acme_tui.operations.correcting.staying.pasts import Pasts, Stay, place_of
from acme_tui.operations.correcting.staying.wording import ON_A_DATE, in_words
from acme_tui.operations.correcting.steps import Revision, stays
from acme_tui.operations.correcting.wounds import bearing_on_wounds
from acme_tui.rules.clock import show_span


def name_what_stays(draft: Draft, revised: list[Revision]) -> None:
    if not revised:
        return
    pasts = Pasts(draft, min(entry.id for revision in revised for entry in revision.sides))
    found = _all_that_stays(pasts, revised)
    for why, what in in_words(draft, [found[entry_id] for entry_id in sorted(found)]):
        stays(draft, why, what)


def _all_that_stays(pasts: Pasts, revised: list[Revision]) -> dict[int, Stay]:
    """By entry id: first what would have been otherwise, then what would only be on another day."""
    first = [stay for revision in revised for stay in _after_revision(pasts, revision)]
    found: dict[int, Stay] = {}
    _trace(pasts, revised, [stay for stay in first if not stay.only_its_date], found)
    misdated = _new(found, (stay for stay in first if stay.only_its_date))
    with_reasons = {*found, *(stay.entry.id for stay in misdated)}
    if misdated:
        _trace(pasts, revised, misdated, found)
    # Nothing is taken from what was only built on a date, so its own reason would mislead.
    for entry_id in found.keys() - with_reasons:
        found[entry_id] = Stay(found[entry_id].entry, ON_A_DATE)
    return found


def _trace(
    pasts: Pasts, revised: list[Revision], waiting: list[Stay], found: dict[int, Stay]
) -> None:
    """Add to `found` those `waiting`, and all that they and the revisions lead to."""
    changed = [entry for revision in revised for entry in _with_other_totals(revision)]
    wounded, waiting = bearing_on_wounds(revised), list(waiting)
    while waiting := waiting or _new(found, _on_totals(pasts, changed, wounded, found)):
        stay = waiting.pop(0)
        if found.setdefault(stay.entry.id, stay) is stay:
            waiting += _after_stay(pasts, stay.entry)


def _new(found: dict[int, Stay], candidates: Iterable[Stay]) -> list[Stay]:
    return [stay for stay in candidates if stay.entry.id not in found]


def _with_other_totals(revision: Revision) -> list[Entry]:
    """A revision's sides, unless they add the same to every total."""
    added = {(each.shares, each.moved, each.need, each.at) for each in revision.sides}
    return revision.sides if len(added) == len(revision.sides) else []


def _on_totals(
    pasts: Pasts, changed: list[Entry], wounded: set[int], found: dict[int, Stay]
) -> Iterator[Stay]:
    doubt = {entry_id: stay.entry for entry_id, stay in found.items()}
    paid = {share.persona for entry in (*changed, *doubt.values()) for share in entry.shares}
    for persona_id in sorted(paid):
        yield from totals.on_exps(pasts, persona_id, doubt)
    yield from _on_stock(pasts, changed, doubt)
    gifts = [entry for entry in doubt.values() if entry.kind == "gift"]
    for persona_id in sorted(wounded.union(*(gift.personas for gift in gifts))):
        yield from totals.on_wounds(pasts, persona_id, doubt)


def _on_stock(pasts: Pasts, changed: list[Entry], doubt: totals.Doubt) -> Iterator[Stay]:
    stocks = _stocks_moved(pasts, [*changed, *doubt.values()])
    needed = {entry.need.stock for entry in changed if entry.need and entry.need.stock}
    for name in sorted(needed | {stock.name for stock in stocks if not stock.owner}):
        yield from totals.on_needs(pasts, name, doubt)
    for stock in stocks:
        yield from totals.on_balance(pasts, stock, doubt)


def _stocks_moved(pasts: Pasts, entries: list[Entry]) -> list[Stock]:
    keys = {entry.moved.key for entry in entries if entry.moved}
    return [stock for stock in pasts.state.stocks.values() if stock.key in keys]


def _after_revision(pasts: Pasts, revision: Revision) -> Iterable[Stay]:
    old, new = revision.old, revision.new
    entry = revision.sides[0]
    if entry.kind == "gift":
        return _after_gift(pasts, old, new)
    if entry.need:
        return _after_need(pasts, entry)
    if entry.attempt:
        return _after_attempt(pasts, entry.project or 0, old, new)
    if entry is not old:  # the draft has added it, so nothing was built on it
        return ()
    if entry.rolls:
        return _after_task(pasts, entry, new)
    return () if new else _followed_from(pasts, entry)


def _followed_from(pasts: Pasts, cause: Entry) -> list[Stay]:
    return [Stay(effect, f"it followed from #{cause.id}") for effect in _effects(pasts, cause)]


def _effects(pasts: Pasts, cause: Entry) -> list[Entry]:
    return effects_of(pasts.state, pasts.after, cause)


def _after_gift(pasts: Pasts, old: Entry | None, new: Entry | None) -> Iterator[Stay]:
    was = place_of(pasts.before, old) if old else None
    if new and (now := place_of(pasts.after, new)) != was:
        yield from Uses(pasts, now, was, had=False).of_gift(new)
    elif old and was and not new:
        yield from Uses(pasts, was, None, had=True).of_gift(old)


def _work_before(story: list[Entry], roll: Entry) -> tuple[int, bool]:
    """The time worked, and whether a need was open."""
    earlier = [each for each in story if each.at <= roll.at]
    needs = [each for each in earlier if each.id < roll.id or each.subkind == "need_met"]
    return working_time(earlier, roll.at), sum(map(needs_opened_by, needs)) > 0


def _after_need(pasts: Pasts, entry: Entry) -> Iterator[Stay]:
    """The first roll that would have fallen on another day."""
    project_id = entry.project or 0
    before, after = story_of(pasts.before, project_id), pasts.story(project_id)
    for roll in after:
        is_later_roll = roll.attempt and roll.at >= entry.at
        if is_later_roll and _work_before(before, roll) != _work_before(after, roll):
            yield Stay(roll, "it would have fallen on another day", only_its_date=True)
            return


def _after_attempt(
    pasts: Pasts, project_id: int, old: Entry | None, new: Entry | None
) -> Iterator[Stay]:
    project = pasts.state.projects[project_id]
    if old and old.outcome == "success":
        if project.stage != "succeeded":
            yield from _waited_for(pasts, old)
    elif new and new.outcome == "success":
        yield from _after_new_success(pasts, project, new)


def _after_new_success(pasts: Pasts, project: Project, won: Entry) -> Iterator[Stay]:
    why = f"{project.name} succeeded on {pasts.state.day(won.at)}"
    for entry in _gave_up_waiting(pasts, won):
        yield Stay(entry, why)
    for effect in _effects(pasts, won):
        if effect.at > won.at:
            yield Stay(effect, why, only_its_date=True)


def _gave_up_waiting(pasts: Pasts, won: Entry) -> Iterator[Entry]:
    """A need for that project marked met by hand, or one after it abandoned before it began."""
    for entry in pasts.later(won.id, "project"):
        project = pasts.state.projects[entry.project or 0]
        if entry.subkind == "need_met" and entry.need and not entry.caused_by:
            gave_up = entry.need.project == won.project
        else:
            abandoned = entry.new_value(project.id, "stage") == "abandoned"
            gave_up = abandoned and won.project in project.after and project.run is None
        if gave_up:
            yield entry


def _waited_for(pasts: Pasts, won: Entry) -> Iterator[Stay]:
    """The starts and the needs met that could not have been without that success."""
    projects = pasts.state.projects
    earlier = projects[won.project or 0]
    for entry in pasts.later(won.id, "project"):
        met = entry.subkind == "need_met" and entry.need and entry.need.project == earlier.id
        if met or _starts_after(entry, projects[entry.project or 0], earlier):
            yield Stay(entry, f"it came after {earlier.name}")


def _starts_after(entry: Entry, project: Project, earlier: Project) -> bool:
    """Whether the entry sets the project going because the earlier one has succeeded."""
    if entry.new_value(project.id, "stage") != "started":
        return False
    if entry.caused_by and earlier.id in project.follows:
        return True
    return entry.subkind in ("project_start", "new_project") and earlier.id in project.after


def _time_taken(entry: Entry | None) -> int:
    return max((roll.result.takes or 0 for roll in entry.rolls), default=0) if entry else 0


def _after_task(pasts: Pasts, old: Entry, new: Entry | None) -> Iterator[Stay]:
    """The time that was passed for it, in the same action."""
    if _time_taken(old) == _time_taken(new):
        return
    for passage in islice(pasts.later(old.id, "time"), 1):
        between = map(pasts.draft.entry, range(old.id, passage.id))
        if not any(each.follows or each.covers for each in between):
            yield Stay(passage, f"the task took {show_span(_time_taken(old))}")


def _after_stay(pasts: Pasts, entry: Entry) -> Iterator[Stay]:
    if entry.kind == "gift":
        yield from Uses(pasts, place_of(pasts.after, entry), None, had=True).of_gift(entry)
    elif entry.kind == "level":
        yield from Uses(pasts, entry.id, None, had=True).of_level(entry)
    else:
        if next_roll := next(_later_work(pasts, entry), None):
            yield Stay(next_roll, "the work went on")
        if entry.outcome == "success" or entry.activity:
            yield from _followed_from(pasts, entry)
        if entry.attempt and entry.attempt.success:
            yield from _waited_for(pasts, entry)


def _later_work(pasts: Pasts, entry: Entry) -> Iterator[Entry]:
    """The later rolls of the same project; or those of the same activity, and its end."""
    if entry.project and not entry.moved:
        story = pasts.story(entry.project)
        yield from (later for later in story if later.attempt and later.id > entry.id)
    elif entry.activity and entry.subkind != "activity_end":
        entries = pasts.later(entry.id, "task", "activity")
        yield from (later for later in entries if later.activity == entry.activity)
