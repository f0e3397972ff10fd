"""The quickest ways to the selected project, which Enter takes."""

from functools import partial

from acme_tui.campaign.future.advice import advice_given, advise
from acme_tui.campaign.future.answers import Advice
from acme_tui.campaign.future.changes import Rearrangement
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.projects.rearranging import ApplyChanges
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.dialogs.reader import Reader
from acme_tui.ui.handlers.common import selected_project
from acme_tui.ui.render.advice import advice_lines, advice_row
from acme_tui.ui.render.forecasts import what_if_lines
from acme_tui.ui.render.log import news_line
from acme_tui.ui.render.text import Drawing


def apply_changes(app: CampaignApp, changes: Rearrangement, news: str) -> None:
    """Behind the mask they were worked out from what players know, so they are only to read."""
    if not app.view.shows_secrets:
        raise Refusal("This is to read. Only the referee, unmasked, can apply it.")
    done = app.perform(ApplyChanges(changes=changes))
    said = news if done.entries else "That is how things stand already."
    app.tell([news_line(said, None), *app.news[1:]])  # the warnings stay
    app.say()


def show_advice(app: CampaignApp) -> None:
    state, goal = app.view.state, selected_project(app)

    def detail(advice: Advice) -> Drawing:
        return partial(advice_lines, state, advice)

    def what_if() -> None:
        app.open(Reader(goal.name, partial(what_if_lines, Progress(state, goal))))

    def show(found: list[Advice]) -> None:
        def take(advice: Advice) -> None:
            if advice_given.known(app.view.state, goal.id) != found:
                raise Refusal("The campaign has changed since. Close this, and ask again.")
            apply_changes(app, advice.changes, advice.in_full)
            chooser.close()

        empty = "No single change brings it forward."
        chooser = Chooser(
            f"Quicker ways to {goal.name}", found, advice_row, detail=detail, empty=empty
        )
        chooser.offer("enter", "apply" if app.view.shows_secrets else "", take)
        chooser.keys.append(Key("o", "what if", what_if))
        app.open(chooser)

    app.work_out(partial(advise, state, goal), show)
