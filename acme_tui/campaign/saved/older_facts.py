"""The facts that releases 1.0.0 and 1.1.0 did not save, read from what they did save.

This is the only place that reads an entry's prose. The patterns are those releases' wording, so
they must not follow today's.
"""

import re
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from acme_tui.campaign.saved.entries import Change, Entry, WoundPoints
from acme_tui.campaign.saved.kinds import Kind
from acme_tui.campaign.saved.records import Activity, Need
from acme_tui.rules.characteristics import NAMES

_WOUND = re.compile(r".* (is wounded|heals): (no change|(\w+ \d+ → \d+(, )?)+)")
_DICE = re.compile(r"\S+ for (.*): -?\d+( \([\d, ]+\))?")


def with_facts(entry: Entry) -> Entry:
    """The entry as this release would have saved it, apart from its cause."""
    if entry.subkind:
        return entry
    entry = replace(entry, subkind=entry.kind)
    return _READERS[entry.kind](entry) if entry.kind in _READERS else entry


def is_recovery(activity: Activity) -> bool:
    if activity.recovery is None:
        return activity.name.startswith("Recovery of ") and activity.gifts.heals
    return activity.recovery


def _change_to(entry: Entry, table: str) -> Change:
    return next((each for each in entry.changes if each.table == table), Change(table, 0, {}, {}))


def _task(entry: Entry) -> Entry:
    return replace(entry, subkind="activity_roll") if entry.activity else entry


def _dice(entry: Entry) -> Entry:
    match = _DICE.fullmatch(entry.text)
    return replace(entry, label=match[1] if match else "")


def _award(entry: Entry) -> Entry:
    """The reason follows the last name, or that persona's amount."""
    names = ".*?".join(re.escape(share.who) for share in entry.shares)
    match = re.fullmatch(rf".*?to {names}(?: -?[\d,]+)?: (.*)", entry.text)
    return replace(entry, reason=match[1] if match else "")


def _stock(entry: Entry) -> Entry:
    if not entry.moved:
        return replace(entry, subkind="stock_secrecy")
    reason = entry.text[len(entry.moved.stock) :].partition(": ")[2]
    return replace(entry, reason=reason, subkind="stock_for_need" if entry.project else "stock")


def _gift(entry: Entry) -> Entry:
    if entry.moved:
        return replace(entry, reason=_stock(entry).reason)
    return replace(entry, label=entry.text.partition(" gains ")[2] if entry.personas else "")


def _persona(entry: Entry) -> Entry:
    change = _change_to(entry, "personas")
    if (change.new or {}).keys() - {"wounds"} or not _WOUND.fullmatch(entry.text):
        return entry
    old, new = (change.old or {}).get("wounds", {}), (change.new or {}).get("wounds", {})
    return replace(entry, subkind="wound", wound=_points_between(old, new))


def _points_between(old: dict[str, int], new: dict[str, int]) -> WoundPoints:
    moves = {name: new.get(name, 0) - old.get(name, 0) for name in NAMES}
    hit = {name: move for name, move in moves.items() if move > 0}
    healed = {name: -move for name, move in moves.items() if move < 0}
    if healed and not new:
        return WoundPoints(hit=hit, heals_all=True)
    return WoundPoints(hit=hit, healed=healed)


def _project(entry: Entry) -> Entry:
    change = _change_to(entry, "projects")
    if change.old is None:
        rolled = any(line.startswith("Duration: d100") for line in entry.lines)
        return replace(entry, subkind="new_project", duration_rolled=rolled)
    old, new = change.old, change.new or {}
    if (old.get("stage"), new.get("stage")) == ("planned", "started"):
        return replace(entry, subkind="project_start")
    return _need(entry, _open_needs(old.get("needs", [])), _open_needs(new.get("needs", [])))


def _need(entry: Entry, was_open: list[Need], now_open: list[Need]) -> Entry:
    if len(now_open) > len(was_open):
        return replace(entry, subkind="need", need=now_open[-1])
    met = [need for need in was_open if need not in now_open]
    return replace(entry, subkind="need_met", need=met[0]) if met else entry


def _open_needs(saved: object) -> list[Need]:
    return [need for need in msgspec.convert(saved, list[Need]) if not need.met]


def _reminder(entry: Entry) -> Entry:
    match = re.fullmatch("Reminder: (.*)", entry.text)
    return replace(entry, subkind="ring", label=match[1]) if match else entry


def _activity(entry: Entry) -> Entry:
    stage = (_change_to(entry, "activities").new or {}).get("stage", "active")
    return entry if stage == "active" else replace(entry, subkind="activity_end")


_READERS: dict[Kind, Callable[[Entry], Entry]] = {
    "task": _task,
    "dice": _dice,
    "award": _award,
    "stock": _stock,
    "gift": _gift,
    "persona": _persona,
    "project": _project,
    "reminder": _reminder,
    "activity": _activity,
}
