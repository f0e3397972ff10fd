"""What operations and views hand out. The field names are the commands' JSON keys, and public."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from acme_tui.campaign.past.history import History
from acme_tui.campaign.past.secrets import is_marked_secret
from acme_tui.campaign.past.wording import details
from acme_tui.campaign.saved.entries import Entry, Outcome, TaskRoll
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Need, Page
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.gifts import show_gifts
from acme_tui.campaign.today.progress import Progress, Status
from acme_tui.rules.tasks import Result, Told


class Report(Struct, frozen=True, kw_only=True):
    warnings: tuple[str, ...] = ()


class PersonaReport(Persona, frozen=True, kw_only=True):
    ready_for_level: int | None = None
    current_upp: str | None = None
    warnings: tuple[str, ...] = ()


def report_persona(persona: Persona) -> PersonaReport:
    return PersonaReport(
        **asdict(persona),
        ready_for_level=persona.ready_for_level,
        current_upp=persona.upp_as_it_stands,
    )


class RollReport(Report, frozen=True, kw_only=True):
    id: int
    who: str
    tn: int
    dm: int
    total: int
    margin: int
    success: bool
    player_sees: Told | None
    chance: float
    dice: list[int]
    exceptional: bool
    mishap: bool
    exps_offered: int
    takes: int | None
    try_number: int


def report_roll(entry_id: int, roll: TaskRoll, warnings: tuple[str, ...] = ()) -> RollReport:
    result = roll.result
    return RollReport(
        id=entry_id,
        who=roll.who,
        tn=result.tn,
        dm=result.dm,
        total=result.total,
        margin=result.margin,
        success=result.success,
        player_sees=result.told,
        chance=result.chance,
        dice=[die.face for die in result.dice],
        exceptional=result.exceptional,
        mishap=result.mishap,
        exps_offered=result.exps_offered,
        takes=result.takes,
        try_number=roll.try_number,
        warnings=warnings,
    )


class PartialRoll(Report, frozen=True, kw_only=True):
    """A roll with None for whatever its player may not know, or is not known yet."""

    who: str
    tn: int | None = None
    dm: int | None = None
    total: int | None = None
    margin: int | None = None
    success: bool | None = None
    player_sees: Told | None = None
    chance: float | None = None
    dice: list[int] = []
    takes: int | None = None


class ProjectReport(Report, frozen=True, kw_only=True):
    name: str
    state: Status
    dd: int
    duration: str | None
    bonuses: dict[str, int] | None  # None, like the chance, where a hidden sheet would show in it
    chance: float | None
    roll_dates: list[str]
    rolls_made: int
    leader: str
    needs: tuple[Need, ...]
    field: tuple[str, ...]
    competencies: dict[str, int] | None
    lab: int
    after: list[str]
    gives: str
    secret: bool


def report_project(progress: Progress) -> ProjectReport:
    project, names = progress.project, [member.name for member in progress.team]
    times = progress.expected_roll_times if progress.under_way else []
    report = ProjectReport(
        name=project.name,
        state=progress.status,
        dd=project.dd,
        duration=str(project.duration) if project.duration else None,
        bonuses=None,
        chance=None,
        roll_dates=[progress.state.date(at) for at in times],
        rolls_made=project.rolls_made,
        leader=names[0],
        needs=project.needs,
        field=project.field,
        competencies=None,
        lab=progress.lab.bonus,
        after=[progress.state.projects[earlier].name for earlier in project.after],
        gives=show_gifts(project.gifts),
        secret=project.secret,
    )
    if progress.veiled:
        return report
    return replace(
        report,
        bonuses=dict(zip(names, progress.bonuses, strict=True)),
        chance=progress.chance,
        competencies={member.name: member.competency for member in progress.team},
    )


class EntryReport(Report, frozen=True, kw_only=True):
    """The fields that may be unset are the referee's alone."""

    id: int
    kind: str
    date: str
    text: str
    real_time: str | UnsetType | None = UNSET
    session: int | None
    outcome: Outcome | None
    chance: float | None
    personas: list[str]
    project: str | None
    details: list[str]
    secret: bool | UnsetType = UNSET
    undone: bool | UnsetType = UNSET
    void: bool
    corrected: bool
    starred: bool
    by: str | None
    caused_by: int | None
    results: list[Result]


def report_entry(
    state: State, entry: Entry, history: History | None = None, *, for_players: bool = False
) -> EntryReport:
    """With no `history`, the entry is taken to be new, with no remarks on it."""
    project = state.projects.get(entry.project or 0)
    results = [roll.result for roll in entry.rolls]
    referees: dict[str, Any] = {}
    if not for_players:
        referees = {
            "real_time": _real_time(entry),
            "secret": is_marked_secret(state, entry),
            "undone": bool(history and history.undone(entry)),
        }
    return EntryReport(
        id=entry.id,
        kind=entry.kind,
        date=state.date(entry.at),
        text=entry.text,
        session=entry.session,
        outcome=entry.outcome,
        chance=_chance_of(entry),
        personas=_names_in(state, entry),
        project=project.name if project else None,
        details=history.details(entry) if history else details(entry),
        void=entry.void,
        corrected=entry.corrected,
        starred=entry.starred,
        by=entry.by,
        caused_by=entry.caused_by,
        results=results,
        **referees,
    )


def _real_time(entry: Entry) -> str | None:
    if not entry.real_time:
        return None
    return datetime.fromtimestamp(entry.real_time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _chance_of(entry: Entry) -> float | None:
    if entry.attempt:
        return entry.attempt.chance
    return entry.rolls[0].result.chance if len(entry.rolls) == 1 else None


def _names_in(state: State, entry: Entry) -> list[str]:
    names = [roll.who for roll in entry.rolls] or [share.who for share in entry.shares]
    linked = [state.personas[each] for each in entry.personas if each in state.personas]
    return names or [persona.name for persona in linked if not persona.hidden]


class PageReport(Report, frozen=True, kw_only=True):
    title: str
    text: str
    public: bool
    pinned: bool
    tags: tuple[str, ...]
    to: tuple[str, ...] | UnsetType  # unset unless it has been sent to someone

    @property
    def searchable(self) -> str:
        return " ".join([self.title, self.text, *self.tags])


def report_page(page: Page, text: str) -> PageReport:
    return PageReport(
        title=page.name,
        text=text,
        public=page.public,
        pinned=page.pinned,
        tags=page.tags,
        to=page.to or UNSET,
    )


def as_json(value: object) -> Any:
    """Reports as JSON values. `warnings` is there only when there are some."""
    if isinstance(value, list):
        return [as_json(each) for each in value]
    fields = msgspec.to_builtins(value)
    if isinstance(value, Struct) and not fields.get("warnings", True):
        del fields["warnings"]
    return fields
