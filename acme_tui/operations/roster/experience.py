"""Awarding EXPS and confirming Levels."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import PersonaReport, report_persona
from acme_tui.campaign.saved.entries import Share
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import with_point
from acme_tui.operations import typed_lists
from acme_tui.operations.base import DicelessOperation, Operation
from acme_tui.operations.roster.subjects import read_subjects
from acme_tui.operations.typed_lists import TypedList
from acme_tui.parsing import numbers
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field

Amounts = Sequence[tuple[Persona, int]]


def pay(draft: Draft, seen: Persona, exps: int) -> Share:
    persona = draft.current(seen)
    name = draft.state.short_names[persona.id]
    total = limits.within(f"{name}'s EXPS", persona.exps + exps, 0, limits.EXPS)
    draft.put(replace(persona, exps=total))
    return Share(who=persona.name, persona=persona.id, exps=exps)


def award(
    draft: Draft, amounts: Amounts, reason: str, *, secret: bool, caused_by: int | None
) -> None:
    for npc in (False, True):  # a referee persona's EXPS are part of its sheet
        shares = tuple(pay(draft, persona, exps) for persona, exps in amounts if persona.npc == npc)
        if shares:
            draft.log(
                "award",
                wording.award_text(shares, reason),
                personas=tuple(share.persona for share in shares),
                shares=shares,
                reason=reason,
                caused_by=caused_by,
                secret=secret or npc,
            )


class AwardExps(
    Operation[PersonaReport | list[PersonaReport], list[Share]], frozen=True, kw_only=True
):
    """Give EXPS to a persona, to each of `A, B`, or to each of the `party`."""

    who: str
    exps: int | str
    reason: str = ""
    shares: TypedList = ""  # those who get another amount: `Marek=200, Pell=50`
    secret: bool = False
    for_roll: int | None = None  # the entry of the won DD task that these EXPS are the grant for

    def _check_roll(self, draft: Draft) -> None:
        if self.for_roll is None:
            return
        entry = draft.standing_entry(self.for_roll)
        if entry.void or entry.subkind != "task" or not entry.rolls[0].result.exps_offered:
            raise Refusal(f"Entry {entry.id} is not a won DD task, so it offers no EXPS.")

    def _amounts(self, draft: Draft) -> Amounts:
        with blame_field("who"):
            paid = typed_lists.read_personas(draft, self.who)
            if not paid:
                raise Refusal("Name who gets them, or type party.")
        with blame_field("exps"):
            each = numbers.whole(str(self.exps) or "0", "EXPS", -limits.EXPS, limits.EXPS)
        with blame_field("shares"):
            uneven = typed_lists.read_shares(draft.known, self.shares, paid)
        return [(persona, uneven.get(persona.id, each)) for persona in paid]

    def preview(self, draft: Draft) -> list[Share]:
        return [Share(persona.name, persona.id, exps) for persona, exps in self._amounts(draft)]

    def run(self, draft: Draft) -> PersonaReport | list[PersonaReport]:
        amounts = self._amounts(draft)
        if not any(exps for _, exps in amounts):
            raise Refusal(
                "That awards nothing. Give someone more or less than 0 EXPS.", field="exps"
            )
        self._check_roll(draft)
        reason = one_line(self.reason, "The reason")
        award(draft, amounts, reason, secret=self.secret, caused_by=self.for_roll)
        paid = [report_persona(draft.current(persona)) for persona, _ in amounts]
        return paid[0] if len(paid) == 1 else paid


def _one_for_each(state: State, text: str, levels: int) -> list[str]:
    """The last name takes the points that are left."""
    names = list(read_subjects(state, text))
    if len(names) > levels:
        raise Refusal(f"There is one point for each new Level, so name at most {levels}.")
    return names + names[-1:] * (levels - len(names))


class ConfirmLevel(DicelessOperation[PersonaReport], frozen=True, kw_only=True):
    """Each new Level adds a point to an interest and one to an expertise, if they are named."""

    who: str | Persona
    interest: str = ""
    expertise: str = ""

    def run(self, draft: Draft) -> PersonaReport:
        persona = draft.persona(self.who)
        if persona.ready_for_level is None:
            name = draft.state.short_names[persona.id]
            raise Refusal(
                f"{name} has {persona.exps:,} EXPS, too few for Level {persona.level + 1}. "
                "Award more, or edit the Level."
            )
        levels = persona.ready_for_level - persona.level
        with blame_field("interest"):
            interests = _one_for_each(draft.known, self.interest, levels)
        with blame_field("expertise"):
            expertise = _one_for_each(draft.known, self.expertise, levels)
        persona = draft.put(
            replace(
                persona,
                level=persona.ready_for_level,
                interests=reduce(with_point, interests, persona.interests),
                expertise=reduce(with_point, expertise, persona.expertise),
            )
        )
        text = f"{persona.name} reaches Level {persona.level}"
        if gains := Counter(interests + expertise):
            text += ": " + ", ".join(f"{name} {points:+}" for name, points in gains.items())
        draft.log("level", text, personas=(persona.id,), secret=persona.npc)
        return report_persona(persona)
