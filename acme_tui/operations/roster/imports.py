"""Importing characters from a text."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import PersonaReport, Report, report_persona
from acme_tui.campaign.saved.persona import Fields, Persona, read_fields
from acme_tui.campaign.saved.records import StockMove
from acme_tui.campaign.saved.state import State, named
from acme_tui.exchange.characters.imported import Imported, Part
from acme_tui.exchange.characters.reader import read_characters
from acme_tui.exchange.characters.vocabulary import POINTABLE
from acme_tui.operations.base import Operation
from acme_tui.operations.roster.personas import add_persona, edit_persona, new_persona
from acme_tui.operations.stock_steps import log_move
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.skills import skill_key
from acme_tui.rules.words import counted, fold, listed

__all__ = ["POINTABLE", "ImportPersonas", "Incoming", "Part"]
_LABELS_NAMED = 5


@lru_cache(maxsize=1)  # a preview is asked for at every keystroke
def _read_once(text: str, pointed: tuple[tuple[str, str], ...]) -> Imported:
    return read_characters(text, dict(pointed))


def _differ_by_rank(name: str, other: str) -> bool:
    shorter, longer = sorted((fold(name), fold(other)), key=len)
    return " " in shorter and longer.endswith(f" {shorter}")


def known_as(state: State, name: str) -> Persona | None:
    """The persona with that name, or whose full name differs only by a rank before it."""
    if exact := named(state.personas.values(), name):
        return exact
    ranked = [persona for persona in state.personas.values() if _differ_by_rank(name, persona.name)]
    return ranked[0] if len(ranked) == 1 else None


def matched(state: State, sheets: Sequence[Fields]) -> list[Persona | None]:
    """Whom each sheet would update.

    No persona is updated twice, and an exact name has first claim.
    """
    exact = {
        persona.id for sheet in sheets if (persona := named(state.personas.values(), sheet["name"]))
    }
    found: list[Persona | None] = []
    for sheet in sheets:
        known = known_as(state, sheet["name"])
        claimed = (
            known
            and fold(known.name) != fold(sheet["name"])
            and (known.id in exact or known in found)
        )
        found.append(None if claimed else known)
    return found


class Incoming(Struct, frozen=True):
    place: int
    fields: Fields
    known: Persona | None  # whom it updates
    skipped: bool
    belongings: dict[str, int]  # the cash and gear that it will be given

    @property
    def persona(self) -> Persona:
        if self.known:
            return replace(self.known, **_as_update(self.known, self.fields))
        return new_persona(0, self.fields)


class ImportPreview(Report, frozen=True, kw_only=True):
    incoming: list[Incoming]
    parts: list[Part]  # not understood, guessed at, or pointed at a field


class ImportReport(Report, frozen=True, kw_only=True):
    personas: list[PersonaReport]
    updated: list[str]
    not_understood: list[Part]


class ImportPersonas(Operation[ImportReport, ImportPreview], frozen=True, kw_only=True):
    """Add each character in `text`, or update the persona of that name.

    `edits` and `skipped` go by a character's place in the text, from 0. `fields` says what is under
    a label, or at a place such as `line 2`, throughout the text.
    """

    text: str
    edits: Mapping[int, Mapping[str, str]] = {}
    skipped: frozenset[int] = frozenset()
    npc: bool = False  # make them all referee personas
    fields: Mapping[str, str] = {}

    def preview(self, draft: Draft) -> ImportPreview:
        read = _read_once(self.text, tuple(self.fields.items()))
        if not (read.sheets or read.parts):
            raise _none_found(read.warnings)
        sheets = [
            sheet | ({"npc": True} if self.npc else {}) | read_fields(self.edits.get(place, {}))
            for place, sheet in enumerate(read.sheets)
        ]
        owners = {stock.owner for stock in draft.state.stocks.values()}
        incoming = [
            Incoming(
                place,
                sheets[place],
                known,
                skipped=place in self.skipped,
                # An old file knows nothing of what was bought and spent in play.
                belongings={} if known and known.id in owners else read.belongings[place],
            )
            for place, known in enumerate(matched(draft.state, sheets))
        ]
        warnings = (*read.warnings, *_lost_skills(draft.state, incoming))
        return ImportPreview(incoming=incoming, parts=list(read.parts.values()), warnings=warnings)

    def run(self, draft: Draft) -> ImportReport:
        preview = self.preview(draft)
        unread = [part for part in preview.parts if not part.read_as]
        if not preview.incoming:
            raise _none_found(preview.warnings, unread)
        if (last := max(self.skipped, default=0)) >= len(preview.incoming):
            found = counted(len(preview.incoming), "character")
            raise Refusal(f"It has {found}, so there is no number {last + 1} to skip.")
        taken = [sheet for sheet in preview.incoming if not sheet.skipped]
        reports = [report_persona(_take_in(draft, sheet)) for sheet in taken]
        updated = [sheet.known.name for sheet in taken if sheet.known]
        return ImportReport(
            personas=reports, updated=updated, not_understood=unread, warnings=preview.warnings
        )


def _take_in(draft: Draft, sheet: Incoming) -> Persona:
    """Add or update the persona, and give them their belongings."""
    if sheet.known:
        persona = edit_persona(draft, sheet.known, _as_update(sheet.known, sheet.fields))
    else:
        persona = add_persona(draft, sheet.fields)
    for name, amount in sheet.belongings.items():
        log_move(draft, StockMove(name, amount), "imported", owner=persona.id)
    return persona


def _none_found(warnings: Sequence[str], unread: Sequence[Part] = ()) -> Refusal:
    first = f" {warnings[0].rstrip('.')}." if warnings else ""
    advice = "Each needs a name, and a UPP or other fields of a sheet."
    if labels := [quoted(part.label) for part in unread[:_LABELS_NAMED]]:
        advice += f" You can point {listed(labels, ' or ')} at a field."
    return Refusal(f"No characters were found.{first} {advice}")


def _as_update(known: Persona, fields: Fields) -> Fields:
    """Imported fields as an update, which keeps the name and any journal and adds to the notes."""
    fresh = [line for line in fields.get("notes", "").splitlines() if line not in known.notes]
    notes = "\n".join(filter(None, [known.notes, *fresh]))
    journal = known.journal or fields.get("journal", "")
    return {**fields, "name": known.name, "notes": notes, "journal": journal}


def _lost_skills(state: State, incoming: Sequence[Incoming]) -> list[str]:
    """Warn of the skills that an update lowers: an old file lacks what was learnt in play."""
    losses = []
    for each in incoming:
        if not each.known or each.skipped:
            continue
        levels = {skill_key(name): level for name, level in each.persona.skills.items()}
        lost = [
            f"{name}-{level}"
            for name, level in each.known.skills.items()
            if levels.get(skill_key(name), level - 1) < level
        ]
        if lost:
            losses.append(f"{', '.join(lost)} from {state.short_names[each.known.id]}")
    return [f"This import takes {'; '.join(losses)}."] if losses else []
