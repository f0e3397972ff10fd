"""Wounding and healing, by points or by dice."""

from collections import Counter
from functools import partial
from random import Random

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import PersonaReport, report_persona
from acme_tui.campaign.saved.entries import WoundPoints
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Activity, Gifts
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.wounds import (
    left_over_lines,
    recovery_name,
    recovery_of,
    wound_text,
    wounded,
)
from acme_tui.operations.base import Operation, read_optional
from acme_tui.operations.downtime.activity_steps import start_activity
from acme_tui.parsing import numbers, sheets, times
from acme_tui.rules.clock import Duration
from acme_tui.rules.dice import Die
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.words import bare


def read_points(
    text: str, rng: Random | None, given: list[Die | None]
) -> tuple[dict[str, int], list[str]]:
    """Points by characteristic, and their dice in words.

    With no `rng`, dice count as nothing yet.
    """
    points: Counter[str] = Counter()
    thrown = []
    for name, amount in sheets.read_damage(text):
        if isinstance(amount, int):
            points[name] += amount
        elif rng:
            size = 1 if given and given[0] and given[0].sum_of > 1 else len(amount.each_die)
            dice = amount.throw(rng, given[:size])
            del given[:size]
            points[name] += max(amount.total(dice), 0)
            thrown.append(f"{name} {amount}: {wording.sourced(dice)}")
        else:
            thrown.append(f"{name} {amount} is still to be rolled")
    return dict(points), thrown


def read_healing(
    text: str, rng: Random | None, given: list[Die | None]
) -> tuple[WoundPoints, list[str]]:
    if bare(text) in ("all", "full", "everything"):
        return WoundPoints(heals_all=True), []
    healed, thrown = read_points(text, rng, given)
    return WoundPoints(healed=healed), thrown


def _start_recovery(draft: Draft, persona: Persona, takes: Duration) -> None:
    last = recovery_of(draft.state, persona)
    recovery = Activity(
        last.id if last else draft.next_id,
        recovery_name(persona),
        takes,
        period=1,
        personas=(persona.id,),
        gifts=Gifts(heals=True),
        recovery=True,
    )
    start_activity(draft, recovery, draft.latest(lambda entry: entry.subkind == "wound"))


class Wound(Operation[PersonaReport, PersonaReport], frozen=True, kw_only=True):
    """`hit` and `heal` read like `Str 4, End 2D`; `heal` may be `all`.

    With a `recovery`, an activity of that length heals the rest.
    """

    who: str | Persona
    hit: str = ""
    heal: str = ""
    dice: str = ""
    recovery: str = ""

    def _persona(self, draft: Draft) -> Persona:
        persona = draft.persona(self.who)
        if not persona.upp:
            name = draft.state.short_names[persona.id]
            raise Refusal(f"{name} has no UPP to wound. Give a UPP first.")
        return persona

    def _points(self, persona: Persona, rng: Random | None) -> tuple[WoundPoints, list[str]]:
        with blame_field("dice"):
            given = list(numbers.dice(self.dice, 6))
        with blame_field("hit"):
            hit, thrown = read_points(self.hit, rng, given)
        with blame_field("heal"):
            healing, more = read_healing(self.heal, rng, given)
        if rng and given:
            raise Refusal("More dice were typed than the wounds ask for.", field="dice")
        points = replace(healing, hit=hit)
        return points, thrown + left_over_lines(persona, points) + more

    def _recovery(self, draft: Draft) -> Duration | None:
        read = partial(times.duration, month_days=draft.state.house.month_days)
        return read_optional("recovery", self.recovery, read)

    def _longer_recovery_ends(self, state: State, persona: Persona, takes: Duration) -> int | None:
        """When a longer recovery that is under way will end, if there is one.

        A recovery heals every wound, so a new scratch must not cut a long one short.
        """
        under_way = recovery_of(state, persona)
        if not (self.hit.strip() and under_way and under_way.next_at):
            return None
        longer = under_way.next_at > state.now + takes.seconds(state.house.month_days)
        return under_way.next_at if longer else None

    def preview(self, draft: Draft) -> PersonaReport:
        state, persona = draft.state, self._persona(draft)
        points, lines = self._points(persona, None)
        if takes := self._recovery(draft):
            if end := self._longer_recovery_ends(state, persona, takes):
                lines.append(f"Fully healed on {state.date(end)}, when the longer recovery ends")
            else:
                end = state.now + takes.seconds(state.house.month_days)
                lines.append(f"Fully healed on {state.date(end)}")
        return replace(report_persona(wounded(persona, points)), warnings=tuple(lines))

    def run(self, draft: Draft) -> PersonaReport:
        before, takes = self._persona(draft), self._recovery(draft)
        points, lines = self._points(before, draft.rng)
        persona = draft.put(wounded(before, points))
        if persona != before or lines:
            draft.log(
                "wound",
                wound_text(before, points),
                personas=(persona.id,),
                secret=persona.npc,
                lines=tuple(lines),
                wound=points,
            )
        if takes and (end := self._longer_recovery_ends(draft.state, persona, takes)):
            name = draft.state.short_names[persona.id]
            draft.warn(f"{name}'s longer recovery goes on, until {draft.state.date(end)}.")
        elif takes:
            _start_recovery(draft, persona, takes)
        return report_persona(persona)
