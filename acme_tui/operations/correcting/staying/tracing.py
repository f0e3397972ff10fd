"""From what a correction changed to what stays, and on from each of those to the next."""

from collections.abc import Iterable, Iterator
from itertools import islice

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.causes import effects_of
from acme_tui.campaign.past.project_stories import needs_opened_by, story_of, working_time
from acme_tui.campaign.saved.entries import Entry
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
    first = [stay for revision in revised for stay in _after_revision(pasts, revision)]
    found: dict[int, Stay] = {}
    _trace(pasts, revised, [stay for stay in first if not stay.only_its_date], found)
    misdated = _new(found, (stay for stay in first if stay.only_its_date))
    with_reasons = {*found, *(stay.entry.id for stay in misdated)}
    if misdated:
        _trace(pasts, revised, misdated, found)
    # Nothing is taken from what was only built on a date, so its own reason would mislead.
    found |= {each: Stay(found[each].entry, ON_A_DATE) for each in found.keys() - with_reasons}
    for why, what in in_words(draft, [found[each] for each in sorted(found)]):
        stays(draft, why, what)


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
    """Its sides, unless they add the same to every total."""
    added = {(each.shares, each.moved, each.need, each.at) for each in revision.sides}
    return revision.sides if len(added) == len(revision.sides) else []


def _on_totals(
    pasts: Pasts, changed: list[Entry], wounded: set[int], found: dict[int, Stay]
) -> Iterator[Stay]:
    doubt = {entry_id: stay.entry for entry_id, stay in found.items()}
    entries = [*changed, *doubt.values()]
    for persona_id in sorted({share.persona for entry in entries for share in entry.shares}):
        yield from totals.on_exps(pasts, persona_id, doubt)
    moved = {entry.moved.key for entry in entries if entry.moved}
    stocks = [stock for stock in pasts.state.stocks.values() if stock.key in moved]
    needed = {each.need.stock for each in changed if each.need and each.need.stock}
    for name in sorted(needed | {stock.name for stock in stocks if not stock.owner}):
        yield from totals.on_needs(pasts, name, doubt)
    for stock in stocks:
        yield from totals.on_balance(pasts, stock, doubt)
    gifted = {each for entry in doubt.values() if entry.kind == "gift" for each in entry.personas}
    for persona_id in sorted(wounded | gifted):
        yield from totals.on_wounds(pasts, persona_id, doubt)


def _after_revision(pasts: Pasts, revision: Revision) -> Iterator[Stay]:
    old, new = revision.old, revision.new
    entry = revision.sides[0]
    if entry.kind == "gift":
        yield from _after_gift(pasts, old, new)
    elif entry.need:
        yield from _after_need(pasts, entry)
    elif entry.attempt:
        yield from _after_attempt(pasts, entry.project or 0, old, new)
    elif old and old.rolls:
        yield from _after_task(pasts, old, new)
    elif old and not new:
        yield from (Stay(each, f"it followed from #{old.id}") for each in _effects(pasts, old))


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
    rolls = (each for each in after if each.attempt and each.at >= entry.at)
    moved = (roll for roll in rolls if _work_before(before, roll) != _work_before(after, roll))
    yield from (
        Stay(roll, "it would have fallen on another day", only_its_date=True)
        for roll in islice(moved, 1)
    )


def _after_attempt(
    pasts: Pasts, project_id: int, old: Entry | None, new: Entry | None
) -> Iterator[Stay]:
    project = pasts.state.projects[project_id]
    if old and old.outcome == "success" and project.stage != "succeeded":
        yield from _waited_for(pasts, old)
    elif new and new.outcome == "success" and not (old and old.outcome == "success"):
        why = f"{project.name} succeeded on {pasts.state.day(new.at)}"
        yield from (Stay(each, why) for each in _gave_up_waiting(pasts, new))
        late = (each for each in _effects(pasts, new) if each.at > new.at)
        yield from (Stay(each, why, only_its_date=True) for each in late)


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
    state = pasts.state
    why = f"it came after {state.projects[won.project or 0].name}"
    for entry in pasts.later(won.id, "project"):
        project = state.projects[entry.project or 0]
        going = entry.new_value(project.id, "stage") == "started"
        started = going and entry.subkind in ("project_start", "new_project")
        its_turn = going and entry.caused_by and won.project in project.follows
        met = entry.subkind == "need_met" and entry.need and entry.need.project == won.project
        if met or its_turn or (started and won.project in project.after):
            yield Stay(entry, why)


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
        yield from _next_roll(pasts, entry)
        if entry.outcome == "success" or entry.activity:
            yield from (
                Stay(each, f"it followed from #{entry.id}") for each in _effects(pasts, entry)
            )
        if entry.attempt and entry.attempt.success:
            yield from _waited_for(pasts, entry)


def _next_roll(pasts: Pasts, entry: Entry) -> Iterator[Stay]:
    """Of the same project; or of the same activity, or its end."""
    why = "the work went on"
    if entry.project and not entry.moved:
        later = (each for each in pasts.story(entry.project) if each.attempt and each.id > entry.id)
        yield from (Stay(each, why) for each in islice(later, 1))
    elif entry.activity and entry.subkind != "activity_end":
        entries = pasts.later(entry.id, "task", "activity")
        own = (each for each in entries if each.activity == entry.activity)
        yield from (Stay(each, why) for each in islice(own, 1))
