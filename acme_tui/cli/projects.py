"""Making, changing and rolling research projects."""

from collections.abc import Iterator
from typing import Any

import click

from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.future.promises import Promises
from acme_tui.campaign.past import wording
from acme_tui.campaign.past.project_stories import story_by_date
from acme_tui.campaign.reports.objects import ProjectReport
from acme_tui.campaign.today.progress import Progress
from acme_tui.cli import forecasts, plans
from acme_tui.cli.gifts import gift_options, with_gifts
from acme_tui.cli.support import Invocation, answering, columns, given, options
from acme_tui.operations.base import Operation
from acme_tui.operations.projects import stages
from acme_tui.operations.projects.adding import AddProject
from acme_tui.operations.projects.attempts import RollProject
from acme_tui.operations.projects.editing import EditProject
from acme_tui.operations.projects.hand_over import HandOver
from acme_tui.operations.projects.needs import AddNeed, MeetNeed
from acme_tui.operations.projects.terms import show_labs
from acme_tui.parsing.text import required
from acme_tui.rules.forecast import outlook
from acme_tui.rules.odds import percent
from acme_tui.service.permissions import VIEW

term_options = options(
    click.option("--duration", help='Such as "11 months". By default, 1d100 of the DD\'s unit.'),
    click.option("--member", "members", multiple=True, metavar="WHO", help="Repeatable."),
    click.option(
        "--lab",
        metavar="N",
        help='A bonus for everyone: 10, "drive room +10", or kept labs by name.',
    ),
    click.option(
        "--field", metavar="NAMES", help="The interests, expertise and skills that apply."
    ),
    click.option("--after", multiple=True, metavar="PROJECT", help="Start once that succeeds."),
    click.option("--override", is_flag=True, help="Allow a team that is illegal."),
    gift_options,
    click.option(
        "--toy",
        "toys",
        multiple=True,
        metavar="WHO=10",
        help="In place of that persona's own toys.",
    ),
    click.option(
        "--competency",
        "competencies",
        multiple=True,
        metavar="WHO=12",
        help="For this project alone.",
    ),
    click.option(
        "--quartiles/--no-quartiles", default=None, help="Roll at each quartile, given a manager."
    ),
    click.option("--secret/--no-secret", default=None, help="Hide it, and its past, from players."),
    click.option("--notes", help="The referee's own; players never see them."),
)
overruling_options = options(
    click.option(
        "--duration", help="The next run's length; after a quartile, this run's new length."
    ),
    click.option("--drop", metavar="N", help="Overrule the DD drop."),
    click.option(
        "--share", "shares", multiple=True, metavar="WHO=200", help="Overrule a share of the EXPS."
    ),
)


def _show(shell: Invocation, name: str, said: list[str]) -> None:
    view = shell.view()
    progress = Progress(view.state, view.state.project(name))
    report = view.report_project(progress)
    duration = report.duration or "no duration yet"
    lines = [*said, f"{report.name}: {report.state}, DD {report.dd}, {duration}"]
    if report.secret:
        lines.append("It is secret.")
    lines += _team_lines(report, progress)
    if not progress.finished:
        lines += _lines_ahead(report, progress)
    shell.answer(report, lines)


def _team_lines(report: ProjectReport, progress: Progress) -> list[str]:
    bonuses = [f"{who} {bonus:+}" for who, bonus in (report.bonuses or {}).items()]
    members = bonuses or [member.name for member in progress.team]
    names = progress.state.short_names
    competencies = [
        f"{names[member.id]}: competency {wording.competency_sum(member.terms)}"
        for member in progress.team
        if member.terms
    ]
    return [f"Team: {', '.join(members)}", *competencies]


def _lines_ahead(report: ProjectReport, progress: Progress) -> Iterator[str]:
    """What an unfinished project has yet to give, wait for and roll."""
    if report.gives:
        yield f"Gives {report.gives}"
    if labs := show_labs(progress.project):
        yield f"Lab: {labs}"
    yield from _waiting_lines(progress)
    yield from progress.faults
    if report.chance is not None:
        yield from _chance_lines(report.chance, progress)
    if report.roll_dates:
        yield f"Rolls on {', '.join(report.roll_dates)}"
    yield from (f"Needs {need}" for need in progress.open_needs)


def _waiting_lines(progress: Progress) -> list[str]:
    follows = progress.project.follows
    waits = [f"Waits for {other.name}" for other in progress.awaited if other.id not in follows]
    turns = [other.name for other in progress.last_awaited if other.id in follows]
    return waits + [f"Its turn is after {name}" for name in turns]


def _chance_lines(chance: float, progress: Progress) -> Iterator[str]:
    yield f"Next roll: {percent(chance)} {outlook(progress.prospect)}".rstrip()
    if Promises(progress.state).to(progress.project):
        expected = forecast_of(progress).prospect
        if expected != progress.prospect:
            yield f"With the gifts that it will have by then: {percent(expected.chance)}"


def _change(shell: Invocation, operation: Operation[ProjectReport, Any]) -> None:
    name = shell.do(operation).name
    _show(shell, name, shell.logged)


@click.group(commands=[forecasts.forecast, forecasts.what_if, forecasts.suggest, plans.advise])
def project() -> None:
    """Start, roll, change and forecast research projects."""


@project.command()
@click.argument("name")
@click.option("--dd", required=True, help="A number, or a name such as Hard.")
@click.option("--leader", required=True, metavar="WHO")
@term_options
@click.option("--duration-die", metavar="57", help="A real d100 for the duration.")
@click.option("--planned", is_flag=True, help="Do not start it yet.")
@answering(AddProject)
def new(shell: Invocation, **flags: Any) -> None:
    """Make a project, and start it today unless it is planned."""
    _change(shell, AddProject(**with_gifts(flags)))


@project.command()
@click.argument("project", metavar="NAME")
@click.option("--name", help="A new name.")
@click.option("--dd")
@click.option("--leader", metavar="WHO", help="The old leader stays on as a member.")
@term_options
@click.option("--add-member", "joining", multiple=True, metavar="WHO")
@click.option("--remove-member", "leaving", multiple=True, metavar="WHO")
@answering(EditProject)
def edit(shell: Invocation, **flags: Any) -> None:
    """Change a project between rolls. --member replaces all the members."""
    _change(shell, EditProject(**with_gifts(flags)))


@project.command()
@click.argument("name")
@answering(VIEW)
def show(shell: Invocation, name: str) -> None:
    """A project's state, team and coming rolls."""
    _show(shell, name, [])


@project.command("list")
@answering(VIEW)
def list_projects(shell: Invocation) -> None:
    """Every project."""
    reports = shell.view().projects
    rows = (
        (
            each.name,
            each.state,
            f"DD {each.dd}",
            "".join(each.roll_dates[:1]),
            "secret" if each.secret else "",
        )
        for each in reports
    )
    shell.answer(reports, columns(rows, "None yet. Start one with `acme project new`."))


@project.command()
@click.argument("project", metavar="NAME")
@click.option(
    "--dice",
    metavar="12,99+40,7",
    help="Real d100s, leader first. 99+40 is a critical and its extra die.",
)
@click.option("--reduction", metavar="3,1,4", help="Real d4s for the DD drop.")
@click.option(
    "--reason", metavar="57", help="A real d100 for the failure table, or a reason of your own."
)
@overruling_options
@click.option("--override", is_flag=True, help="Roll even though the team has become illegal.")
@click.option("--early", is_flag=True, help="Make the next roll now, before it is due.")
@answering(RollProject)
def roll(shell: Invocation, **flags: Any) -> None:
    """Make the roll that is due."""
    _roll(shell, RollProject(**given(flags)))


@project.command()
@click.argument("project", metavar="NAME")
@click.argument("declared", type=click.Choice(["success", "failure"], case_sensitive=False))
@click.option("--reduction", metavar="3,1,4", help="Real d4s for the DD drop.")
@click.option("--reason", metavar="57", help="A real d100, or a reason of your own.")
@overruling_options
@answering(RollProject)
def declare(shell: Invocation, **flags: Any) -> None:
    """Settle the next roll now, with no d100s."""
    _roll(shell, RollProject(**given(flags)))


def _roll(shell: Invocation, operation: RollProject) -> None:
    result = shell.do(operation)
    shell.answer(result, wording.details(shell.entries[0]) + shell.logged)


def _stage_command(word: str, operation: type[stages.ProjectOperation]) -> None:
    @project.command(word, help=operation.__doc__)
    @click.argument("name")
    @answering(operation)
    def command(shell: Invocation, name: str) -> None:
        _change(shell, operation(project=name))


_stage_command("start", stages.StartProject)
_stage_command("pause", stages.PauseProject)
_stage_command("resume", stages.ResumeProject)
_stage_command("abandon", stages.AbandonProject)
_stage_command("hand-over", HandOver)


@project.command()
@click.argument("name")
@click.argument("length", required=False, metavar="DURATION")
@click.option("--duration", hidden=True)
@answering(stages.ShortenRun)
def shorten(shell: Invocation, name: str, length: str | None, duration: str | None) -> None:
    """Shorten the current run, after a failed quartile."""
    _change(shell, stages.ShortenRun(project=name, duration=length or duration or ""))


@project.command()
@click.argument("name")
@click.argument("text", default="")
@click.option("--amount", default="", metavar="N", help="TEXT is a stock, and this much is spent.")
@click.option("--on", default="", metavar="DATE", help="It is met on that date.")
@click.option("--met", is_flag=True, help="Mark the need met.")
@answering(AddNeed)
def need(shell: Invocation, name: str, text: str, met: bool, **terms: str) -> None:
    """Add a need, which stalls the work until it is met. TEXT may be another project's name."""
    if met:
        _change(shell, MeetNeed(project=name, need=required(text, "The need")))
    else:
        _change(shell, AddNeed(project=name, need=text, **terms))


@project.command()
@click.argument("name")
@answering(VIEW)
def story(shell: Invocation, name: str) -> None:
    """Every attempt, reason and note."""
    view = shell.view()
    entries = story_by_date(view.history, view.state.project(name).id)
    reports = [view.report(entry) for entry in entries]
    shell.answer(reports, columns((each.date, each.text) for each in reports))
