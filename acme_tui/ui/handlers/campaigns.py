"""Making, opening, checking, backing up and restoring campaigns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from rich.text import Text

from acme_tui.parsing import times
from acme_tui.rules.clock import CALENDARS, Calendar, show_date
from acme_tui.rules.house import Game
from acme_tui.rules.refusal import Refusal
from acme_tui.service import folders, saves
from acme_tui.ui.background import Latest
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form, Then
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.referee import Referee
from acme_tui.ui.render.text import Lines, fit, line, lines

_GAMES: dict[str, Game] = {"both": "both", "Traveller alone": "traveller", "EXP alone": "exp"}


@contextmanager
def disk_errors_refused() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"{error.filename or 'The disk'}: {error.strerror}. Check the path and the disk."
        ) from None


def new(app: Referee) -> None:
    def preview(values: Values) -> Lines:
        calendar = cast(Calendar, values["calendar"])
        first_day = show_date(times.first_day(values["date"], calendar), calendar)
        return lines(
            [f"It begins on {first_day}, and is kept in {folders.saves_folder()}"], "faint"
        )

    def submit(values: Values) -> Then:
        folder = saves.create(
            values["name"],
            cast(Calendar, values["calendar"]),
            values["date"],
            _GAMES[values["game"]],
        )
        return partial(app.open_campaign, folder)

    rows = [
        Field("name", "Name"),
        Field("game", "Game", options=list(_GAMES)),
        Field("calendar", "Calendar", options=CALENDARS),
        Field("date", "First day", hint="blank: as below"),
    ]
    app.open(Form("New campaign", rows, submit, verb="begin", preview=preview))


def demo(app: Referee) -> None:
    app.scratch_folder = TemporaryDirectory(prefix="acme-")
    app.open_campaign(folders.scratch_demo(Path(app.scratch_folder.name)), scratch=True)


def _open_by_path(app: Referee) -> None:
    def submit(values: Values) -> Then:
        return partial(app.open_campaign, folders.find_named(values["path"].strip() or "."))

    app.open(Form("Open a campaign folder", [Field("path", "Path")], submit, verb="open"))


def _folder_row(folder: Path, width: int) -> Text:
    return line(fit(folder.name, width))


def switch(app: Referee) -> None:
    empty = "None in the saves folder yet. n makes one."
    chooser = Chooser("Open a campaign", folders.campaigns, _folder_row, empty=empty)
    chooser.offer("enter", "open", app.open_campaign, closes=True)
    chooser.keys += [
        Key("n", "new", partial(new, app)),
        Key("d", "demo", partial(demo, app)),
        Key("p", "by path", partial(_open_by_path, app)),
    ]
    app.open(chooser)


def back_up(app: Referee) -> None:
    folder = app.campaign.folder

    def write(path: Path) -> str:
        with disk_errors_refused():
            saves.back_up(folder, path)
        return " ".join([*saves.left_out_of_backup(folder), f"Wrote {path}"])

    def submit(values: Values) -> None:
        path = folders.output_path(values["file"].strip(), for_backup=True)
        app.say("Backing up…")
        Latest(app, app.refused).run(partial(write, path), partial(app.say, role="good"))

    note = "One file with the whole campaign, secrets included. Keep it on another machine."
    field = Field("file", "File", saves.portable_name(folder))
    app.open(Form("Back up", [field], submit, verb="back up", note=note))


def restore(app: Referee) -> None:
    def submit(values: Values) -> Then:
        with disk_errors_refused():
            restored = saves.restore(folders.typed_path(values["file"].strip()))
        return partial(_reopen, app, restored)

    note = "It becomes a new campaign. Nothing already here is touched."
    field = Field(
        "file", "File", hint="a .zip made by Back up, a campaign's folder, or one set aside"
    )
    app.open(Form("Restore a backup", [field], submit, verb="restore", note=note))


def _reopen(app: Referee, restored: saves.Restored) -> None:
    app.open_campaign(restored.folder)
    if restored.has_several_pasts:  # too much for the status line
        app.open(Reader("Each past is kept", fixed_page(lines(restored.paragraphs))))
    else:
        app.say(restored.text, "warn")


def check(app: Referee) -> None:
    folder = app.campaign.folder

    def checked(report: saves.CheckReport) -> None:
        if report.problems:
            _show_repair(app, folder, lambda: report.fault, is_forked=bool(report.pasts))
        else:
            said = [report.verdict, *report.warnings]
            app.say(" ".join(said), "warn" if report.warnings else "good")

    app.say("Checking…")
    Latest(app, app.refused).run(partial(saves.check_and_renew, folder), checked)


def offer_repair(app: Referee, folder: Path, fault: str) -> None:
    """The first fault that was met may not be the whole story, so the folder is checked."""
    _show_repair(app, folder, lambda: saves.check(folder).fault or fault, is_forked=False)


def _show_repair(app: Referee, folder: Path, fault: Callable[[], str], *, is_forked: bool) -> None:
    def page() -> Lines:
        said = [line((f"{fault()}.", "bad")), line("It has not been touched."), line()]
        try:
            return said + lines(saves.newest_good(folder).plan)
        except Refusal as refusal:
            return [*said, line(str(refusal))]

    def repair() -> None:
        with disk_errors_refused():
            restored = saves.repair(folder)
        reader.close()
        _reopen(app, restored)

    title = "This campaign has another past" if is_forked else "This campaign is damaged"
    # Not Enter, and not a letter: keys typed ahead must never answer this.
    reader = Reader(title, page, [Key("ctrl+r", "restore", repair)])
    app.open(reader)
