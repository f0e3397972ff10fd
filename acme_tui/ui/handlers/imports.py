"""Importing characters, with a preview before anything changes."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace
from rich.text import Text

from acme_tui.campaign.actions import personas
from acme_tui.campaign.persona import Fields, Persona
from acme_tui.exchange.characters.imported import Imported
from acme_tui.exchange.characters.reader import read_characters
from acme_tui.exchange.text_files import read_text
from acme_tui.parsing.sheets import show_field
from acme_tui.rules import experience
from acme_tui.rules.refusal import Refusal
from acme_tui.rules.words import counted
from acme_tui.store import paths
from acme_tui.ui.app import RefereeApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.form import Field, Form, Then, Values
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.personas import sheet_form
from acme_tui.ui.render.personas import sheet_lines
from acme_tui.ui.render.text import Drawing, fit, fit_name, line, lines


class SourceForm(Form):
    """Asks for a file or for text.

    A paste of several lines is taken as the text itself, at once.
    """

    def __init__(self, title: str, example: str, read: Callable[[str], Then]) -> None:
        rows = [
            Field("file", "File", hint="a path; or just paste the text"),
            Field("text", "Text", hint=example, many_lines=True),
        ]
        self._read = read
        super().__init__(
            title, rows, self._take, verb="read", keys=[Key("ctrl+s", "read the text", self.submit)]
        )

    def _take(self, values: Values) -> Then:
        path = values["file"].strip().strip("'\"")
        if not path:
            if not values["text"].strip():
                raise Refusal("Paste the text, or type the path of a file.", field="file")
            return self._read(values["text"])
        try:
            with paths.typed_path(path).open("rb") as file:
                return self._read(read_text(file))
        except OSError as error:
            raise Refusal(
                f"{path} cannot be read: {error.strerror}. Check the path.", field="file"
            ) from None

    def take_paste(self, text: str) -> None:
        if "\n" not in text.strip().replace("\r", "\n"):
            super().take_paste(text)
            return
        self.inputs["file"].set_text("")
        try:
            then = self._read(text)
        except Refusal as refusal:
            self.inputs["text"].set_text("\n".join(text[:100_000].splitlines()))
            self.refused(refusal)
            return
        self.close()
        if then:
            then()


class _Incoming(Struct):
    fields: Fields
    known: Persona | None
    wanted: bool = True

    @property
    def verb(self) -> str:
        return "skip" if not self.wanted else "update" if self.known else "add"

    @property
    def persona(self) -> Persona:
        persona = replace(self.known or Persona(0, ""), **self.fields)
        if self.known or "exps" in self.fields:
            return persona
        return replace(persona, exps=experience.threshold(persona.vocation, persona.level))


def characters(app: RefereeApp) -> None:
    def read(text: str) -> Then:
        found = read_characters(text)
        return lambda: _preview(app, found)

    app.open(
        SourceForm(
            "Import characters", "Traveller text, CSV, or JSON from EXP Game Tools or twodsix", read
        )
    )


def pasted(app: RefereeApp, text: str) -> None:
    try:
        app.need_unmasked()
        _preview(app, read_characters(text))
    except Refusal as refusal:
        app.refused(refusal)


def _row(each: _Incoming, width: int) -> Text:
    persona = each.persona
    start = line(
        (f"{each.verb:7}", {"add": "good", "update": "warn"}.get(each.verb, "faint")),
        fit_name(persona.name, width // 3),
    )
    start += f" {persona.upp or '':6} {persona.level:3} {persona.competency:4}  "
    return start + line((fit(show_field(persona.skills), width - start.cell_len), "faint"))


def _preview(app: RefereeApp, found: Imported) -> None:
    incoming = list(map(_Incoming, found.sheets, personas.matched(app.table.state, found.sheets)))

    def detail(each: _Incoming) -> Drawing:
        known = (
            lines([f"{each.known.name} is on the roster, and will be updated."], "warn")
            if each.known
            else []
        )
        return lambda width: (
            known + sheet_lines(each.persona, width) + lines(found.warnings, "warn")
        )

    def edit(each: _Incoming) -> None:
        def becomes(fields: Fields) -> Persona:
            return _Incoming(each.fields | fields, each.known).persona

        def submit(fields: Fields) -> None:
            each.fields |= fields
            if "name" in fields:
                each.known = personas.known_as(app.table.state, fields["name"])

        app.open(
            sheet_form(
                app,
                f"Before importing {each.persona.name}",
                each.persona,
                becomes,
                submit,
                "vocation",
            )
        )

    def skip(each: _Incoming) -> None:
        each.wanted = not each.wanted

    def take_all() -> None:
        sheets = [(each.fields, each.known) for each in incoming if each.wanted]
        imported = app.commit(lambda draft: personas.import_sheets(draft, sheets)).value
        chooser.close()
        app.say(
            f"Imported {counted(len(imported), 'persona')}. "
            f"One {app.keymap.key('journal.undo')} takes it all back."
        )

    title = f"Import {counted(len(incoming), 'character')}" + (
        f" · {counted(len(found.warnings), 'warning')}" if found.warnings else ""
    )
    chooser = Chooser(
        title,
        lambda: incoming,
        _row,
        detail=detail,
        header=lambda width: line(f"{'':7}{fit('Name', width // 3)} UPP    Lvl Comp  Skills"),
    )
    chooser.add_class("tall")
    chooser.leave_word = "cancel"
    chooser.keys.append(Key("enter", "import", take_all))
    chooser.offer("e", "edit Level, competency…", edit).offer(" ", "skip", skip)
    if found.warnings:
        chooser.keys.append(
            Key(
                "w",
                "warnings",
                lambda: app.open(Reader("Not understood", lambda: lines(found.warnings))),
            )
        )
    app.open(chooser)
