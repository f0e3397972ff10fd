"""Adding a project."""

from functools import partial

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past import wording
from acme_tui.campaign.reports.objects import ProjectReport
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.saved.state import State, named
from acme_tui.campaign.today.progress import Progress
from acme_tui.operations.base import Operation, read_optional
from acme_tui.operations.gifts import TypedGifts, read_gifts
from acme_tui.operations.projects import project_steps, team_input
from acme_tui.operations.projects.checks import (
    ProjectOutlook,
    allowed,
    allowed_mark,
    bonus_line,
    check_team,
    checked_name,
    log_notes,
    outlook,
    public_names,
)
from acme_tui.operations.projects.needs import protect_by_plot
from acme_tui.operations.projects.project_steps import log_project, read_duration, team_names
from acme_tui.operations.projects.terms import lab_warnings, read_after, read_difficulty, read_labs
from acme_tui.operations.roster.subjects import read_subjects, unheld
from acme_tui.operations.typed_lists import TypedList
from acme_tui.parsing import numbers
from acme_tui.parsing.text import paragraphs
from acme_tui.rules import projects
from acme_tui.rules.clock import Duration
from acme_tui.rules.dice import Throw, throw
from acme_tui.rules.refusal import Refusal, blame_field


def new_project_text(state: State, project: Project) -> str:
    duration = project.duration or "no duration yet"
    text = f"{project.stage}. DD {project.dd}, {duration}, {team_names(state, project)}"
    text += allowed_mark(state, project)
    after = public_names(state, project.after)
    return f"{text}, after {after}" if after else text


def unstaffed(state: State, *, dd: str, duration: str, lab: str, field: str) -> Project:
    """A project of those terms with no name or team. No other work has its id."""
    target = projects.dd_of(read_difficulty(dd))
    own_lab, labs = read_labs(state, lab)
    with blame_field("field"):
        subjects = read_subjects(state, field)
    return Project(
        max([0, *state.projects, *state.activities]) + 1,
        name="",
        dd=target,
        first_dd=target,
        team=(),
        duration=read_duration(state, duration),
        lab=own_lab,
        labs=labs,
        field=subjects,
    )


class AddProject(Operation[ProjectReport, ProjectOutlook], frozen=True, kw_only=True):
    """Make a project, and start it today unless it is `planned`."""

    name: str
    dd: str
    leader: str
    members: TypedList = ()
    toys: TypedList = ()
    competencies: TypedList = ()
    duration: str = ""
    duration_die: str = ""
    lab: str = ""
    quartiles: bool = True
    notes: str = ""
    planned: bool = False
    field: str = ""
    after: TypedList = ()
    gifts: TypedGifts = TypedGifts()
    override: bool = False  # allow a team that is illegal
    secret: bool = False

    def starts_secret(self, state: State) -> bool:
        """Whether a form offers it as secret. A command is public unless it says otherwise."""
        leader = named(state.personas.values(), self.leader)
        return bool(leader and leader.npc)

    def _project(self, draft: Draft) -> Project:
        terms = unstaffed(
            draft.state, dd=self.dd, duration=self.duration, lab=self.lab, field=self.field
        )
        personas = team_input.read_team(draft, self.leader, self.members)
        team = tuple(Member(persona.id) for persona in personas)
        project = replace(
            terms,
            id=draft.next_id,
            name=self.name,
            team=team_input.with_stand_ins(draft.state, team, self.toys, self.competencies),
            quartiles=self.quartiles,
            after=read_after(draft.state, self.after),
            gifts=read_gifts(draft.state, self.gifts),
            secret=self.secret,
        )
        return allowed(draft.state, project, override=self.override)

    def preview(self, draft: Draft) -> ProjectOutlook:
        project = self._project(draft)
        warnings = lab_warnings(project, self.lab, self.gifts)
        return outlook(draft.state, project, read_difficulty(self.dd), warnings)

    def run(self, draft: Draft) -> ProjectReport:
        state = draft.state
        project = checked_name(state, self._project(draft))
        check_team(state, project)
        lines = [bonus_line(state, project)]
        unit = projects.duration_unit(read_difficulty(self.dd))
        given = read_optional("duration_die", self.duration_die, partial(numbers.dice, sides=100))
        dice: Throw = ()
        if project.duration is None and unit:
            dice = throw(draft.rng, 1, 100, given or (), what="The duration")
            project = replace(project, duration=Duration(dice[0].face, unit))
            lines.append(f"Duration: d100 {unit}s, {wording.sourced(dice)}")
        elif given:
            raise Refusal(
                "No d100 is rolled for this duration. Leave the die out.", field="duration_die"
            )
        if project.after or not self.planned:
            started = project_steps.started(state, project)  # which refuses one with no duration
            project = project if Progress(state, project).awaited else started
        text = new_project_text(state, project)
        log_project(
            draft, project, text, "new_project", lines=tuple(lines), duration_rolled=bool(dice)
        )
        protect_by_plot(draft, project, self.dd)
        for warning in (
            *unheld(state, project.field),
            *lab_warnings(project, self.lab, self.gifts),
        ):
            draft.warn(warning)
        return log_notes(draft, project, paragraphs(self.notes))
