"""Promising gifts, giving them on a success, and taking them back after a correction."""

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.saved.entries import Entry, Facts, following
from acme_tui.campaign.saved.older_facts import is_recovery
from acme_tui.campaign.saved.records import NO_GIFTS, Activity, Gifts, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import gifted, gifted_lab
from acme_tui.operations.lab_steps import names_with_no_bonus, with_bonuses
from acme_tui.operations.roster.subjects import read_subjects, refuse_slips
from acme_tui.operations.stock_steps import log_move, read_moves
from acme_tui.parsing import sheets
from acme_tui.rules.refusal import Refusal, blame_field


class TypedGifts(Struct, frozen=True, kw_only=True):
    """None leaves that kind of gift as it was, and a blank clears it."""

    toy: str | None = None
    lab: str | None = None
    skill: str | None = None
    stock: str | None = None
    heals: bool | None = None

    @property
    def labs_with_no_bonus(self) -> list[str]:
        return names_with_no_bonus(self.lab or "")


def read_gifts(state: State, typed: TypedGifts, gifts: Gifts = NO_GIFTS) -> Gifts:
    if typed.toy is not None:
        with blame_field("gives_toy"):
            gifts = replace(gifts, toys=sheets.read_toys(typed.toy))
    if typed.lab is not None:
        with blame_field("gives_lab"):
            labs = with_bonuses(typed.lab, (lab.name for lab in state.labs.values()))
            gifts = replace(gifts, labs=sheets.read_bonuses(labs, "The lab"))
            if not all(lab.name for lab in gifts.labs):
                raise Refusal("A lab that is given needs a name, as in garage +10.")
    if typed.skill is not None:
        with blame_field("gives_skill"):
            refuse_slips(state, typed.skill, also=gifts.skills)
            gifts = replace(gifts, skills=read_subjects(state, typed.skill))
    if typed.stock is not None:
        with blame_field("gives_stock"):
            gifts = replace(gifts, stocks=read_moves(state, typed.stock))
    return gifts if typed.heals is None else replace(gifts, heals=typed.heals)


def give(draft: Draft, source: Project | Activity, success: Entry) -> None:
    """Give the gifts of a success.

    Each is an entry of its own, so that it can be secret or taken back by itself.
    """
    for persona_id in success.personas:
        give_to(draft, source, success, persona_id)
    about = _about(source) | following(success)
    for lab in source.gifts.labs:
        kept = draft.put(gifted_lab(draft.state, lab, draft.next_id))
        draft.log("gift", f"Lab gained: {kept.name} {kept.bonus:+}", **about)
    for move in source.gifts.stocks:
        log_move(draft, move, source.name, "gift", **about)


def give_to(draft: Draft, source: Project | Activity, success: Entry, persona_id: int) -> None:
    state, about = draft.state, _about(source) | following(success)
    leads = persona_id == success.personas[0]
    persona, gains = gifted(state, state.personas[persona_id], source.gifts, leads=leads)
    if gains:
        draft.put(persona)
        label, secret = ", ".join(gains), about["secret"] or persona.npc
        facts = about | Facts(personas=(persona.id,), secret=secret, label=label)
        if isinstance(source, Activity) and is_recovery(source):
            facts["part_of"] = source.first_entry
        draft.log("gift", f"{persona.name} gains {label}", **facts)


def _about(source: Project | Activity) -> Facts:
    if isinstance(source, Activity):
        return Facts(activity=source.id, secret=source.secret)
    return Facts(project=source.id, secret=False)
