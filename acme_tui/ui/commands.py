"""Everything the app can be asked to do. Keys, hints, help and the palette all come from here."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec import Struct

from acme_tui.campaign.saved.state import State
from acme_tui.rules.game_words import in_game_words
from acme_tui.rules.house import Game
from acme_tui.service.permissions import MACHINE, SECRETS, VIEW

SCREENS = {
    "roster": "Roster",
    "log": "Log",
    "board": "Projects",
    "timeline": "Time",
    "dice": "Dice",
    "prep": "Prep",
    "who": "Time",  # by person, where the timeline is by project: the two share a tab
}


_GOING_TO = {"timeline": "Time, by project", "who": "Time, by person"}
_SCREEN_WORDS = {
    "dice": "stats statistics",
    "log": "history",
    "prep": "pages tasks library handouts",
    "timeline": "timeline calendar",
    "who": "who is doing what downtime activities",
}


class Command(Struct, frozen=True):
    id: str  # what a changed key is saved under, so it never changes
    key: str
    title: str
    does: str  # an operation's name, or such as VIEW: `permissions` says who is allowed it
    hint: str = ""  # its word in the bottom bar
    screen: str = ""  # where it applies; blank for everywhere
    other_words: str = ""  # that the palette also finds it by
    game: Game = "both"  # a campaign that does not play it is not offered the command
    of_projects: bool = False  # a Traveller table that has none is not offered it, but may use it
    travellers_title: str = ""  # for such a table, where changing `persona` is not enough
    from_anywhere: bool = False  # it needs no selection, so every screen's palette offers it

    def title_in(self, state: State) -> str:
        if self.travellers_title and not state.projects_in_play:
            return self.travellers_title
        return in_game_words(state.house, self.title)

    def words_in(self, state: State) -> str:
        return f"{self.title_in(state)} {self.title} {self.other_words}"


COMMANDS: list[Command] = []


def _anywhere(id: str, key: str, title: str, does: str, **options: Any) -> Command:
    COMMANDS.append(Command(id, key, title, does, **options))
    return COMMANDS[-1]


def offered(commands: Iterable[Command], state: State, screen: str) -> list[Command]:
    """The commands that hints, help and the palette list, in that campaign and screen."""
    played = [command for command in commands if state.house.plays(command.game)]
    if state.projects_in_play or screen == "board":
        return played
    return [command for command in played if not command.of_projects]


def on_screen(screen: str) -> list[Command]:
    return [command for command in COMMANDS if command.screen in (screen, "")]


_roster = partial(_anywhere, screen="roster")
_log = partial(_anywhere, screen="log")
_board = partial(_anywhere, screen="board", of_projects=True)
_timeline = partial(_anywhere, screen="timeline")
_dice = partial(_anywhere, screen="dice")
_who = partial(_anywhere, screen="who")
_prep = partial(_anywhere, screen="prep")

ADD_PERSONA = _roster(
    "personas.add",
    "a",
    "Add a persona",
    "AddPersona",
    hint="add",
    from_anywhere=True,
    other_words="new character npc",
)
EDIT_PERSONA = _roster(
    "personas.edit",
    "e",
    "Edit this persona",
    "EditPersona",
    hint="edit",
    other_words="character sheet skills rename",
)
ROLL_FOR_PERSONA = _roster(
    "rolls.roll_for_selected", "enter", "Roll a task for this persona", "RollTask"
)
IMPORT_CHARACTERS = _roster(
    "imports.characters",
    "i",
    "Import characters: paste, or from a file",
    "ImportPersonas",
    hint="import",
    from_anywhere=True,
)
WOUNDS = _roster(
    "personas.wounds",
    "w",
    "Wound or heal this persona",
    "Wound",
    hint="wounds",
    game="traveller",
    other_words="damage hit injury hurt recover",
)
LEVEL_UP = _roster(
    "personas.level_up",
    "L",
    "Confirm this persona's Level",
    "ConfirmLevel",
    game="exp",
    other_words="level up advance",
)
LEDGER = _roster("personas.ledger", "l", "This persona's EXPS ledger", VIEW, game="exp")
JOURNAL = _roster("personas.journal", "j", "This persona's journal", "EditPersona")
PERSONA_HISTORY = _roster("history.of_persona", "h", "This persona's history", VIEW)
SKILL_RECORD = _roster(
    "history.skill_record", "S", "This persona's record by skill", VIEW, other_words="luck stats"
)
FIND_PERSONA = _roster("personas.find", "f", "Find a persona", VIEW, hint="find")
RETIRE = _roster(
    "personas.retire",
    "D",
    "Retire this persona, or bring them back",
    "RetirePersona",
    other_words="delete remove kill dead character",
)

TRY_AGAIN = _log("rolls.try_again", "enter", "Try this roll again", "RollTask", hint="try again")
CORRECT = _log(
    "entries.correct",
    "F",
    "Correct this entry",
    "Correct",
    hint="correct",
    other_words="fix edit mistake",
)
VOID = _log(
    "entries.void", "D", "Void this entry", "Void", hint="void", other_words="delete remove cancel"
)
STAR = _log("entries.star", "*", "Star this entry, for the recap", "Star", hint="star")
FILTER_LOG = _log(
    "history.filter_log", "f", "Filter the log", VIEW, hint="filter", from_anywhere=True
)
GO_TO_DATE = _log("history.go_to_date", "g", "Go to a date", VIEW, hint="go to", from_anywhere=True)
ANNOTATE = _log("history.annotate", "e", "Annotate this entry", "Annotate", hint="annotate")
REVEAL = _log("history.reveal", "v", "Reveal this entry to the players", "Reveal", hint="reveal")
HIDE = _log("entries.hide", "X", "Hide this entry from the players", "Hide", other_words="secret")
GO_TO_ENTRY = _log(
    "history.go_to_entry", "#", "Go to an entry by its number", SECRETS, from_anywhere=True
)
COPY_ENTRY = _log(
    "history.copy_entry", "y", "Copy this entry, as players may see it", VIEW, hint="copy"
)
COPY_WHOLE_ENTRY = _log(
    "history.copy_whole_entry", "Y", "Copy this entry, secrets and all", SECRETS
)
TOGGLE_UNDONE = _log("history.toggle_undone", "H", "Hide or show undone and void entries", VIEW)

ADD_PROJECT = _board(
    "projects.add",
    "a",
    "Add a project",
    "AddProject",
    hint="add",
    from_anywhere=True,
    other_words="new research invent",
)
EDIT_PROJECT = _board(
    "projects.edit", "e", "Edit this project: team, lab, toys", "EditProject", hint="edit"
)
CARRY_ON = _board(
    "attempts.carry_on",
    "enter",
    "Roll this project, start it, or pass time to it",
    "RollProject",
    hint="roll",
)
ADD_NEED = _board(
    "projects.needs",
    "n",
    "Add a need to this project",
    "AddNeed",
    hint="need",
    other_words="requirement stall",
)
LIST_NEEDS = _board(
    "projects.list_needs",
    "w",
    "What this project is waiting for: its needs",
    "MeetNeed",
    other_words="requirement stalled met",
)
PAUSE = _board("projects.pause", " ", "Pause or resume this project", "PauseProject", hint="pause")
STORY = _board(
    "projects.story", "l", "This project's story, forecast and what-ifs", VIEW, hint="story"
)
ADVISE = _board(
    "projects.what_if",
    "W",
    "Quicker ways to finish this project",
    VIEW,
    other_words="advice what if",
)
PLAN = _board(
    "projects.plan",
    "P",
    "Plan teams and an order for the projects",
    VIEW,
    hint="plan",
    other_words="schedule who should work",
    from_anywhere=True,
)
SHORTEN = _board("projects.shorten", "S", "Shorten this project's run", "ShortenRun")
LAST_WORD = _board(
    "attempts.last_word",
    "!",
    "Roll this project early, or declare the result",
    "RollProject",
    other_words="override",
)
HAND_OVER = _board("projects.hand_over", "o", "Hand over a retired member's seat", "HandOver")
PROJECT_HISTORY = _board("history.of_project", "h", "This project's history", VIEW)
ABANDON = _board(
    "projects.abandon", "D", "Abandon this project, or take it up again", "AbandonProject"
)

ADD_REMINDER = _timeline(
    "time.add_reminder",
    "a",
    "Add a reminder",
    "SetReminder",
    hint="reminder",
    from_anywhere=True,
    other_words="monthly mortgage payment rent bill deadline alarm schedule",
)
PASS_TO_SELECTED = _timeline(
    "time.pass_to_selected", "enter", "Pass time to this", "PassTime", hint="go there"
)
EDIT_REMINDER = _timeline(
    "time.edit_reminder", "e", "Edit this reminder", "SetReminder", hint="edit"
)
REMOVE_REMINDER = _timeline("time.remove_reminder", "D", "Remove this reminder", "RemoveReminder")
ZOOM_IN = _timeline("time.zoom_in", "+", "Zoom the timeline in", VIEW, hint="zoom")
ZOOM_OUT = _timeline("time.zoom_out", "-", "Zoom the timeline out", VIEW)

ADD_ACTIVITY = _who(
    "activities.add",
    "a",
    "Start an activity",
    "AddActivity",
    hint="activity",
    from_anywhere=True,
    other_words="study train course repair recover",
)
PASS_DOWNTIME = _who(
    "activities.downtime",
    "P",
    "Pass the downtime, rolling on the way",
    "PassTime",
    hint="downtime",
    from_anywhere=True,
)
JOIN_PROJECT = _who(
    "activities.join",
    "j",
    "Put this persona on a project",
    "EditProject",
    hint="project",
    of_projects=True,
)
REPEAT_ACTIVITY = _who(
    "activities.repeat",
    "A",
    "Start a past activity again",
    "RepeatActivity",
    hint="again",
    from_anywhere=True,
)
GO_ON_WITH_WORK = _who(
    "activities.carry_on", "enter", "Roll this activity, or go to it", "RollActivity"
)
STOP_ACTIVITY = _who("activities.stop", "D", "Stop this activity", "StopActivity")

DICE_BY_SKILL = _dice(
    "history.dice_by_skill", "enter", "This persona's record by skill", VIEW, hint="by skill"
)
DICE_HISTORY = _dice("history.of_persona", "h", "This persona's history", VIEW, hint="history")

USE_PREP = _prep("prep.use", "enter", "Read this page, or roll this task", VIEW, hint="roll")
ADD_PAGE = _prep(
    "prep.add_page",
    "n",
    "Write a new page",
    "AddPage",
    hint="new page",
    from_anywhere=True,
    other_words="handout thread",
)
FIND_PREP = _prep("prep.find", "f", "Find a page or a task", VIEW, hint="find")
ADD_TASK = _prep(
    "prep.add_task",
    "a",
    "Keep a task in the library",
    "KeepTask",
    hint="add task",
    from_anywhere=True,
)
EDIT_PREP = _prep("prep.edit", "e", "Edit this page or task", "EditPage", hint="edit")
ROLL_ON_TABLE = _prep(
    "prep.roll_on_table",
    "o",
    "Roll on a numbered table in this page",
    "RollOnTable",
    other_words="random encounter rumour",
)
SHOW_PAGE = _prep("prep.show", "v", "Show this page to the players, or stop showing it", "EditPage")
PIN_PAGE = _prep("prep.pin", "*", "Pin this page as an open thread, or unpin it", "EditPage")
IMPORT_TASKS = _prep("prep.import", "i", "Import tasks", "ImportTasks", from_anywhere=True)
REMOVE_PREP = _prep("prep.remove", "D", "Remove this page or task", "RemovePage")

ROLL = _anywhere(
    "rolls.roll", "r", "Roll a task", "RollTask", hint="task", other_words="skill check throw"
)
REPEAT = _anywhere("rolls.repeat", ".", "Repeat the last task, for anyone", "RollTask")
PARTY = _anywhere(
    "rolls.party",
    "p",
    "Who is best placed? Roll for the whole party",
    "RollParty",
    other_words="group everyone",
)
CONTEST = _anywhere(
    "rolls.contest", "c", "Roll a contest", "RollContest", other_words="opposed versus"
)
FREE_DICE = _anywhere("rolls.free_dice", "d", "Roll free dice", "RollDice")
LIBRARY = _anywhere("library.browse", "b", "Browse the library of named tasks", SECRETS)
PASS_TIME = _anywhere(
    "time.pass_time",
    "t",
    "Pass time",
    "PassTime",
    hint="time",
    other_words="advance clock jump wait skip travel",
)
PASS_TO_NEXT = _anywhere("time.pass_to_next", "T", "Pass time to the next thing due", "PassTime")
PASS_TIME_TAKEN = _anywhere(
    "time.pass_time_taken", ">", "Pass the time that the last task took", "PassTime"
)
TICK_OFF = _anywhere("time.tick_off", "k", "Tick off a reminder that has rung", "TickOff")
CALLS = _anywhere(
    "calls.browse", "@", "Calls, and who is connected", "WithdrawCall", other_words="players remote"
)
GROUP_ROLL = _anywhere(
    "calls.last_group",
    "G",
    "Reopen the last group's roll",
    "AnswerCall",
    other_words="panel party contest team dice waiting",
)
INBOX = _anywhere(
    "inbox.browse",
    "I",
    "Inbox: players' proposals and messages",
    "AcceptProposal",
    other_words="accept decline unread mail",
)
AGREE = _anywhere("calls.agree", "K", "Agree to what a player asks for", "AnswerRequest")
REFUSE = _anywhere("calls.refuse", "N", "Refuse what a player asks for", "AnswerRequest")
HOST = _anywhere(
    "calls.host", "", "Host the players' app, or stop", MACHINE, other_words="ssh server remote"
)
INVITE = _anywhere(
    "calls.invite", "", "Invite a player, or revoke", SECRETS, other_words="ssh code"
)
AWARD = _anywhere(
    "personas.award", "x", "Award EXPS", "AwardExps", game="exp", other_words="experience xp"
)
STOCK = _anywhere(
    "stock.browse",
    "$",
    "Stock, gear and labs",
    "ChangeStock",
    travellers_title="Money and gear",
    other_words="credits money cash buy spend materiel give share toy equipment",
)
NOTE = _anywhere("journal.note", "m", "Make a note", "MakeNote", other_words="journal write")
SESSION = _anywhere("journal.session", "s", "Start or end a game session", "StartSession")
RECAP = _anywhere("journal.recap", "C", "Recap of a session", VIEW, other_words="summary last time")
UNDO = _anywhere("journal.undo", "u", "Undo", "Undo", hint="undo", other_words="oops take back")
REDO = _anywhere("journal.redo", "U", "Redo", "Redo")
SEARCH = _anywhere("history.search", "/", "Search history", VIEW, other_words="find log")
EXPORT = _anywhere(
    "exports.export",
    "E",
    "Export history or the roster",
    MACHINE,
    other_words="chronicle html csv print save",
)
MASK = _anywhere(
    "display.mask", "z", "Mask or unmask secrets on this screen", MACHINE, other_words="hide share"
)
PLAYERS_VIEW = _anywhere("display.preview", "V", "Preview the players' view", VIEW)
HOUSE_RULES = _anywhere(
    "journal.house_rules", ",", "House rules", "ChangeHouseRules", other_words="settings options"
)
REFERENCE = _anywhere("guides.reference", "R", "Rules reference and tables", VIEW)
GO_TO = {
    name: _anywhere(
        f"display.{name}",
        str(key),
        f"Go to {_GOING_TO.get(name, title)}",
        VIEW,
        other_words=_SCREEN_WORDS.get(name, name),
        of_projects=name == "board",
        travellers_title="Go to Time, by date" if name == "timeline" else "",
    )
    for key, (name, title) in enumerate(SCREENS.items(), 1)
}
SWITCH_CAMPAIGN = _anywhere(
    "campaigns.switch", "O", "Open another campaign, or make a new one", MACHINE
)
BACK_UP = _anywhere("campaigns.backup", "", "Backup: write the campaign to one file", MACHINE)
CHECK = _anywhere("campaigns.check", "", "Check the campaign's files", MACHINE)
RESTORE = _anywhere("campaigns.restore", "", "Restore a backup file", MACHINE)
THEME = _anywhere(
    "display.theme",
    "",
    "Change the theme",
    MACHINE,
    other_words="settings colours colors light dark",
)
ASCII_MODE = _anywhere("display.ascii_mode", "", "Switch ASCII mode on or off", MACHINE)
REBIND = _anywhere(
    "guides.rebind", "", "Change key bindings", MACHINE, other_words="keys shortcuts rebind"
)
PALETTE = _anywhere("guides.palette", ":", "Command palette", VIEW)
QUIT = _anywhere(
    "display.leave", "q", "Quit; everything is already saved", VIEW, other_words="exit"
)
HELP = _anywhere("guides.show_help", "?", "Help", VIEW, hint="help", other_words="keys manual")

# The welcome screen's own, which cannot be rebound.
NEW_CAMPAIGN = Command("campaigns.new", "n", "New campaign", MACHINE)
DEMO = Command("campaigns.demo", "d", "Demo", MACHINE)


# What follows each roll that was due. It has no key.
NEXT_DUE = Command("time.next_due", "", "Open the next roll that is due", "RollProject")
