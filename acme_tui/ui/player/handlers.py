"""What the player's own commands do."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from acme_tui.campaign.saved.records import Call
from acme_tui.campaign.today.calls import waiting
from acme_tui.campaign.today.players import is_player, players_of
from acme_tui.operations.journal.notes import MakeNote
from acme_tui.operations.rolls.answers import AnswerCall, CallOdds
from acme_tui.operations.rolls.calls import AskInstead
from acme_tui.operations.rolls.dice import RollDice
from acme_tui.rules.characteristics import NAMES
from acme_tui.rules.refusal import Refusal
from acme_tui.service.permissions import VIEW
from acme_tui.ui import commands
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.commands import Command, offered
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.dialogs.reader import Reader, fixed_page
from acme_tui.ui.handlers import (
    advice,
    experience,
    guides,
    history,
    inbox,
    plans,
    prep,
    projects,
    recap,
    skill_record,
    stock,
)
from acme_tui.ui.handlers.answers import answer_with_dice
from acme_tui.ui.handlers.common import performing
from acme_tui.ui.handlers.roll_fields import ROLLED
from acme_tui.ui.player import proposals
from acme_tui.ui.render.text import Lines, line, lines
from acme_tui.ui.widgets.bars import key_name
from acme_tui.ui.widgets.fields import list_of

ANSWER = Command(
    "player.answer", " ", "Roll what you are called on for; so does enter", "AnswerCall"
)
TYPE_DICE = Command("player.type_dice", "r", "Answer the call with real dice", "AnswerCall")
ASK = Command(
    "player.ask", "a", "Ask to use another skill or characteristic, or to be hasty", "AskInstead"
)
DICE = Command("player.dice", "d", "Roll free dice", "RollDice", hint="dice")
NOTE = Command(
    "player.note", "m", "Write to everyone, the referee or a player", "MakeNote", hint="note"
)
PROPOSE = Command(
    "player.propose", "p", "Propose something to the referee", "Propose", hint="propose"
)
GEAR = replace(
    commands.STOCK, title="Your money and gear: spend, buy, give", travellers_title="", hint="gear"
)
INBOX = Command("player.inbox", "i", "Your inbox", "ReadMessages", hint="inbox")
NEWS = Command("player.news", "n", "What has happened since you last looked", VIEW)
JOURNAL = Command("player.journal", "j", "Write your journal", "EditPersona", hint="journal")
CHANGE_SHEET = Command(
    "player.sheet", "e", "Propose a change to your sheet", "Propose", screen="roster"
)
READ = Command("player.read", "enter", "Read this page", VIEW, hint="read", screen="prep")
HELP = Command("player.help", "?", "Help", VIEW, hint="help")
GO_TO = commands.GO_TO | {"prep": replace(commands.GO_TO["prep"], title="Go to Pages")}
_READERS = ("everyone", "the referee")


def my_call(app: CampaignApp) -> Call | None:
    return next(iter(waiting(app.view.state, app.campaign.player)), None)


def _called(app: CampaignApp) -> Call:
    if call := my_call(app):
        return call
    raise Refusal("You have not been called on. d rolls free dice.")


def answer(app: CampaignApp) -> None:
    app.perform(AnswerCall(call=_called(app).number))


def why_no_dice(app: CampaignApp, odds: CallOdds) -> str:
    """Why the player may not type real dice, or blank if they may."""
    if not app.view.state.house.players_type_dice:
        return "At this table the tracker throws players' dice."
    if odds.task and odds.task.planned.secret:
        return "This roll is blind, so the tracker throws the dice."
    return ""


def can_ask(odds: CallOdds) -> bool:
    return bool(odds.task and not odds.task.planned.setup.profile.percentile)


def odds_of(app: CampaignApp, call: Call) -> CallOdds:
    return app.campaign.preview(AnswerCall(call=call.number))


def type_dice(app: CampaignApp) -> None:
    call = _called(app)
    if why := why_no_dice(app, odds_of(app, call)):
        raise Refusal(why)
    answer_with_dice(app, call)


def ask(app: CampaignApp) -> None:
    call = _called(app)
    if not can_ask(odds_of(app, call)):
        raise Refusal("This roll has no skill, characteristic or haste to change.")
    persona = app.view.state.personas[call.persona or 0]

    def operation(values: Values) -> AskInstead:
        return AskInstead(call=call.number, instead=values["instead"], reason=values["reason"])

    def preview(values: Values) -> Lines:
        if not values["instead"].strip():
            return lines([", ".join(choices)], "faint")
        return lines([app.campaign.preview(operation(values)).asked or ""], "faint")

    choices = ["hasty", *persona.skills, *NAMES]
    field = Field("instead", "Use", hint="↓ to choose", complete=list_of(choices), recall=choices)
    submit = performing(app, operation, selects=False)
    rows = [field, Field("reason", "Because", hint="if you like")]
    app.open(Form("Ask the referee", rows, submit, verb="ask", preview=preview))


def _for_whom() -> Field:
    return Field("for", "For", options=_READERS)


def free_dice(app: CampaignApp) -> None:
    def operation(values: Values) -> RollDice:
        secret = values["for"] != _READERS[0]
        return RollDice(roll=values["roll"], dice=values.get("dice", ""), secret=secret)

    rows = [Field("roll", "Roll", "2D")]
    if app.view.state.house.players_type_dice:
        rows.append(Field("dice", "Dice", hint=ROLLED))
    submit = performing(app, operation, selects=False)
    app.open(Form("Roll free dice", [*rows, _for_whom()], submit, verb="roll"))


def note(app: CampaignApp) -> None:
    def operation(values: Values) -> MakeNote:
        to = (values["for"],) if values["for"] in others else ()
        return MakeNote(text=values["text"], secret=values["for"] != _READERS[0], to=to)

    others = [each for each in players_of(app.view.state) if not is_player(each, app.view.player)]
    rows = [Field("text", "Note"), Field("for", "For", options=[*_READERS, *others])]
    submit = performing(app, operation, selects=False)
    app.open(Form("Leave a note", rows, submit, note="The referee can read every note."))


def show_news(app: CampaignApp) -> None:
    state, told = app.view.state, app.campaign.news().told
    said = [line((f"{state.day(at)}  ", "faint"), " ".join(text.split())) for at, text in told]
    app.open(Reader("Since you last looked", fixed_page(said or lines(["Nothing new."], "faint"))))
    app.catch_up()


def show_help(app: CampaignApp) -> None:
    state, screen = app.view.state, app.frame.kind
    keys = [
        line((f"{key_name(command.key):7}", "key"), command.title_in(state))
        for command in offered(app.keymap.on(screen), state, screen)
    ]
    app.open(Reader("Help", fixed_page([*app.standing_news, *keys])))


HANDLERS: dict[Command, Callable[[CampaignApp], object]] = {
    READ: prep.read_page,
    ANSWER: answer,
    TYPE_DICE: type_dice,
    ASK: ask,
    PROPOSE: proposals.choose,
    GEAR: stock.browse,
    INBOX: inbox.browse,
    NOTE: note,
    DICE: free_dice,
    JOURNAL: proposals.journal,
    NEWS: show_news,
    CHANGE_SHEET: proposals.change_sheet,
    commands.LEDGER: experience.show_ledger,
    commands.SKILL_RECORD: skill_record.show,
    commands.DICE_BY_SKILL: skill_record.show,
    commands.PERSONA_HISTORY: history.of_persona,
    replace(commands.FIND_PERSONA, hint=""): history.find_here,
    commands.FILTER_LOG: history.filter_log,
    commands.GO_TO_DATE: history.go_to_date,
    commands.STORY: projects.story,
    commands.ADVISE: advice.show_advice,
    commands.PLAN: plans.plan_projects,
    commands.PROJECT_HISTORY: history.of_project,
    commands.FIND_PREP: history.find_here,
    commands.SEARCH: history.search,
    commands.RECAP: recap.recap,
    commands.REFERENCE: guides.show_reference,
    **{command: partial(CampaignApp.go_to, name=name) for name, command in GO_TO.items()},
    commands.QUIT: CampaignApp.exit,
    HELP: show_help,
}
