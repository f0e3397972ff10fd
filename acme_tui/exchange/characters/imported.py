"""What an import has read so far."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from acme_tui.campaign.saved.persona import FIELDS, Fields, read_fields
from acme_tui.exchange.characters.belongings import belongings_in
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import bare

_FIELD_BY_HEADING = {
    bare(heading): name
    for name, field in FIELDS.items()
    for heading in filter(None, [name, field.heading, *field.other_headings.split(",")])
}


def field_for(heading: str) -> str | None:
    return _FIELD_BY_HEADING.get(bare(heading))


class Imported(Struct):
    sheets: list[Fields] = []
    belongings: list[dict[str, int]] = []  # for each sheet
    warnings: list[str] = []
    nameless: int = 0

    def note_unknown(self, what: str, headings: Iterable[str]) -> None:
        if names := ", ".join(list(dict.fromkeys(headings))[: limits.TAGS]):
            warning = f"{what} not understood, and kept in the notes: {names}."
            self.warnings += [] if warning in self.warnings else [warning]

    def add(self, where: str, typed: Mapping[str, str], notes: list[str], plain: list[str]) -> None:
        """A field that cannot be read costs a warning and goes to the notes; the rest of the
        persona is kept. Cash and gear are looked for in the `plain` notes, which tell no story.
        """
        sheet: Fields = {}
        notes = [*filter(None, [typed.get("notes")]), *notes]
        if seventh := re.fullmatch(r"\w{6}(-\w\w?)", typed.get("upp", "").strip()):
            typed = {**typed, "upp": typed["upp"].strip()[:6]}
            notes.append(f"After the UPP: {seventh[1]}")
            self.warnings.append(
                f"{where}: the UPP's {seventh[1]}, perhaps Psi, is kept in the notes."
            )
        for name, text in typed.items():
            try:
                sheet |= read_fields({name: text}) if text.strip() and name != "notes" else {}
            except Refusal as refusal:
                self.warnings.append(
                    f"{where}: {refusal}" + (" Kept in the notes." if name != "name" else "")
                )
                notes.append(f"{name}: {text}")
        if "name" not in sheet:
            self.warnings.append(f"{where} has no name, and was left out.")
            self.nameless += 1
            if self.nameless > limits.IMPORTED:
                raise Refusal(f"Over {limits.IMPORTED:,} rows have no name. Check the Name column.")
            return
        if "upp" not in sheet:
            sheet.pop("wounds", None)
        if kept := "\n".join(notes):
            if len(kept) > limits.NOTE:
                self.warnings.append(f"{where}: the notes were cut to {limits.NOTE:,} characters.")
            sheet |= read_fields({"notes": kept[: limits.NOTE]})
        self.sheets.append(sheet)
        owned = list(belongings_in(plain).items())
        room = limits.GEAR - sum(map(len, self.belongings))
        full = f"Past the first {limits.GEAR:,} things, cash and gear are only kept in the notes."
        if len(owned) > room and full not in self.warnings:
            self.warnings.append(full)
        self.belongings.append(dict(owned[:room]))
        if len(self.sheets) > limits.IMPORTED:
            raise Refusal(f"An import takes at most {limits.IMPORTED:,} personas. Split the file.")
