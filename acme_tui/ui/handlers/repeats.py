"""Making an earlier roll again."""

from acme_tui.campaign.saved.entries import Entry, PartialEntry
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.handlers.contests import contest
from acme_tui.ui.handlers.entries import selected_entry
from acme_tui.ui.handlers.free_dice import free_dice
from acme_tui.ui.handlers.roll_fields import recent_tasks, roller_text
from acme_tui.ui.handlers.rolls import open_roll_bar, roll
from acme_tui.ui.referee import Referee


def _again(app: Referee, entry: Entry) -> None:
    tried = entry.tasks_tried[0]
    open_roll_bar(app, roller_text(app, tried), tried.profile, secret=entry.secret, at_once=True)


def repeat(app: Referee) -> None:
    if recent := recent_tasks(app):
        _again(app, recent[0])
    else:
        roll(app)


def try_again(app: Referee) -> None:
    entry = selected_entry(app)
    if isinstance(entry, PartialEntry) and not entry.tasks_tried:
        app.need_unmasked()
    if entry.kind == "task":
        _again(app, entry)
    elif entry.kind == "contest":
        contest(app, entry)
    elif entry.free_roll:
        free_dice(app, str(entry.free_roll.asked))
    else:
        raise Refusal(
            "Only a task, a contest or free dice can be tried again. Select one of those."
        )
