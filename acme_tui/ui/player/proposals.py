"""The referee's forms, opened by a player for their own persona."""

from collections.abc import Callable
from functools import partial

from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.today.players import played_by
from acme_tui.campaign.today.progress import board
from acme_tui.operations.projects.editing import EditProject
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.handlers.activities import activity_form
from acme_tui.ui.handlers.experience import level_form
from acme_tui.ui.handlers.personas import edit_form, write_journal
from acme_tui.ui.handlers.project_form import ProjectForm
from acme_tui.ui.handlers.proposing import ask_why
from acme_tui.ui.handlers.rolls import task_to_try_form
from acme_tui.ui.handlers.stock_forms import change_form
from acme_tui.ui.render.text import fit, line

Choice = tuple[str, str, Callable[[], object]]  # a key, its words, and what it opens


def own_persona(app: CampaignApp) -> Persona:
    """The selected one if it is theirs, and otherwise their first."""
    state, selected = app.view.state, app.campaign_screen.persona
    own = [state.personas[each] for each in played_by(state, app.view.player)]
    if not own:
        raise Refusal(f"No persona has {app.view.player} as its player yet.")
    return selected if selected in own else min(own, key=lambda each: each.retired)


def change_sheet(app: CampaignApp) -> None:
    app.open(edit_form(app, own_persona(app)))


def level_up(app: CampaignApp) -> None:
    app.open(level_form(app, own_persona(app)))


def journal(app: CampaignApp) -> None:
    write_journal(app, own_persona(app))


def _choose_a_team(app: CampaignApp, persona: Persona) -> None:
    def words(project: Project) -> str:
        return f"{'Leave' if persona.id in project.personas else 'Join'} {project.name}"

    def pick(project: Project) -> None:
        seat = EditProject(project=project.name, joining=(persona.name,))
        if persona.id in project.personas:
            seat = EditProject(project=project.name, leaving=(persona.name,))
        ask_why(app, seat, sent=chooser.close)

    projects = [each.project for each in board(app.view.state) if not each.finished]
    chooser = Chooser(
        f"A seat for {persona.name}",
        projects,
        lambda project, width: line(fit(words(project), width)),
        empty="No project is open.",
    )
    app.open(chooser.offer("enter", "pick", pick))


def _choices(app: CampaignApp, persona: Persona) -> list[Choice]:
    state = app.view.state
    choices: list[Choice] = [
        ("b", "Buy or add gear", lambda: app.open(change_form(app, owner=persona.id))),
        ("e", "A change to the sheet", lambda: change_sheet(app)),
        ("t", "A task to try", lambda: app.open(task_to_try_form(app, persona))),
        ("a", "A course or other activity", lambda: app.open(activity_form(app, persona))),
    ]
    if state.projects_in_play:
        choices += [
            ("n", "A new project", lambda: app.open(ProjectForm(app, None, [persona.id]))),
            ("s", "Join or leave a team", lambda: _choose_a_team(app, persona)),
        ]
    choices.append(("$", "Use what the party owns", lambda: app.open(change_form(app))))
    if persona.ready_for_level and state.house.plays("exp"):
        choices.append(("L", f"Take Level {persona.ready_for_level}", lambda: level_up(app)))
    return choices


def choose(app: CampaignApp) -> None:
    persona = own_persona(app)
    choices = _choices(app, persona)

    def pick(choice: Choice) -> None:
        chooser.close()
        choice[2]()

    chooser = Chooser(
        f"Propose, for {persona.name}",
        choices,
        lambda choice, width: line((choice[0], "key"), "  ", fit(choice[1], width - 3)),
    )
    chooser.keys += [Key(choice[0], "", partial(pick, choice)) for choice in choices]
    app.open(chooser.offer("enter", "pick", pick))
