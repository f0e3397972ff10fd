"""What a void or a correction changes, in words."""

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.wording import sourced, time_text
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.words import counted


def consequences(draft: Draft) -> list[str]:
    """What was asked for, today's totals, what stays, and then each other entry that changes."""
    if not draft.entries:
        return []
    before, after = draft.past.state, draft.state
    first, *later = draft.entries
    others = [entry for entry in later if not _is_of_passage(entry, first)]
    turned = [entry for entry in others if _turns_the_outcome(draft, entry)]
    return [
        *_headlines(draft, turned),
        *_date_change(draft),
        *_project_changes(before, after),
        *_activity_changes(before, after),
        *_exps_changes(before, after),
        *stock_changes(before, after),
        *draft.warnings,
        *(entry.text for entry in others if entry not in turned and _is_news(draft, entry)),
    ]


def _headlines(draft: Draft, turned: list[Entry]) -> list[str]:
    """What was asked for, the later rolls whose outcome it `turned`, and wounds counted again."""
    first, *later = draft.entries
    parts = [entry for entry in draft.entries if _is_of_passage(entry, first)]
    return [
        _passage_voided(parts) if first.kind == "void" and parts[1:] else first.text,
        *_new_throws(draft, first),
        *(entry.text for entry in turned),
        *(entry.text for entry in later if entry.subkind == "recount"),
    ]


def _is_of_passage(remark: Entry, first: Entry) -> bool:
    """Whether it does to a stretch of time what the first remark did to another."""
    on_time = all(each.now and each.now.kind == "time" for each in (remark, first))
    return on_time and remark.kind == first.kind


def _passage_voided(voids: list[Entry]) -> str:
    parts = [void.now for void in voids if void.now]
    whole = time_text(sum(part.passed for part in parts), parts[0].label)
    return f"Voided #{parts[0].id}, with {counted(len(parts) - 1, 'stop')} on the way: {whole}"


def _before(draft: Draft, corrected: Entry) -> Entry:
    """The entry as it read before the draft corrected it."""
    if corrected.id > draft.past.last_id:
        return draft.entry(corrected.id)
    return draft.history_back_to(corrected.id).entry(corrected)


def _new_throws(draft: Draft, remark: Entry) -> list[str]:
    """Whose die is whose, when a project roll's team changes."""
    now = remark.now
    if not (now and now.attempt):
        return []
    if now.personas == _before(draft, now).personas:
        return []
    names = draft.state.short_names
    throws = (
        f"{names[roll.persona]} {sourced(roll.dice)} {roll.bonus:+} = {roll.total}"
        for roll in now.attempt.rolls
        if roll.dice
    )
    return [said] if (said := "; ".join(throws)) else []


def _turns_the_outcome(draft: Draft, remark: Entry) -> bool:
    now = remark.now
    if now is None or not now.attempt:
        return False
    return now.outcome != _before(draft, now).outcome


def _is_news(draft: Draft, entry: Entry) -> bool:
    if entry.kind != "correction":
        return True
    if entry.now is None:
        return False
    was = _before(draft, entry.now)
    moved_alone = entry.now.at != was.at and draft.state.now == draft.past.state.now
    return entry.now.text != was.text or moved_alone


def _is_moved(remark: Entry) -> bool:
    return remark.subkind == "correction" and not (remark.now and remark.now.kind == "time")


def _date_change(draft: Draft) -> list[str]:
    before, after = draft.past.state, draft.state
    if before.now == after.now:
        return []
    said = [f"Date: {before.date()} → {after.date()}"]
    if moved := sum(_is_moved(entry) for entry in draft.entries[1:]):
        said.append(f"{counted(moved, 'later entry takes', 'later entries take')} that date")
    return said


def _standing(progress: Progress) -> dict[str, object]:
    next_roll = progress.next_roll
    return {
        "": progress.status,
        "DD ": progress.project.dd,
        "run ": progress.project.duration,
        "lab ": f"{progress.lab.bonus:+}",
        "next roll ": "none" if next_roll is None else progress.state.date(next_roll),
    }


def _project_changes(before: State, after: State) -> list[str]:
    said = []
    for project in after.projects.values():
        old = _standing(Progress(before, before.projects[project.id]))
        new = _standing(Progress(after, project))
        if project.stage == "succeeded":  # it has no roll left for a lab to bear on
            del new["lab "]
        differences = [f"{name}{old[name]} → {new[name]}" for name in new if old[name] != new[name]]
        if differences:
            said.append(f"{project.name}: {'; '.join(differences)}")
    return said


def _activity_changes(before: State, after: State) -> list[str]:
    said = []
    for activity in after.activities.values():
        was = ActivityProgress(before, before.activities[activity.id])
        now = ActivityProgress(after, activity)
        if activity.task and activity != was.activity:
            said.append(f"{activity.name}: {was.status} → {now.status}; {now.tally}")
        elif activity.next_at not in (None, was.activity.next_at):
            said.append(f"{activity.name} now ends on {after.date(activity.next_at)}")
    return said


def _exps_changes(before: State, after: State) -> list[str]:
    return [
        f"{after.short_names[persona.id]}: "
        f"EXPS {before.personas[persona.id].exps:,} → {persona.exps:,}"
        for persona in after.personas.values()
        if persona.exps != before.personas[persona.id].exps
    ]


def stock_changes(before: State, after: State) -> list[str]:
    said = []
    for stock in after.stocks.values():
        was = before.stocks[stock.id].amount if stock.id in before.stocks else 0
        if was != stock.amount:
            said.append(f"{after.stock_title(stock.name, stock.owner)}: {was:,} → {stock.amount:,}")
    return said
