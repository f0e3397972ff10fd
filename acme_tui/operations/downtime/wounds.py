"""Wounding and healing, by points or by dice."""

from collections import Counter
from functools import partial
from random import Random

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import PersonaReport, report_persona
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Activity, Gifts
from acme_tui.campaign.saved.state import State, named
from acme_tui.operations.base import Operation, read_optional
from acme_tui.operations.downtime.activity_steps import start_activity
from acme_tui.parsing import numbers, sheets, times
from acme_tui.rules import characteristics
from acme_tui.rules.clock import Duration
from acme_tui.rules.dice import Die
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.words import bare, counted


def _points(
    text: str, rng: Random | None, given: list[Die | None]
) -> tuple[Counter[str], list[str]]:
    """By characteristic, with the dice in words. With no `rng`, dice count as nothing yet."""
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
    return points, thrown


def _recovery_name(persona: Persona) -> str:
    return f"Recovery of {persona.name}"


class Wound(Operation[PersonaReport, PersonaReport], frozen=True, kw_only=True):
    """`hit` and `heal` read like `Str 4, End 2D`; `heal` may be `all`.

    With a `recovery`, an activity of that length heals the rest.
    """

    who: str | Persona
    hit: str = ""
    heal: str = ""
    dice: str = ""
    recovery: str = ""

    def _wounded(self, draft: Draft, rng: Random | None) -> tuple[Persona, list[str]]:
        persona = draft.persona(self.who)
        if not persona.upp:
            raise Refusal(f"{persona.name} has no UPP to wound. Give a UPP first.")
        with blame_field("dice"):
            given = list(numbers.dice(self.dice, 6))
        with blame_field("hit"):
            lost, lines = _points(self.hit, rng, given)
        with blame_field("heal"):
            everything = bare(self.heal) in ("all", "full", "everything")
            healed, more = (
                (Counter(persona.wounds), []) if everything else _points(self.heal, rng, given)
            )
        if rng and given:
            raise Refusal("More dice were typed than the wounds ask for.", field="dice")
        wounds = {}
        for name, full in characteristics.values(persona.upp).items():
            total = persona.wounds.get(name, 0) + lost[name]
            if lost[name] and total > full:
                lines.append(f"{name} is at 0, with {counted(total - full, 'point')} left over")
            if lost[name] or healed[name]:
                total = max(min(total, full) - healed[name], 0)
            wounds[name] = total
        wounds = {name: points for name, points in wounds.items() if points}
        return replace(persona, wounds=wounds), lines + more

    def _recovery(self, draft: Draft) -> Duration | None:
        read = partial(times.duration, month_days=draft.state.house.month_days)
        return read_optional("recovery", self.recovery, read)

    def _longer_recovery_ends(self, state: State, persona: Persona, takes: Duration) -> int | None:
        """A recovery heals every wound, so a new scratch must not cut a long one short."""
        under_way = named(state.activities.values(), _recovery_name(persona))
        if not (self.hit.strip() and under_way and under_way.next_at):
            return None
        longer = under_way.next_at > state.now + takes.seconds(state.house.month_days)
        return under_way.next_at if longer else None

    def preview(self, draft: Draft) -> PersonaReport:
        state = draft.state
        persona, lines = self._wounded(draft, None)
        if takes := self._recovery(draft):
            if end := self._longer_recovery_ends(state, persona, takes):
                lines.append(f"Fully healed on {state.date(end)}, when the longer recovery ends")
            else:
                end = state.now + takes.seconds(state.house.month_days)
                lines.append(f"Fully healed on {state.date(end)}")
        return replace(report_persona(persona), warnings=tuple(lines))

    def run(self, draft: Draft) -> PersonaReport:
        before, takes = draft.persona(self.who), self._recovery(draft)
        persona, lines = self._wounded(draft, draft.rng)
        was, now = before.characteristics, persona.characteristics
        if persona != before or lines:
            draft.put(persona)
            moves = [f"{name} {was[name]} → {now[name]}" for name in now if was[name] != now[name]]
            verb = "is wounded" if self.hit.strip() else "heals"
            text = f"{persona.name} {verb}: {', '.join(moves) or 'no change'}"
            draft.log(
                "persona", text, personas=(persona.id,), secret=persona.npc, lines=tuple(lines)
            )
        if takes and (end := self._longer_recovery_ends(draft.state, persona, takes)):
            draft.warn(f"{persona.name}'s longer recovery goes on, until {draft.state.date(end)}.")
        elif takes:
            name, gifts = _recovery_name(persona), Gifts(heals=True)
            start_activity(draft, Activity(0, name, takes, 1, (persona.id,), gifts=gifts))
        return report_persona(persona)
