"""Adding, editing and retiring personas."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.secrets import secret_exps
from acme_tui.campaign.reports.objects import PersonaReport, report_persona
from acme_tui.campaign.saved.persona import BLANK, FIELDS, Fields, Persona, read_fields
from acme_tui.campaign.saved.state import State, named
from acme_tui.campaign.today.players import player_of
from acme_tui.campaign.today.wounds import recovery_name, recovery_of
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.roster.experience import award
from acme_tui.parsing.sheets import show_field
from acme_tui.parsing.text import required
from acme_tui.rules import experience, limits
from acme_tui.rules.refusal import Refusal, quoted

TypedSheet = Mapping[str, str | int | bool]
_PUBLIC = [name for name, field in FIELDS.items() if field.public]
_PRIVATE = [name for name, field in FIELDS.items() if not field.public]


def read_sheet(sheet: TypedSheet) -> Fields:
    return read_fields({name: show_field(value) for name, value in sheet.items()})


def difference(name: str, before: Persona, after: Persona) -> str:
    old, new = getattr(before, name), getattr(after, name)
    word = FIELDS[name].log_word or name
    if name == "exps":  # the totals may hold secret awards
        return f"{word} {new - old:+,}"
    if name in ("skills", "interests", "expertise"):
        return _difference_of_levels(word, old, new)
    return _from_and_to(word, old, new)


def _difference_of_levels(word: str, old: dict[str, int], new: dict[str, int]) -> str:
    """Name only the skills or subjects that differ."""
    lost, gained = _levels_not_in(new, old), _levels_not_in(old, new)
    if lost == old or (lost and gained):  # otherwise "none" would be untrue
        return _from_and_to(word, lost, gained)
    if gained:
        return f"{word} added: {show_field(gained)}"
    return f"{word} removed: {show_field(lost)}"


def _levels_not_in(other: dict[str, int], levels: dict[str, int]) -> dict[str, int]:
    return {name: level for name, level in levels.items() if other.get(name) != level}


def _from_and_to(word: str, old: Any, new: Any) -> str:
    return f"{word} {show_field(old) or 'none'} → {show_field(new) or 'none'}"


def _checked(state: State, persona: Persona) -> Persona:
    name = required(persona.name, "The name", limits.NAME, "name")
    twin = named((other for other in state.personas.values() if other.id != persona.id), name)
    if twin:
        retired = " (retired)" if twin.retired else ""
        raise Refusal(
            f"{quoted(twin.name)}{retired} is already on the roster. Pick another name.",
            field="name",
        )
    if persona.wounds and not persona.upp:
        raise Refusal(f"{name} has no UPP to wound. Give a UPP first.", field="wounds")
    return replace(persona, name=name)


def _with_private_fields_of(model: Persona, persona: Persona) -> Persona:
    return replace(persona, **{name: getattr(model, name) for name in _PRIVATE})


def _log_private_fields(draft: Draft, wanted: Persona) -> Persona:
    """Change each field that not all players see, in an entry of its own."""
    persona = draft.current(wanted)
    for name in _PRIVATE:
        was, value = getattr(persona, name), getattr(wanted, name)
        if value == was:
            continue
        persona = draft.put(replace(persona, **{name: value}))
        if FIELDS[name].players_own:
            text = f"{FIELDS[name].label} of {persona.name}: {_newly_written(was, value)}"
            draft.log("persona", text, personas=(persona.id,), owner=persona.id)
        else:
            shown = " ".join(show_field(value).split()) or "cleared"
            text = f"{FIELDS[name].label} on {persona.name}: {shown}"
            draft.log("persona", text, personas=(persona.id,), secret=True)
    return persona


def _newly_written(was: str, text: str) -> str:
    old = set(was.splitlines())
    new = [line for line in text.splitlines() if line and line not in old]
    return " ".join(new) or ("shortened" if text else "cleared")


def new_persona(persona_id: int, fields: Fields) -> Persona:
    """A persona with those fields. Without EXPS, it starts at its Level's threshold."""
    persona = Persona(persona_id, **fields)
    if "exps" in fields:
        return persona
    return replace(persona, exps=experience.threshold(persona.vocation, persona.level))


def add_persona(draft: Draft, fields: Fields) -> Persona:
    wanted = _checked(draft.state, new_persona(draft.next_id, fields))
    persona = draft.put(_with_private_fields_of(BLANK, wanted))
    sheet = [
        f"{FIELDS[name].log_word or name} {show_field(getattr(persona, name))}"
        for name in _PUBLIC
        if name != "name" and getattr(persona, name) != getattr(BLANK, name)
    ]
    draft.log(
        "persona",
        f"{persona.name} joins the roster",
        label="joins",
        personas=(persona.id,),
        secret=persona.npc,
        lines=("; ".join(sheet),) if sheet else (),
    )
    return _log_private_fields(draft, wanted)


def _secret_exps(draft: Draft, persona: Persona) -> int:
    if persona.npc:
        return 0
    history = draft.history_back_to(persona.id)
    return secret_exps(history, persona.id, history.rows, draft.state.hidden_ids)


def _with_secret_exps_taken_first(draft: Draft, persona: Persona, total: int) -> Persona:
    """Cancel in secret any secret award that the total is set back past, or it would show."""
    hidden, change = _secret_exps(draft, persona), total - persona.exps
    if hidden * change >= 0:
        return persona
    taken = min(change, -hidden, key=abs)
    award(draft, [(persona, taken)], "the total was set", secret=True, caused_by=None)
    name = draft.state.short_names[persona.id]
    draft.warn(f"That cancels {abs(taken):,} of the EXPS that {name} had in secret.")
    return draft.current(persona)


def _with_unearned_exps_moved(draft: Draft, before: Persona, after: Persona) -> Persona:
    """EXPS that players know only as a Level's threshold follow the Level."""
    hidden = _secret_exps(draft, before)
    if before.exps - hidden != experience.threshold(before.vocation, before.level):
        return after
    return replace(after, exps=max(experience.threshold(after.vocation, after.level) + hidden, 0))


def edit_persona(draft: Draft, seen: Persona, fields: Fields) -> Persona:
    before = draft.current(seen)
    after = _checked(draft.state, draft.edited(seen, fields))
    if after.exps != before.exps:
        before = _with_secret_exps_taken_first(draft, before, after.exps)
    elif after.level != before.level and "exps" not in fields:
        after = _with_unearned_exps_moved(draft, before, after)
    _log_public_fields(draft, before, after)
    return _log_private_fields(draft, after)


def _log_public_fields(draft: Draft, before: Persona, after: Persona) -> None:
    changed = [name for name in _PUBLIC if getattr(before, name) != getattr(after, name)]
    if not changed:
        return
    draft.put(_with_private_fields_of(before, after))
    if after.name != before.name and (recovery := recovery_of(draft.state, after)):
        draft.put(replace(recovery, name=recovery_name(after), recovery=True))
    text = "; ".join(difference(name, before, after) for name in changed)
    if before.npc and not after.npc:  # the old values were the referee's alone
        text = "now a player persona"
    draft.log("persona", f"{after.name}: {text}", personas=(after.id,), secret=after.npc)


class AddPersona(DicelessOperation[PersonaReport], frozen=True, kw_only=True):
    """Add a persona. `sheet` holds any other fields, as they would be typed."""

    name: str
    sheet: TypedSheet = {}

    def run(self, draft: Draft) -> PersonaReport:
        return report_persona(add_persona(draft, read_sheet({"name": self.name, **self.sheet})))


class EditPersona(DicelessOperation[PersonaReport], frozen=True, kw_only=True):
    """Change the fields in `sheet`, and leave the others."""

    answers_from_view = True

    who: str | Persona
    sheet: TypedSheet

    def owner(self, draft: Draft) -> str | None:
        """The persona's player, if every field is one that is a player's own to write."""
        if all(name in FIELDS and FIELDS[name].players_own for name in self.sheet):
            return player_of(draft.state, draft.persona(self.who).id)
        return None

    def run(self, draft: Draft) -> PersonaReport:
        persona = draft.persona(self.who)
        seen = self.who if isinstance(self.who, Persona) else persona
        return report_persona(edit_persona(draft, seen, read_sheet(self.sheet)))


class RetirePersona(DicelessOperation[PersonaReport], frozen=True, kw_only=True):
    who: str | Persona
    back: bool = False  # bring them back instead

    def run(self, draft: Draft) -> PersonaReport:
        persona = draft.persona(self.who)
        if persona.retired != self.back:
            name = draft.state.short_names[persona.id]
            raise Refusal(f"{name} is {'not' if self.back else 'already'} retired.")
        persona = draft.put(replace(persona, retired=not self.back))
        move = "returns" if self.back else "retires"
        text = f"{persona.name} {move}"
        draft.log("persona", text, personas=(persona.id,), secret=persona.npc, label=move)
        return report_persona(persona)
