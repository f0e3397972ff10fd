"""Doing what a refusal says to do, from its words alone."""

import re

from acme_tui.campaign.saved.records import Reminder
from acme_tui.operations import AwardExps, EditPersona, MakeNote, Redo, Undo
from acme_tui.operations.correcting.amendment import Amendment
from acme_tui.operations.correcting.void_and_correct import Correct, Void
from acme_tui.operations.downtime.activities import RepeatActivity, StopActivity
from acme_tui.operations.downtime.reminders import SetReminder
from acme_tui.operations.journal.marks import Hide, Reveal, Star
from acme_tui.operations.journal.notes import Annotate, EndSession, StartSession
from acme_tui.operations.journal.pages import EditPage
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.projects.needs import AddNeed
from acme_tui.operations.projects.stages import AbandonProject, PauseProject, ResumeProject
from acme_tui.operations.roster.personas import RetirePersona
from acme_tui.operations.settings import ChangeHouseRules
from acme_tui.operations.stocks.editing import EditStock
from acme_tui.operations.stocks.labs import KeepLab
from acme_tui.operations.tasks.library import KeepTask

AMENDMENTS = {
    "new_project": Amendment(dd="77"),
    "need": Amendment(text="other words"),
    "attempt": Amendment(reduction="2"),
    "wound": Amendment(amount="Dex 1"),
    "task": Amendment(dice="3"),
    "activity_roll": Amendment(dice="3"),
    "contest": Amendment(dice="3"),
    "dice": Amendment(dice="3"),
}


def ways_in(message):
    """Those of its last sentence, in lower case."""
    sentence = re.split(r"\. (?=[A-Z])", message)[-1].lower()
    sentence = re.sub(r"( instead| first)?\.$", "", sentence)
    return sentence.split(", or ")


def amendment_for(entry):
    return AMENDMENTS.get(entry.subkind, Amendment(text="other words"))


def follow(campaign, entry_id, way):
    """A way that is refused raises that, and words that name no way raise a KeyError."""
    view = campaign.view()
    history = view.history.load_all()
    if match := re.fullmatch(r"undo back to #(\d+)", way):
        row = history.entry_numbered(int(match[1]))
        while not campaign.view().history.load_all().undone(row):
            campaign.do(Undo())
    elif match := re.fullmatch(r"(\w+) #(\d+)", way):
        campaign.do(_on_entry(match[1], history.entry_numbered(int(match[2]))))
    elif match := re.fullmatch(r"award (.*) ([\d,]+)", way):
        campaign.do(AwardExps(who=match[1], exps=match[2]))
    else:
        campaign.do(_on_record(view.state, history.entry_numbered(entry_id), way))


def _on_entry(verb, entry):
    return {
        "void": Void(entry=entry.id),
        "correct": Correct(entry=entry.id, amendment=amendment_for(entry)),
        "hide": Hide(entry=entry.id),
        "reveal": Reveal(entry=entry.id),
        "star": Star(entry=entry.id),
        "unstar": Star(entry=entry.id, off=True),
    }[verb]


def _on_record(state, entry, way):
    persona = state.personas[entry.personas[0]].name if entry.personas else ""
    project, activity = state.projects.get(entry.project), state.activities.get(entry.activity)
    linked = state.table(entry.links[0].table).get(entry.links[0].id) if entry.links else None
    name = linked.name if linked else "gone"
    reminder = linked if isinstance(linked, Reminder) else Reminder(0, name, 0)
    return {
        "undo": Undo(),
        "undo brings it back": Undo(),
        "redo it": Redo(),
        "make it again": MakeNote(text="again"),
        "annotate it": Annotate(entry=entry.id, text="wrong"),
        "edit the persona": EditPersona(who=persona, sheet={"competency": 77}),
        "edit the sheets": EditPersona(who=persona, sheet={"competency": 77}),
        "edit the persona's level": EditPersona(who=persona, sheet={"level": 9}),
        "retire the persona": RetirePersona(who=persona),
        "bring the persona back": RetirePersona(who=persona, back=True),
        "edit the project": EditProject(project=project, lab="7"),
        "add the need again": AddNeed(project=project, need=entry.need.text if entry.need else ""),
        "pause the project": PauseProject(project=project),
        "resume the project": ResumeProject(project=project),
        "abandon the project": AbandonProject(project=project),
        "stop the activity": StopActivity(activity=activity),
        "start the activity again": RepeatActivity(activity=activity),
        "edit the reminder": SetReminder(name=name, when="77d", replacing=reminder),
        "change the house rule": ChangeHouseRules(changes={"exps_per_dd": "7"}),
        "edit the task": KeepTask(task=f"{name}: 7+", replacing=linked),
        "edit the page": EditPage(page=name, text="other words"),
        "edit the lab": KeepLab(name=name, bonus=7, existing=True),
        "edit the stock": EditStock(name=name, secret=False),
        "start or end a session": EndSession() if state.clock.in_session else StartSession(),
    }[way]
