"""Everything the app can be asked to do.

Keys, hints, help and the palette all come from this table.
"""

from msgspec import Struct

from acme_tui.rules.refusal import Refusal, quoted

SCREENS = {
    "roster": "Roster",
    "log": "Log",
    "board": "Projects",
    "timeline": "Time",
    "dice": "Dice",
}
_RESERVED = (
    "ctrl+b",
    "ctrl+c",
    "ctrl+h",
    "ctrl+i",
    "ctrl+j",
    "ctrl+l",
    "ctrl+m",
    "ctrl+p",
    "ctrl+q",
)


class Command(Struct, frozen=True):
    id: str  # module.function, under flows/
    key: str
    title: str
    hint: str = ""  # its word in the bottom bar
    screen: str = ""  # where it applies; blank for everywhere
    secret: bool = False  # it would show secrets, so not while masked


COMMANDS = (
    Command("personas.add", "a", "Add a persona", "add", "roster"),
    Command("personas.edit", "e", "Edit this persona", "edit", "roster", secret=True),
    Command("rolls.roll_for_selected", "enter", "Roll a task for this persona", "", "roster"),
    Command(
        "imports.characters",
        "i",
        "Import characters: paste, or from a file",
        "import",
        "roster",
        secret=True,
    ),
    Command("personas.wounds", "w", "Wound or heal this persona", "wounds", "roster"),
    Command("personas.level_up", "L", "Confirm this persona's Level", "", "roster"),
    Command("personas.ledger", "l", "This persona's EXPS ledger", "", "roster"),
    Command("history.of_persona", "h", "This persona's history", "", "roster"),
    Command("personas.retire", "D", "Retire this persona, or bring them back", "", "roster"),
    Command("rolls.try_again", "enter", "Try this roll again", "try again", "log"),
    Command("history.filter_log", "f", "Filter the log", "filter", "log"),
    Command("history.go_to_date", "g", "Go to a date", "go to", "log"),
    Command("history.annotate", "e", "Annotate this entry", "annotate", "log"),
    Command("history.reveal", "v", "Reveal this entry to the players", "reveal", "log"),
    Command("history.copy_entry", "y", "Copy this entry, as players may see it", "copy", "log"),
    Command(
        "history.copy_whole_entry", "Y", "Copy this entry, secrets and all", "", "log", secret=True
    ),
    Command("history.toggle_undone", "H", "Hide or show undone entries", "", "log"),
    Command("projects.add", "a", "Add a project", "add", "board", secret=True),
    Command(
        "projects.edit", "e", "Edit this project: team, lab, toys", "edit", "board", secret=True
    ),
    Command(
        "attempts.carry_on",
        "enter",
        "Roll this project, start it, or pass time to it",
        "roll",
        "board",
    ),
    Command("projects.needs", "n", "This project's needs", "needs", "board"),
    Command("projects.pause", " ", "Pause or resume this project", "pause", "board"),
    Command("projects.story", "l", "This project's story, forecast and what-ifs", "story", "board"),
    Command("projects.what_if", "W", "What if: a lab, a toy, a member, a manager", "", "board"),
    Command("projects.shorten", "S", "Shorten this project's run", "", "board"),
    Command("history.of_project", "h", "This project's history", "", "board"),
    Command("projects.abandon", "D", "Abandon this project, or take it up again", "", "board"),
    Command("time.add_reminder", "a", "Add a reminder", "add reminder", "timeline", secret=True),
    Command("time.edit_reminder", "e", "Edit this reminder", "edit", "timeline", secret=True),
    Command("time.pass_to_selected", "enter", "Pass time to this", "go there", "timeline"),
    Command("time.remove_reminder", "D", "Remove this reminder", "", "timeline", secret=True),
    Command("time.zoom_in", "+", "Zoom the timeline in", "zoom", "timeline"),
    Command("time.zoom_out", "-", "Zoom the timeline out", "", "timeline"),
    Command("history.of_persona", "h", "This persona's history", "history", "dice"),
    Command("rolls.roll", "r", "Roll a task", "task"),
    Command("rolls.repeat", ".", "Repeat the last task, for anyone"),
    Command("rolls.party", "p", "Who is best placed? Roll for the whole party"),
    Command("rolls.contest", "c", "Roll a contest"),
    Command("rolls.free_dice", "d", "Roll free dice"),
    Command("library.browse", "b", "Browse the library of named tasks", secret=True),
    Command("time.pass_time", "t", "Pass time", "time"),
    Command("time.pass_to_next", "T", "Pass time to the next thing due"),
    Command("personas.award", "x", "Award EXPS"),
    Command("journal.note", "m", "Make a note"),
    Command("journal.session", "s", "Start or end a game session"),
    Command("journal.recap", "C", "Recap of a session"),
    Command("journal.undo", "u", "Undo", "undo"),
    Command("journal.redo", "U", "Redo"),
    Command("history.search", "/", "Search history"),
    Command("exports.export", "E", "Export history or the roster"),
    Command("display.mask", "z", "Mask or unmask secrets on this screen"),
    Command("display.preview", "V", "Preview the players' view"),
    Command("journal.house_rules", ",", "House rules", secret=True),
    Command("guides.reference", "R", "Rules reference and tables"),
    *(
        Command(f"display.{name}", str(at), f"Go to {title}")
        for at, (name, title) in enumerate(SCREENS.items(), 1)
    ),
    Command("campaigns.switch", "O", "Open another campaign, or make a new one"),
    Command("campaigns.backup", "", "Backup: write the campaign to one file"),
    Command("campaigns.check", "", "Check the campaign's files"),
    Command("campaigns.restore", "", "Restore a backup file"),
    Command("display.theme", "", "Change the theme"),
    Command("display.ascii_mode", "", "Switch ASCII mode on or off"),
    Command("guides.rebind", "", "Change key bindings"),
    Command("guides.palette", ":", "Command palette"),
    Command("display.leave", "q", "Quit; everything is already saved"),
    Command("guides.show_help", "?", "Help", "help"),
)
_BY_ID = {command.id: command for command in COMMANDS}
_ALSO = {"f1": "guides.show_help", "ctrl+p": "guides.palette"}


class Keymap:
    def __init__(self, saved: object) -> None:
        pairs = saved.items() if isinstance(saved, dict) else ()
        self.changed: dict[str, str] = {
            name: key for name, key in pairs if name in _BY_ID and isinstance(key, str)
        }

    def key(self, command_id: str) -> str:
        return self.changed.get(command_id, _BY_ID[command_id].key)

    def command(self, key: str, screen: str) -> Command | None:
        return next(
            (
                each
                for each in on_screen(screen)
                if self.key(each.id) == key or _ALSO.get(key) == each.id
            ),
            None,
        )

    def rebind(self, command: Command, typed: str) -> None:
        """A blank puts the default back."""
        key = (
            typed.strip()
            if len(typed.strip()) == 1
            else typed.strip().lower().replace("^", "ctrl+")
        )
        key = {"space": " ", "": command.key}.get(key, key)
        named = key in ("enter", "delete", "insert", *(f"f{number}" for number in range(2, 13)))
        control = key[:-1] == "ctrl+" and key[-1].isalpha() and key not in _RESERVED
        if len(key) > 1 and not (named or control):
            raise Refusal(
                f"{quoted(typed)} cannot be bound. "
                "Use one character, F2 to F12, or a key such as ctrl+g."
            )
        screens = {each.screen for each in COMMANDS if each.id == command.id}
        for other in COMMANDS:
            meets = not other.screen or "" in screens or other.screen in screens
            if key and meets and other.id != command.id and self.key(other.id) == key:
                raise Refusal(f"That key already means: {other.title}. Change that one first.")
        self.changed[command.id] = key


def on_screen(screen: str) -> list[Command]:
    return [command for command in COMMANDS if command.screen in (screen, "")]
