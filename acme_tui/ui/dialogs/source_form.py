"""The form that every import starts with."""

from collections.abc import Callable

from acme_tui.rules.refusal import Refusal
from acme_tui.service import folders
from acme_tui.service.exports import read_text
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then

_MOST_EDITABLE = 100_000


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
        super().__init__(title, rows, self._take, verb="read")

    def _take(self, values: Values) -> Then:
        path = values["file"].strip().strip("'\"")
        if not path:
            if not values["text"].strip():
                raise Refusal("Paste the text, or type the path of a file.", field="file")
            return self._read(values["text"])
        try:
            with folders.typed_path(path).open("rb") as file:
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
            if len(text) <= _MOST_EDITABLE:
                self.inputs["text"].set_text("\n".join(text.splitlines()))
            self.refused(refusal)
            return
        self.close()
        if then:
            then()
