"""Awarding EXPS and confirming Levels."""

from collections.abc import Sequence

from msgspec.structs import replace

from acme_tui.campaign.actions.personas import warn_of_illegal_teams
from acme_tui.campaign.draft import Draft
from acme_tui.campaign.entries import Share
from acme_tui.campaign.persona import Persona
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal


def pay(draft: Draft, seen: Persona, exps: int) -> Share:
    before = draft.current(seen)
    total = limits.within(f"{before.name}'s EXPS", before.exps + exps, 0, limits.EXPS)
    after = draft.put(replace(before, exps=total))
    if after.ready_for_level and after.ready_for_level != before.ready_for_level:
        draft.warnings.append(f"{after.name} is ready for Level {after.ready_for_level}.")
    return Share(after.name, after.id, exps)


def award(
    draft: Draft, amounts: Sequence[tuple[Persona, int]], reason: str = "", *, secret: bool = False
) -> list[Persona]:
    if not any(exps for _, exps in amounts):
        raise Refusal("That awards nothing. Give someone more or less than 0 EXPS.", field="exps")
    reason = one_line(reason, "The reason")
    for npc in (False, True):  # a referee persona's EXPS are part of its sheet
        shares = tuple(pay(draft, persona, exps) for persona, exps in amounts if persona.npc == npc)
        if not shares:
            continue
        if len({share.exps for share in shares}) == 1:
            each = " each" if len(shares) > 1 else ""
            text = f"{shares[0].exps:,} EXPS{each} to {', '.join(share.who for share in shares)}"
        else:
            text = "EXPS to " + ", ".join(f"{share.who} {share.exps:,}" for share in shares)
        personas = tuple(share.persona for share in shares)
        draft.log(
            "award",
            f"{text}: {reason}" if reason else text,
            personas=personas,
            shares=shares,
            secret=secret or npc,
        )
    return [draft.current(persona) for persona, _ in amounts]


def confirm_level(draft: Draft, seen: Persona) -> Persona:
    persona = draft.current(seen)
    if persona.ready_for_level is None:
        raise Refusal(
            f"{persona.name} has {persona.exps:,} EXPS, too few for Level {persona.level + 1}. "
            "Award more, or edit the Level."
        )
    persona = draft.put(replace(persona, level=persona.ready_for_level))
    draft.log(
        "level",
        f"{persona.name} reaches Level {persona.level}",
        personas=(persona.id,),
        secret=persona.npc,
    )
    warn_of_illegal_teams(draft, persona)
    return persona
