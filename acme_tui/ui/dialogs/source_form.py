"""The form that every import starts with."""

from collections.abc import Callable
from functools import partial

from acme_tui.rules.refusal import Refusal
from acme_tui.service import folders
from acme_tui.service.exports import read_text
from acme_tui.ui.dialogs.dialog import Dialog
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then

_MOST_EDITABLE = 100_000


class SourceForm(Form):
    """Asks for a file or for text.

    A paste of several lines is taken as the text itself, at once, unless there is text already.
    """

    def __init__(
        self,
        title: str,
        example: str,
        read: Callable[[str], Dialog],
        show: Callable[[Dialog], None],
    ) -> None:
        """`read` makes a preview of a text, and `show` opens it."""
        rows = [
            Field("file", "File", hint="a path; or just paste the text"),
            Field("text", "Text", hint=example, many_lines=True),
        ]
        self._read, self._show = read, show
        super().__init__(title, rows, self._take, verb="read")

    def _take(self, values: Values) -> Then:
        path, text = values["file"].strip().strip("'\""), values["text"]
        if path and text.strip():
            raise Refusal("There is both a file and a text. Clear one of them.", field="file")
        if text.strip():
            preview = self._read(text)
            preview.holds_work = True  # the text may exist nowhere else
            return partial(self._show, preview)
        if not path:
            raise Refusal("Paste the text, or type the path of a file.", field="file")
        try:
            with folders.typed_path(path).open("rb") as file:
                return partial(self._show, self._read(read_text(file)))
        except OSError as error:
            raise Refusal(
                f"{path} cannot be read: {error.strerror}. Check the path.", field="file"
            ) from None

    def take_paste(self, text: str) -> None:
        if "\n" not in text.strip().replace("\r", "\n"):
            super().take_paste(text)
            return
        if self.values["text"].strip():
            self.go_to("text")
            super().take_paste(text)
            return
        self.inputs["file"].set_text("")
        try:
            preview = self._read(text)
        except Refusal as refusal:
            if len(text) <= _MOST_EDITABLE:
                self.inputs["text"].set_text("\n".join(text.splitlines()))
            self.refused(refusal)
            return
        self.close()
        self._show(preview)
