"""The records as players see them."""

from msgspec.structs import replace

from acme_tui.campaign.persona import HiddenPersona, Persona
from acme_tui.campaign.records import Member, Page, Project
from acme_tui.campaign.state import State
from acme_tui.service.players.knowledge import Knowledge
from acme_tui.service.players.public_fields import public


def blank_state(state: State) -> State:
    """Only the campaign's name and date."""
    return State(settings_table=public(state.settings_table), clock_table=public(state.clock_table))


def players_state(state: State, knowledge: Knowledge) -> State:
    shown = blank_state(state)
    seated = {seat.persona for project in state.projects.values() for seat in project.team}
    for persona in state.personas.values():
        if not persona.npc or persona.id in seated:
            shown.personas[persona.id] = _persona(persona, knowledge)
    for project in state.projects.values():
        shown.projects[project.id] = _project(project, knowledge)
    for page in state.pages.values():
        if page.public:
            shown.pages[page.id] = Page(
                page.id, page.name, text_entry=0, public=True, pinned=page.pinned
            )
    return shown


def _persona(persona: Persona, knowledge: Knowledge) -> Persona:
    if persona.npc:
        name = knowledge.known_names.get(persona.id, persona.name)
        return HiddenPersona(persona.id, name, manager=persona.manager, npc=True)
    return replace(public(persona), exps=max(persona.exps - knowledge.secret_exps[persona.id], 0))


def _project(project: Project, knowledge: Knowledge) -> Project:
    shown = public(project)
    team = tuple(
        Member(seat.persona) if seat.persona in knowledge.referee_personas else seat
        for seat in shown.team
    )
    return replace(shown, team=team)
