"""The records as players see them."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import asdict, replace

from acme_tui.campaign.saved.persona import FIELDS, HiddenPersona, Persona
from acme_tui.campaign.saved.records import (
    Activity,
    Call,
    Lab,
    Member,
    Need,
    Page,
    Project,
    Record,
    Reminder,
    Stock,
    UnsureActivity,
)
from acme_tui.campaign.saved.state import State, named
from acme_tui.campaign.today.activities import ActivityProgress
from acme_tui.campaign.today.calls import owner
from acme_tui.campaign.today.inbox import proposals_for, unread
from acme_tui.campaign.today.players import is_player
from acme_tui.campaign.today.progress import UNNAMED_PROJECT, UNNAMED_STOCK
from acme_tui.service.players.knowledge import Knowledge
from acme_tui.service.players.public_fields import public

R = TypeVar("R", bound=Record)
_PLAYERS_OWN = [name for name, field in FIELDS.items() if field.players_own]


def blank_state(state: State) -> State:
    """A state with only the campaign's name and date."""
    return State(settings_table=public(state.settings_table), clock_table=public(state.clock_table))


def players_state(state: State, knowledge: Knowledge) -> State:
    """Build the players' records from nothing, so a new table is hidden until it is named here."""
    shown = blank_state(state)
    shown.personas = _by_id(_personas(state, knowledge))
    shown.projects = _by_id(_project(project, knowledge) for project in _open_projects(state))
    shown.labs = _by_id(_labs(state, knowledge))
    shown.stocks = _by_id(_stocks(state, knowledge))
    shown.reminders = _by_id(_reminders(state, knowledge))
    shown.activities = _by_id(_activities(state, knowledge, shown))
    shown.calls = _by_id(
        public(call) for call in state.calls.values() if _sees_call(state, call, knowledge)
    )
    shown.pages = _by_id(_pages(state, knowledge.player))
    if player := knowledge.player:
        shown.messages = _by_id(
            replace(public(message), unread_by=(player,)) for message in unread(state, player)
        )
        shown.proposals = _by_id(map(public, proposals_for(state, player)))
    return shown


def _by_id(records: Iterable[R]) -> dict[int, R]:
    return {record.id: record for record in records}


def _open_projects(state: State) -> list[Project]:
    return [project for project in state.projects.values() if not project.secret]


def _personas(state: State, knowledge: Knowledge) -> Iterator[Persona]:
    seated = {seat.persona for project in _open_projects(state) for seat in project.team}
    for persona in state.personas.values():
        if not persona.npc or persona.id in seated:
            yield _persona(persona, knowledge)


def _labs(state: State, knowledge: Knowledge) -> Iterator[Lab]:
    for lab in state.labs.values():
        bonus = lab.bonus - knowledge.secret_labs[lab.id]
        if bonus > 0 or lab.id not in knowledge.secret_labs:
            yield replace(public(lab), bonus=bonus)


def _stocks(state: State, knowledge: Knowledge) -> Iterator[Stock]:
    for stock in state.stocks.values():
        amount = stock.amount - knowledge.secret_amounts[stock.key]
        is_theirs = stock.owner is None or knowledge.is_own(stock.owner)
        if is_theirs and not stock.secret and (amount or stock.key not in knowledge.unseen_stocks):
            yield replace(public(stock), amount=amount)


def _reminders(state: State, knowledge: Knowledge) -> Iterator[Reminder]:
    for reminder in state.reminders.values():
        if reminder.public:
            moves = [move for move in reminder.stocks if move.stock not in knowledge.secret_stocks]
            yield replace(public(reminder), stocks=public(tuple(moves)))


def _activities(state: State, knowledge: Knowledge, known: State) -> Iterator[Activity]:
    for activity in state.activities.values():
        if not activity.secret and knowledge.hidden_ids.isdisjoint(activity.personas):
            yield _activity(state, activity, known)


def _pages(state: State, player: str | None) -> Iterator[Page]:
    for page in state.pages.values():
        to = tuple(reader for reader in page.to if is_player(reader, player))
        if page.public or to:
            yield Page(
                page.id, page.name, text_entry=0, public=page.public, pinned=page.pinned, to=to
            )


def _persona(persona: Persona, knowledge: Knowledge) -> Persona:
    if persona.npc:
        name = knowledge.known_names.get(persona.id, persona.name)
        return HiddenPersona(persona.id, name, manager=persona.manager, npc=True)
    exps = max(persona.exps - knowledge.secret_exps.get(persona.id, 0), 0)
    own = _PLAYERS_OWN if knowledge.is_own(persona.id) else []
    return replace(public(persona), exps=exps, **{name: getattr(persona, name) for name in own})


def _sees_call(state: State, call: Call, knowledge: Knowledge) -> bool:
    """A player sees their own. A screen that all can see shows those that are not private."""
    if call.result:  # the other side of the contest has yet to throw
        return False
    if knowledge.player is None:
        return is_for_all_to_see(call, knowledge)
    return not _is_hidden(call, knowledge) and is_player(owner(state, call), knowledge.player)


def is_for_all_to_see(call: Call, knowledge: Knowledge) -> bool:
    return not (call.private or _is_hidden(call, knowledge))


def _is_hidden(call: Call, knowledge: Knowledge) -> bool:
    return call.persona in knowledge.hidden_ids or call.project in knowledge.hidden_ids


def _activity(state: State, activity: Activity, known: State) -> Activity:
    """A count of successes would tell how each uncertain roll went."""
    shown, purse = public(activity), known.stocks_of(activity.paid_by)
    if costs := tuple(cost for cost in activity.costs if named(purse, cost.stock)):
        shown = replace(shown, costs=public(costs), paid_by=activity.paid_by)
    if ActivityProgress(state, activity).uncertain:
        return UnsureActivity(**asdict(replace(shown, successes=0)))
    return shown


def _project(project: Project, knowledge: Knowledge) -> Project:
    shown = public(project)
    team = tuple(
        Member(seat.persona) if seat.persona in knowledge.hidden_ids else seat
        for seat in shown.team
    )
    needs = tuple(_need(need, knowledge) for need in shown.needs)
    after = tuple(each for each in shown.after if each not in knowledge.hidden_ids)
    follows = tuple(each for each in shown.follows if each not in knowledge.hidden_ids)
    veiled = any(seat.persona in knowledge.hidden_ids for seat in team)
    allowed = shown.team_allowed and not veiled
    return replace(
        shown, team=team, needs=needs, after=after, follows=follows, team_allowed=allowed
    )


def _need(need: Need, knowledge: Knowledge) -> Need:
    if need.project in knowledge.hidden_ids:
        return Need(UNNAMED_PROJECT, need.met)
    return Need(UNNAMED_STOCK, need.met) if need.stock in knowledge.secret_stocks else need
