"""Reading a session's recap, and making it ready to send."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from acme_tui.campaign.recap.story import Line, Recap, session_to_tell
from acme_tui.operations.journal.recap import DropLine, WriteOpening
from acme_tui.rules.refusal import Refusal
from acme_tui.service.exports import recap_markdown
from acme_tui.ui import commands
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.dialog import Dialog, Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.handlers.clipboard import copy_text
from acme_tui.ui.render.recap import recap_lines
from acme_tui.ui.render.text import Lines, line
from acme_tui.ui.widgets.fields import plain_label
from acme_tui.ui.widgets.pane import Pane


class RecapReader(Dialog):
    """The referee reads it as the players will, with a cursor for dropping lines."""

    def __init__(self, app: CampaignApp, session: int) -> None:
        super().__init__("Recap", classes="tall")
        self._campaign_app, self._session = app, session
        self._is_referee = app.campaign.player is None
        self._recap: Recap | None = None
        self._cursor, self._with_secrets = 0, False
        self.page = Pane(id="page")
        self.page.frame = self.box
        self.keys = [Key("y", "copy", self._copy)]
        if self._is_referee:
            self.keys += [Key("o", "opening", self._write_opening), Key("D", "drop", self._drop)]
        if app.view.shows_secrets:
            self.keys.append(Key("v", "secrets", self._show_secrets))
        self.keys += [
            Key("left", "earlier", partial(self._turn, -1)),
            Key("right", "later", partial(self._turn, 1)),
            Key("enter", "", self.close),
            Key("q", "", self.close),
        ]

    def body(self) -> Iterable[Widget]:
        return [self.page]

    def on_mount(self) -> None:
        self.set_focus(self.page)
        self._read()

    def _read(self) -> None:
        """Later keys wait for it, since they are meant for its lines."""
        app, self._recap = self._campaign_app, None
        app.work_out(app.campaign.recap(self._session, with_secrets=self._with_secrets), self._show)

    def _show(self, recap: Recap) -> None:
        self._recap = recap
        whose = ", with secrets" if self._with_secrets else ", as players see it"
        self.box.border_title = plain_label("Recap" + (whose if self._is_referee else ""))
        self._move_to(self._cursor)

    def refused(self, refusal: Refusal) -> None:
        super().refused(refusal)
        if self._recap is None:
            self.page.show([])

    @property
    def _lines(self) -> list[Line]:
        parts = self._recap.parts.values() if self._recap else ()
        return [told for lines in parts for told in lines]

    def _move_to(self, cursor: int) -> None:
        self._cursor = max(min(cursor, len(self._lines) - 1), 0)
        if (recap := self._recap) is None:
            return
        at = self._cursor if self._is_referee else None

        def draw(width: int) -> Lines:
            return recap_lines(recap, width, at)[0]

        self.page.show(draw, keep_place=True)
        width, height = self.page.size
        if width and (selected := recap_lines(recap, width, at)[1]):
            top = min(max(self.page.top, selected.stop - height), selected.start)
            self.page.scroll_to_line(top)

    def _turn(self, by: int) -> None:
        latest = self._campaign_app.view.state.clock.session
        self._session, self._cursor = min(max(self._session + by, 1), latest), 0
        self.page.top = 0
        self._read()

    def _show_secrets(self) -> None:
        self._with_secrets = not self._with_secrets
        self._turn(0)

    def _copy(self) -> None:
        app = self._campaign_app
        without = ", without secrets" if self._is_referee else ""
        said = partial(self.message.show, [line((f"Copied as Markdown{without}.", "good"))])

        def copy(recap: Recap) -> None:
            copy_text(app, recap_markdown(recap), said)

        app.work_out(app.campaign.recap(self._session, with_secrets=False), copy)

    def _drop(self) -> None:
        for told in self._lines[self._cursor : self._cursor + 1]:
            dropping = DropLine(
                line=told.entry or told.topic, session=self._session, off=told.dropped
            )
            self._campaign_app.perform(dropping)
            self._read()
            self.say("" if told.dropped else "Dropped. D puts it back.")

    def _write_opening(self) -> None:
        if self._recap:
            ask_opening(self._campaign_app, self._recap, partial(self._turn, 0))

    def take_key(self, key: str) -> bool:
        last = len(self._lines) - 1
        places = {"up": self._cursor - 1, "down": self._cursor + 1, "home": 0, "end": last}
        if not (self._is_referee and key in places):
            return super().take_key(key)
        self._move_to(places[key])
        return True


def ask_opening(app: CampaignApp, recap: Recap, then: Then) -> None:
    def submit(values: Values) -> Then:
        if form.is_changed:
            app.perform(WriteOpening(text=values["text"], session=recap.session))
        return then

    field = Field("text", "Opening", recap.opening, many_lines=True)
    note = "Players can read it at once. Leave it empty for none."
    form = Form(f"The opening of {recap.title.lower()}'s recap", [field], submit, note=note)
    app.open(form)


def recap(app: CampaignApp) -> None:
    number = session_to_tell(app.view.state, app.view.history)
    if not number:
        key = app.keymap.key(commands.SESSION)
        way = f" Press {key} to start one." if key else ""
        raise Refusal(f"There has been no session yet.{way}")
    app.open(RecapReader(app, number))
