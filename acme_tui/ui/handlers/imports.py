"""Importing characters, with a preview before anything changes."""

from functools import partial

from msgspec.structs import replace
from rich.text import Text

from acme_tui.campaign.persona import Persona
from acme_tui.operations.imports import ImportPersonas, Incoming
from acme_tui.parsing.sheets import show_field
from acme_tui.rules.words import counted
from acme_tui.ui import commands
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.form import Then, Values
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.dialogs.source_form import SourceForm
from acme_tui.ui.handlers.personas import sheet_form
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.personas import sheet_lines
from acme_tui.ui.render.text import Drawing, Lines, fit, fit_name, line, lines


def import_characters(app: Referee) -> None:
    def read(text: str) -> Then:
        return partial(app.open, ImportChooser(app, text))

    hint = "Traveller text, CSV, or JSON from EXP Game Tools or twodsix"
    app.open(SourceForm("Import characters", hint, read))


def import_pasted(app: Referee, text: str) -> None:
    app.open(ImportChooser(app, text))


def _header(width: int) -> Text:
    return line(f"{'':7}{fit('Name', width // 3)} UPP    Lvl Comp  Skills")


def _row(incoming: Incoming, width: int) -> Text:
    persona = incoming.persona
    verb, role = ("update", "warn") if incoming.known else ("add", "good")
    if incoming.skipped:
        verb, role = "skip", "faint"
    start = line((f"{verb:7}", role), fit_name(persona.name, width // 3))
    start += f" {persona.upp or '':6} {persona.level:3} {persona.competency:4}  "
    return start + line((fit(show_field(persona.skills), width - start.cell_len), "faint"))


class ImportChooser(Chooser[Incoming]):
    leave_word = "cancel"

    def __init__(self, referee: Referee, text: str) -> None:
        self.referee, self.operation = referee, ImportPersonas(text=text)
        preview = referee.campaign.preview(self.operation)
        self.warnings = lines(preview.warnings, "warn")
        title = f"Import {counted(len(preview.incoming), 'character')}"
        if self.warnings:
            title += f" · {counted(len(self.warnings), 'warning')}"
        super().__init__(title, self._incoming, _row, detail=self._sheet, header=_header)
        self.add_class("tall")
        self.keys.append(Key("enter", "import", self._take_all))
        self.offer("e", "edit Level, competency…", self._edit).offer(" ", "skip", self._skip)
        if self.warnings:
            self.keys.append(Key("w", "warnings", self._show_warnings))

    def _incoming(self) -> list[Incoming]:
        return self.referee.campaign.preview(self.operation).incoming

    def _sheet(self, incoming: Incoming) -> Drawing:
        def draw(width: int) -> Lines:
            sheet = sheet_lines(incoming.persona, width) + self.warnings
            if incoming.known:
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
        self.referee.open(
            sheet_form(self.referee, title, incoming.persona, preview, submit, start="vocation")
        )

    def _skip(self, incoming: Incoming) -> None:
        self.operation = replace(self.operation, skipped=self.operation.skipped ^ {incoming.place})

    def _show_warnings(self) -> None:
        self.referee.open(Reader("Not understood", fixed_page(self.warnings)))

    def _take_all(self) -> None:
        count = len(self.rows.items) - len(self.operation.skipped)
        self.referee.perform(self.operation)
        self.close()
        undo = self.referee.keymap.key(commands.UNDO)
        self.referee.say(f"Imported {counted(count, 'persona')}. One {undo} takes it all back.")
