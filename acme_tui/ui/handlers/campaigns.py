"""Making, opening, checking, backing up and restoring campaigns."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeVar, cast

from acme_tui.parsing import times
from acme_tui.rules.clock import CALENDARS, Calendar, show_date
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.store import check as checking
from acme_tui.store import paths, recovery
from acme_tui.ui.background import Latest
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.form import Field, Form, Then, Values
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.render.text import Lines, fit, line, lines

if TYPE_CHECKING:
    from acme_tui.ui.app import RefereeApp

T = TypeVar("T")


def _on_disk(work: Callable[[], T]) -> T:
    try:
        return work()
    except OSError as error:
        raise Refusal(
            f"{error.filename or 'The disk'}: {error.strerror}. Check the path and the disk."
        ) from None


def new(app: "RefereeApp") -> None:
    def read(values: Values) -> tuple[Calendar, int]:
        calendar = cast(Calendar, values["calendar"])
        with blame_field("date"):
            return calendar, times.first_day(values["date"], calendar)

    def preview(values: Values) -> Lines:
        calendar, now = read(values)
        return lines(
            [f"It begins on {show_date(now, calendar)}, and is kept in {paths.saves_folder()}"],
            "faint",
        )

    def submit(values: Values) -> Then:
        folder = paths.create(values["name"], *read(values)).folder
        return lambda: app.open_campaign(folder)

    rows = [
        Field("name", "Name"),
        Field("calendar", "Calendar", options=CALENDARS),
        Field("date", "First day", hint="blank: as below"),
    ]
    app.open(Form("New campaign", rows, submit, verb="begin", preview=preview))


def demo(app: "RefereeApp") -> None:
    app.scratch_folder = TemporaryDirectory(prefix="acme-")
    app.open_campaign(paths.scratch_demo(Path(app.scratch_folder.name)), scratch=True)


def switch(app: "RefereeApp") -> None:
    def by_path() -> None:
        def submit(values: Values) -> Then:
            folder = paths.find(values["path"].strip() or ".")
            assert folder
            return lambda: app.open_campaign(folder)

        app.open(Form("Open a campaign folder", [Field("path", "Path")], submit, verb="open"))

    chooser = Chooser(
        "Open a campaign",
        paths.campaigns,
        lambda folder, width: line(fit(folder.name, width)),
        empty="None in the saves folder yet. n makes one.",
    )
    chooser.offer("enter", "open", app.open_campaign, closes=True)
    chooser.keys += [
        Key("n", "new", lambda: new(app)),
        Key("d", "demo", lambda: demo(app)),
        Key("p", "by path", by_path),
    ]
    app.open(chooser)


def backup(app: "RefereeApp") -> None:
    def submit(values: Values) -> None:
        path, snapshot = paths.output_path(values["file"].strip()), app.table.save.snapshot
        app.say("Backing up…")
        Latest(app, app.refused).run(
            lambda: _on_disk(lambda: recovery.write_portable(snapshot, path)),
            lambda _: app.say(f"Wrote {path}", "good"),
        )

    note = lines(
        ["One file with the whole campaign, secrets included. Keep it on another machine."], "faint"
    )
    field = Field("file", "File", recovery.portable_name(app.table.save.folder))
    app.open(Form("Back up", [field], submit, verb="back up", preview=lambda values: note))


def restore(app: "RefereeApp") -> None:
    def submit(values: Values) -> Then:
        folder, text = _on_disk(lambda: recovery.restore(paths.typed_path(values["file"].strip())))
        return lambda: _reopen(app, folder, text)

    note = lines(["It becomes a new campaign. Nothing already here is touched."], "faint")
    field = Field("file", "File", hint="a .zip made by Back up")
    app.open(Form("Restore a backup", [field], submit, verb="restore", preview=lambda values: note))


def _reopen(app: "RefereeApp", folder: Path, text: str) -> None:
    app.open_campaign(folder)
    app.say(text, "warn")


def check(app: "RefereeApp") -> None:
    folder = app.table.save.folder

    def checked(report: checking.CheckReport) -> None:
        if report.problems:
            offer_repair(app, folder, "; ".join(report.problems[:3]))
        else:
            app.say(f"Sound: all {report.entries:,} entries agree with the records.", "good")

    app.say("Checking…")
    Latest(app, app.refused).run(lambda: checking.check(folder), checked)


def offer_repair(app: "RefereeApp", folder: Path, fault: str) -> None:
    def page() -> Lines:
        said = [line((f"{fault}.", "bad")), line("It has not been touched."), line()]
        try:
            found, lacks = recovery.newest_good(folder)
        except Refusal as refusal:
            return [*said, line(str(refusal))]
        return [
            *said,
            *lines(
                [
                    f"The newest good backup has {found.summary}.",
                    lacks,
                    "Restoring sets the damaged file aside; it deletes nothing.",
                ]
            ),
        ]

    def repair() -> None:
        text = _on_disk(lambda: recovery.repair(folder))
        reader.close()
        _reopen(app, folder, text)

    # Not Enter, and not a letter: keys typed ahead must never answer this.
    reader = Reader(
        "This campaign is damaged", page, [Key("ctrl+r", "restore that backup", repair)]
    )
    app.open(reader)
