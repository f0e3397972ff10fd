"""Beginning a campaign, its settings and sessions, and what the referee writes in the log."""

from typing import Any

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import Entry
from acme_tui.campaign.persona import Persona
from acme_tui.campaign.records import Clock, Project, Settings
from acme_tui.campaign.secrets import BOOKKEEPING, holds_secret
from acme_tui.parsing.sheets import show_field
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.clock import Calendar, default_month_days
from acme_tui.rules.house import HouseRules
from acme_tui.rules.refusal import Refusal


def begin(draft: Draft, name: str, calendar: Calendar, now: int) -> None:
    house = HouseRules(month_days=default_month_days(calendar))
    draft.put(Settings(1, required(name, "The name", limits.NAME, "name"), calendar, house))
    draft.put(Clock(1, now))
    draft.log("campaign", "The campaign begins")
    draft.finish(undoable=False)


def change_house_rules(draft: Draft, seen: HouseRules, values: dict[str, Any]) -> HouseRules:
    for key, value in values.items():
        house = draft.state.house
        if value in (getattr(seen, key), getattr(house, key)):
            continue
        if getattr(house, key) != getattr(seen, key):
            raise Refusal(
                f"Another terminal has just changed {key}. Close this and open it again to see."
            )
        draft.put(replace(draft.state.settings, house=replace(house, **{key: value})))
        draft.log(
            "setting",
            f"{key}: {show_field(getattr(house, key)) or 'none'} → {show_field(value) or 'none'}",
        )
    return draft.state.house


def start_session(draft: Draft) -> Entry:
    clock = draft.state.clock
    if clock.in_session:
        raise Refusal(f"Session {clock.session} is still open. End it first.")
    draft.put(replace(clock, session=clock.session + 1, in_session=True))
    return draft.log("session", f"Session {clock.session + 1} starts")


def end_session(draft: Draft) -> Entry:
    clock = draft.state.clock
    if not clock.in_session:
        raise Refusal("No session is open. Start one first.")
    draft.put(replace(clock, in_session=False))
    return draft.log("session", f"Session {clock.session} ends", session=clock.session)


def note(
    draft: Draft,
    text: str,
    *,
    secret: bool = False,
    persona: Persona | None = None,
    project: Project | None = None,
) -> Entry:
    return draft.log(
        "note",
        required(text, "The note", limits.NOTE, "text"),
        secret=secret,
        personas=(draft.current(persona).id,) if persona else (),
        project=draft.current(project).id if project else None,
    )


def annotate(draft: Draft, entry_id: int, text: str, *, secret: bool = False) -> Entry:
    target, text = draft.entry(entry_id), required(text, "The note", limits.NOTE, "text")
    return draft.log(
        "annotation",
        f"{'Secret note' if secret else 'Note'} on #{entry_id}: {text}",
        lines=(text,),
        target=entry_id,
        secret=secret,
        personas=target.personas,
        project=target.project,
    )


def reveal(draft: Draft, entry_id: int) -> Entry:
    target = draft.entry(entry_id)
    if target.kind in BOOKKEEPING and not (target.kind == "annotation" and target.secret):
        raise Refusal(f"#{entry_id} is bookkeeping, which players never see. Write a note instead.")
    if not holds_secret(target):
        raise Refusal(f"Players can already see all of #{entry_id}.")
    return draft.log("reveal", f"Revealed #{entry_id}: {target.text}", target=entry_id)
