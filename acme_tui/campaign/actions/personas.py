"""Adding, editing, retiring and importing personas."""

from collections.abc import Sequence

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.persona import FIELDS, Fields, Persona
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.state import State, named
from acme_tui.parsing.sheets import show_field
from acme_tui.parsing.text import required
from acme_tui.rules import experience, limits
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.rules.words import fold


def _differences(before: Persona, after: Persona) -> list[str]:
    """Notes are left out: they go in a secret entry of their own."""
    found = []
    for name in FIELDS:
        old, new = getattr(before, name), getattr(after, name)
        if old != new and name != "notes":
            if name == "skills":
                old, new = (
                    {skill: a[skill] for skill in a if a[skill] != b.get(skill)}
                    for a, b in ((old, new), (new, old))
                )
            found.append(
                f"{FIELDS[name].log_word or name} {show_field(old) or 'none'} → "
                f"{show_field(new) or 'none'}"
            )
    return found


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


def _keep_notes(draft: Draft, persona: Persona, notes: str) -> Persona:
    if notes != persona.notes:
        persona = draft.put(replace(persona, notes=notes))
        text = f"Notes on {persona.name}: {' '.join(notes.split()) or 'cleared'}"
        draft.log("persona", text, personas=(persona.id,), secret=True)
    return persona


def add(draft: Draft, fields: Fields) -> Persona:
    persona = Persona(draft.next_id, **{**fields, "notes": ""})
    if "exps" not in fields:
        persona = replace(persona, exps=experience.threshold(persona.vocation, persona.level))
    persona = draft.put(_checked(draft.state, persona))
    blank = Persona(persona.id, persona.name)
    sheet = [
        f"{FIELDS[name].log_word or name} {show_field(getattr(persona, name))}"
        for name in FIELDS
        if getattr(persona, name) != getattr(blank, name)
    ]
    lines = ("; ".join(sheet),) if sheet else ()
    draft.log(
        "persona",
        f"{persona.name} joins the roster",
        personas=(persona.id,),
        secret=persona.npc,
        lines=lines,
    )
    return _keep_notes(draft, persona, fields.get("notes", ""))


def edit(draft: Draft, seen: Persona, fields: Fields) -> Persona:
    before = draft.current(seen)
    after = _checked(draft.state, draft.edited(seen, fields))
    unearned = after.exps == before.exps == experience.threshold(before.vocation, before.level)
    if unearned and after.level != before.level and "exps" not in fields:
        after = replace(after, exps=experience.threshold(after.vocation, after.level))
    persona = before
    if changes := _differences(before, after):
        persona = draft.put(replace(after, notes=before.notes))
        if before.npc and not after.npc:  # the old values were the referee's alone
            changes = ["now a player persona"]
        draft.log(
            "persona", f"{after.name}: {'; '.join(changes)}", personas=(after.id,), secret=after.npc
        )
        warn_of_illegal_teams(draft, after)
    return _keep_notes(draft, persona, after.notes)


def retire(draft: Draft, seen: Persona, *, retired: bool = True) -> Persona:
    persona = draft.current(seen)
    if persona.retired == retired:
        raise Refusal(f"{persona.name} is {'already' if retired else 'not'} retired.")
    persona = draft.put(replace(persona, retired=retired))
    text = f"{persona.name} {'retires' if retired else 'returns'}"
    draft.log("persona", text, personas=(persona.id,), secret=persona.npc)
    warn_of_illegal_teams(draft, persona)
    return persona


def warn_of_illegal_teams(draft: Draft, persona: Persona) -> None:
    for project in draft.state.projects.values():
        progress = Progress(draft.state, project)
        if (
            not progress.finished
            and any(seat.persona == persona.id for seat in project.team)
            and progress.faults
        ):
            draft.warnings.append(
                f"The team of {project.name} is illegal: {' '.join(progress.faults)}"
            )


def known_as(state: State, name: str) -> Persona | None:
    """The persona an imported name stands for: the same name, or a full name with a rank before
    it.
    """
    if exact := named(state.personas.values(), name):
        return exact
    ranked = [
        persona
        for persona in state.personas.values()
        for shorter, longer in [sorted((fold(name), fold(persona.name)), key=len)]
        if " " in shorter and longer.endswith(f" {shorter}")
    ]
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


def import_sheets(draft: Draft, sheets: Sequence[tuple[Fields, Persona | None]]) -> list[Persona]:
    """Each sheet adds a persona, or updates the one beside it.

    An update keeps the name, and adds to the notes.
    """
    imported = []
    for fields, known in sheets:
        if known is None:
            imported.append(add(draft, fields))
            continue
        fresh = [line for line in fields.get("notes", "").splitlines() if line not in known.notes]
        notes = "\n".join(filter(None, [known.notes, *fresh]))
        imported.append(edit(draft, known, {**fields, "name": known.name, "notes": notes}))
    return imported
