"""Finding one's way: help, the palette, key bindings and the rules reference."""

from functools import partial

from rich.text import Text

from acme_tui.rules.house import Game, HouseRules
from acme_tui.ui import commands
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.commands import COMMANDS, SCREENS, Command, offered, on_screen
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.referee import Referee
from acme_tui.ui.render import reference
from acme_tui.ui.render.text import Lines, fit, keyed, line, lines
from acme_tui.ui.widgets.bars import key_name

_MOVING = {
    "↑ ↓": "Move; also page up, page down, home and end",
    "tab": "Next box or field",
    "enter": "In a form: finish it, or go to the next field that it needs",
    "esc": "Close; so does ctrl+c. A changed form asks first",
    "→": "Take the grey completion, as tab and enter do; del declines it",
    "↑ ↓ ": "In the roll bar: other names, earlier tasks",
    "space": "Change a ‹ choice ›; so do the arrows and its first letter",
    "^l": "Draw the screen again",
}

_FIRST_TEN = {
    commands.ROLL: "Roll a task",
    commands.REPEAT: "Roll the last task again, for anyone",
    commands.PASS_TIME: "Pass time",
    commands.PASS_TO_NEXT: "Go to the next thing that is due, and roll it",
    commands.NOTE: "Make a note",
    commands.UNDO: "Undo anything",
    commands.SEARCH: "Search everything that has happened",
    commands.SESSION: "Start a session, or end it and read its recap",
    commands.MASK: "Hide your secrets, to show this screen to the players",
    commands.PALETTE: "Find any other command by typing what you want to do",
}

# Each line, with the game that it is about.
_TYPING: list[tuple[Game, str]] = [
    ("both", "Tasks"),
    ("both", "  patch the hull                 2D, needing 8 or more"),
    ("traveller", "  9+ pilot dex                   TN, skill, characteristic"),
    ("traveller", "  To land: Formidable; Pilot or Ship's Boat, Dex; hasty, -1 fog"),
    ("traveller", "  Qualifiers: hasty, uncertain, hazardous, safe, unskilled OK, secret, 3D"),
    ("traveller", "  To mend it: 8+; Mechanical; 1D hours      a task that takes time"),
    ("traveller", "  To jump: T4 Impossible; Navigation"),
    ("exp", "  To defuse the bomb: DD 42      d100 and competency, needing 42"),
    ("traveller", "  Gravatics!                     ! keeps an odd spelling"),
    ("both", "Who"),
    ("both", "  Any unique part of a name. @Guard, or blank, has no sheet."),
    ("both", "Real dice"),
    ("traveller", "  3,4 or 34, or the total: =7. Four dice: the check's, then the task's."),
    ("exp", "  57 on a d100; 99+40 is a critical, and 00 is 100."),
    ("both", "  A ? is rolled for you."),
    ("both", "Time"),
    ("both", "  3 months, 3mo, 2w3d, 90 min, 1d6 days; 14:00, morning, tomorrow; a date."),
]

_BOARD = """\
DD          The total that someone's d100 and bonuses must reach. Each failure lowers it.
Run         One stretch of work, which ends in a roll. After a failure a shorter one begins.
Quartile    A quarter of a run. With a project manager, the team rolls at the end of each.
Bonus       Everyone adds the team's two best competencies and the lab, and their own toys.
Competency  What a persona knows. With a Field, it comes from Level, interests and expertise.
Critical    A d100 so high, usually 99 or 00, that it adds another.
Even odds   The day by which it is as likely as not to have succeeded.
""".splitlines()


def _row(app: Referee, command: Command, width: int) -> Text:
    key, where = key_name(app.keymap.key(command)), SCREENS.get(command.screen, "")
    title = command.title_in(app.view.state)
    return line((f"{key:6}", "key"), fit(title, width - 15), (f"{where:>9}", "faint"))


def _key_line(app: Referee, command: Command, meaning: str) -> Text:
    return line((f"{key_name(app.keymap.key(command)) or ':':7}", "key"), meaning)


def _keys(app: Referee, listed: list[Command]) -> Lines:
    state = app.view.state
    shown = offered(listed, state, app.frame.kind)
    return [_key_line(app, command, command.title_in(state)) for command in shown]


def _what_to_type(house: HouseRules) -> Lines:
    played = [text for game, text in _TYPING if house.plays(game)]
    return [line((text, "" if text.startswith(" ") else "key")) for text in played]


def show_help(app: Referee) -> None:
    here = [each for each in on_screen(app.frame.kind) if each.screen]
    moving = [line((f"{key:7}", "key"), meaning) for key, meaning in _MOVING.items()]
    first = [_key_line(app, command, meaning) for command, meaning in _FIRST_TEN.items()]
    tabs = app.campaign_screen.tab_titles() | {"who": "Time by person"}
    screens = keyed([(app.keymap.key(commands.GO_TO[name]), tabs[name]) for name in tabs])
    pages = {
        "Ten keys": fixed_page([*first, line(), screens]),
        SCREENS[app.frame.kind]: fixed_page([*_keys(app, here), line(), *moving]),
        "Everywhere": fixed_page(_keys(app, on_screen(""))),
        "What to type": fixed_page(_what_to_type(app.view.state.house)),
    }
    if app.view.state.projects_in_play:
        pages["Projects' words"] = fixed_page(lines(_BOARD))
    app.open(Reader("Help", pages))


def _command_list(app: Referee, title: str) -> Chooser[Command]:
    near = on_screen(app.frame.kind)
    state, far = app.view.state, [command for command in COMMANDS if command not in near]
    listed = offered(near + far, state, app.frame.kind)
    chooser = Chooser(title, listed, partial(_row, app), words=lambda each: each.words_in(state))
    chooser.add_class("tall", "list")
    return chooser


def palette(app: Referee) -> None:
    def run(command: Command) -> None:
        if command.from_anywhere or command.screen in ("", app.frame.kind):
            app.run_command(command)
        else:  # it would act on a selection that is out of sight
            app.run_command(commands.GO_TO[command.screen])
            title, key = command.title_in(app.view.state), key_name(app.keymap.key(command))
            app.say(f"{title}: select it, then press {key}.")

    app.open(_command_list(app, "Commands").offer("enter", "do it", run, closes=True))


def _change_key(app: Referee, command: Command) -> None:
    def submit(values: Values) -> None:
        app.keymap.rebind(command, values["key"])
        app.preferences.set("keys", app.keymap.changed)
        app.frame.redraw()

    note = "Type a character, or a name such as F5 or ctrl+g. Blank puts the default back."
    app.open(Form(command.title_in(app.view.state), [Field("key", "New key")], submit, note=note))


def rebind(app: Referee) -> None:
    listed = _command_list(app, "Key bindings")
    app.open(listed.offer("enter", "change", partial(_change_key, app)))


def show_reference(app: CampaignApp) -> None:
    pages = reference.pages_for(app.view.state)
    app.open(Reader("Reference", {name: fixed_page(page) for name, page in pages.items()}))
