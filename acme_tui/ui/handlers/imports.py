"""Importing characters, with a preview before anything changes."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from rich.text import Text

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Stock
from acme_tui.operations.roster.imports import ImportPersonas, Incoming
from acme_tui.rules.words import counted
from acme_tui.ui import commands
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Values
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.dialogs.source_form import SourceForm
from acme_tui.ui.handlers.import_parts import parts_chooser
from acme_tui.ui.handlers.personas import sheet_form
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.personas import RosterColumns, carries_lines, sheet_lines
from acme_tui.ui.render.text import Drawing, Lines, line, lines
from acme_tui.ui.widgets.fields import YES_NO


def import_characters(app: Referee) -> None:
    hint = "Traveller text, Markdown, CSV, YAML or JSON"
    app.open(SourceForm("Import characters", hint, partial(ImportChooser, app), app.open))


def import_pasted(app: Referee, text: str) -> None:
    app.open(ImportChooser(app, text))


def _new_places(before: list[str], after: list[str]) -> dict[int, int]:
    """Where each persona that was read is now: by name, if more or fewer are found."""
    if len(before) == len(after):
        return {place: place for place in range(len(before))}
    return {place: after.index(name) for place, name in enumerate(before) if name in after}


class ImportChooser(Chooser[Incoming]):
    leave_word = "cancel"

    def __init__(self, referee: Referee, text: str) -> None:
        self.referee, self.operation = referee, ImportPersonas(text=text)
        super().__init__("", self._incoming, self._row, detail=self._sheet, header=self._header)
        self._warnings_key = Key("w", "warnings", self._show_warnings)
        self._point_key = Key("p", "point", self._point)
        self.rows.empty = [line(("No characters yet. Press p to say what each part is.", "faint"))]
        self.add_class("tall")
        self.keys.append(Key("enter", "import", self._take_all))
        self.offer("e", "edit", self._edit).offer(" ", "skip", self._skip)
        self.offer("n", "referee's", lambda incoming: self._mark_referees([incoming]))
        self.keys.append(Key("N", "all referee's", lambda: self._mark_referees(self.rows.items)))
        self._incoming()  # refuses a text that cannot be read, before the dialog opens

    @property
    def is_changed(self) -> bool:
        return self.holds_work or self.operation != ImportPersonas(text=self.operation.text)

    def _incoming(self) -> list[Incoming]:
        """A skip or an edit changes the columns and the warnings too."""
        preview = self.referee.campaign.preview(self.operation)
        house = self.referee.view.state.house
        self._columns = RosterColumns((each.persona for each in preview.incoming), house)
        self.warnings = lines(preview.warnings, "warn")
        title = f"Import {counted(len(preview.incoming), 'character')}"
        self.keys = [key for key in self.keys if key not in (self._warnings_key, self._point_key)]
        self._parts = preview.parts
        if self._parts:
            self.keys.append(self._point_key)
        if self.warnings:
            title += f" · {counted(len(self.warnings), 'warning')}"
            self.keys.insert(1, self._warnings_key)
        self.box.border_title = title
        self.hint_bar.refresh()
        return preview.incoming

    def _header(self, width: int) -> Text:
        return line(" " * 7, self._columns.header(width - 7))

    def _row(self, incoming: Incoming, width: int) -> Text:
        verb, role = ("update", "warn") if incoming.known else ("add", "good")
        if incoming.skipped:
            verb, role = "skip", "faint"
        return line((f"{verb:7}", role), self._columns.row(incoming.persona, width - 7))

    def _sheet(self, incoming: Incoming) -> Drawing:
        def draw(width: int) -> Lines:
            player = incoming.persona.player
            is_left = any(part.label not in self.operation.fields for part in self._parts)
            sheet = [
                *([line(("Player    ", "faint"), player)] if player else ()),
                *sheet_lines(incoming.persona, self.referee.view.state.house, width),
                *carries_lines(
                    Stock(0, name, count) for name, count in incoming.belongings.items()
                ),
                *([line(("Press p to point a part at a field.", "key"))] if is_left else ()),
                *self.warnings,
            ]
            if incoming.known and not incoming.skipped:
                return [
                    line((f"{incoming.known.name} is on the roster, and will be updated.", "warn")),
                    *sheet,
                ]
            return sheet

        return draw

    def _edit(self, incoming: Incoming) -> None:
        def edited(sheet: Values) -> ImportPersonas:
            edits = dict(self.operation.edits)
            edits[incoming.place] = {**edits.get(incoming.place, {}), **sheet}
            return replace(self.operation, edits=edits)

        def preview(sheet: Values) -> Persona:
            return self.referee.campaign.preview(edited(sheet)).incoming[incoming.place].persona

        def submit(sheet: Values) -> None:
            preview(sheet)  # refuses what cannot be read
            self.operation = edited(sheet)

        title = f"Before importing {incoming.persona.name}"
        start = "vocation" if self.referee.view.state.house.plays("exp") else "upp"
        self.referee.open(
            sheet_form(self.referee, title, incoming.persona, preview, submit, start=start)
        )

    def _mark_referees(self, some: Sequence[Incoming]) -> None:
        """Make them the referee's or, if they all are already, players' personas again."""
        npc = {"npc": YES_NO[not all(each.persona.npc for each in some)]}
        edits = {each.place: {**self.operation.edits.get(each.place, {}), **npc} for each in some}
        self.operation = replace(self.operation, edits={**self.operation.edits, **edits})
        self.update()

    def _skip(self, incoming: Incoming) -> None:
        self.operation = replace(self.operation, skipped=self.operation.skipped ^ {incoming.place})

    def _point(self) -> None:
        self.referee.open(parts_chooser(self.referee, self._parts, self._pointed))

    def _pointed(self, label: str, field: str) -> None:
        """Read the label as that field. Edits and skips stay with the personas that had them."""
        old = self.operation
        fields = {each: held for each, held in old.fields.items() if each != label}
        fields |= {label: field} if field else {}
        moved = _new_places(self._names(old.fields), self._names(fields))
        edits = {moved[at]: each for at, each in old.edits.items() if at in moved}
        skipped = frozenset(moved[at] for at in old.skipped if at in moved)
        self.operation = replace(old, fields=fields, edits=edits, skipped=skipped)
        self.update()

    def _names(self, fields: Mapping[str, str]) -> list[str]:
        as_read = ImportPersonas(text=self.operation.text, fields=fields)
        return [each.fields["name"] for each in self.referee.campaign.preview(as_read).incoming]

    def _show_warnings(self) -> None:
        self.referee.open(Reader("Warnings", fixed_page(self.warnings)))

    def _take_all(self) -> None:
        count = len(self.rows.items) - len(self.operation.skipped)
        self.referee.perform(self.operation)
        self.close()
        undo = self.referee.keymap.key(commands.UNDO)
        imported = counted(count, self.referee.in_game_words("persona"))
        self.referee.say(f"Imported {imported}. One {undo} takes it all back.")
