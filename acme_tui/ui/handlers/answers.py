"""Answering a call, for the referee's app and the player's."""

from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.records import Call
from acme_tui.operations.rolls.answers import AnswerCall
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.field import Field, Values
from acme_tui.ui.dialogs.form import Form
from acme_tui.ui.handlers.common import ask_for_extra_dice
from acme_tui.ui.handlers.roll_fields import ROLLED
from acme_tui.ui.render.calls import called_lines
from acme_tui.ui.render.text import Lines


def perform_answer(app: CampaignApp, answer: AnswerCall) -> list[Entry]:
    odds = app.campaign.preview(answer)
    if odds.project:
        ask_for_extra_dice([odds.given], odds.project.prospect.critical_from)
    elif odds.task and odds.task.planned.setup.profile.percentile:
        ask_for_extra_dice([odds.given], app.view.state.house.critical_for(1))
    return app.perform(answer).entries


def answer_with_dice(app: CampaignApp, call: Call) -> None:
    def operation(values: Values) -> AnswerCall:
        return AnswerCall(call=call.number, dice=values["dice"], check=values.get("check", ""))

    def preview(values: Values) -> Lines:
        return called_lines(app.view.state, call, app.campaign.preview(operation(values)))

    def submit(values: Values) -> None:
        perform_answer(app, operation(values))

    odds = app.campaign.preview(AnswerCall(call=call.number))
    rows = [Field("dice", "d100" if odds.project else "Dice", hint=ROLLED)]
    if odds.task and odds.task.planned.setup.checks:
        rows.append(Field("check", "Check", hint=ROLLED))
    app.open(Form("Answer the call", rows, submit, verb="roll", preview=preview))
