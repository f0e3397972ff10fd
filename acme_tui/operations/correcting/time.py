"""Voiding or correcting the latest passage of time."""

from typing import Any

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.entries import Change, Entry
from acme_tui.campaign.saved.kinds import BOOKKEEPING, MARKS
from acme_tui.campaign.today.schedule import next_stop
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.rewinding import rows_since, state_before
from acme_tui.operations.correcting.steps import log_correction, log_void
from acme_tui.operations.projects.project_steps import put_project
from acme_tui.parsing import times
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field


def _entries_after(draft: Draft, passage: Entry) -> list[Entry]:
    """Oldest first. It refuses if any of them depends on the time having passed."""
    history = draft.history_back_to(passage.id)
    since = rows_since(draft, passage.id + 1)
    if any(
        row.kind in MARKS and (row.project or row.activity) and (row.target or 0) < passage.id
        for row in since
    ):
        raise Refusal(
            "An earlier roll of a project or an activity has been changed since that "
            "time passed. Undo that first."
        )
    rows = [row for row in reversed(since) if row.kind not in BOOKKEEPING]
    entries = [history.entry(row) for row in rows]
    for entry in (each for each in entries if not each.void):
        if entry.kind == "time":
            raise Refusal(
                "Only the latest passage of time can be changed. Void the later one "
                "first, or pass more time."
            )
        dated = any(
            (change.new or {}).get(name)
            for change in entry.changes
            for name in ("started_at", "ended_at")
        )
        if entry.kind == "attempt" or entry.activity or dated or _meets_dated_need(entry):
            raise Refusal(
                f"Too much depends on that time: see #{entry.id}, {entry.text}. Void or "
                "undo that first."
            )
    return entries


def _meets_dated_need(entry: Entry) -> bool:
    def met(fields: dict[str, Any] | None) -> list[object]:
        needs = (fields or {}).get("needs", ())
        return [need for need in needs if need.get("met") and "on" in need]

    return any(met(change.new) != met(change.old) for change in entry.changes)


def _ringing_in(entry: Entry, at: int) -> Change | None:
    """The change to a reminder, if this entry is its ringing at that moment."""
    changes = (change for change in entry.changes if change.table == "reminders")
    return next((change for change in changes if (change.old or {}).get("at") == at), None)


def _move_clock(draft: Draft, passage: Entry, end: int, later: list[Entry]) -> None:
    """Put the records as they would be had the passage ended then."""
    state, start = draft.state, passage.at - passage.passed
    then = state_before(draft, passage.id, lambda row: True)
    then.clock_table[1] = replace(then.clock, now=start)
    draft.put(replace(state.clock, now=start, heading_for=None))
    for project in [each for each in state.projects.values() if each.run]:
        draft.put(replace(project, run=then.projects[project.id].run))
    for entry in later:
        rung = None if entry.void else _ringing_in(entry, passage.at)
        if rung and (rung.new is None or rung.id in state.reminders):
            draft.put(
                replace(state.reminders.get(rung.id) or then.reminders[rung.id], at=passage.at)
            )
    for notice in [each for each in state.notices.values() if each.at == passage.at]:
        draft.remove(notice)
    stop = next_stop(state)
    if stop and stop.at < end:
        raise Refusal(
            f"That would go past {stop.title}, on {state.date(stop.at)}. Correct it to "
            "that date, then pass more time.",
            field="duration",
        )
    draft.put(replace(state.clock, now=end))
    for project in [each for each in state.projects.values() if each.run]:
        put_project(draft, project)  # work paused or resumed since then stops or starts now


def _move_entries(draft: Draft, passage: Entry, later: list[Entry]) -> None:
    for entry in later:
        moved_by_one = entry.moved and any(link.table == "reminders" for link in entry.links)
        if not entry.void and (moved_by_one or _ringing_in(entry, passage.at)):
            log_void(draft, entry, "it is due again", at=draft.state.now)
        else:
            log_correction(draft, entry, replace(entry, at=draft.state.now))


def void_time(draft: Draft, passage: Entry, reason: str) -> Entry:
    later, start = _entries_after(draft, passage), passage.at - passage.passed
    _move_clock(draft, passage, start, later)
    voided = log_void(draft, passage, reason, at=start)
    _move_entries(draft, passage, later)
    return voided


def correct_time(draft: Draft, passage: Entry, amendment: Amendment) -> None:
    state, start, end = draft.state, passage.at - passage.passed, passage.at
    if amendment.duration:
        with blame_field("duration"):
            end = times.moment_ahead(
                amendment.duration, start, state.settings.calendar, state.house.month_days
            )
            if end <= start:
                raise Refusal(f"It began on {state.date(start)}. Give a later date, or void it.")
    later = []
    if end != passage.at:
        later = _entries_after(draft, passage)
        _move_clock(draft, passage, end, later)
    label = one_line(amendment.text, "The label", limits.NAME) or passage.label
    text = wording.time_text(end - start, label, until=state.date(end))
    log_correction(
        draft, passage, replace(passage, at=end, passed=end - start, label=label, text=text)
    )
    _move_entries(draft, passage, later)
