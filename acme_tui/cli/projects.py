"""Research projects."""

from collections.abc import Callable
from typing import Any

import click

from acme_tui.campaign import planning, wording
from acme_tui.campaign.actions import attempts, projects
from acme_tui.campaign.draft import Draft, plain
from acme_tui.campaign.entries import Entry
from acme_tui.campaign.history import Filter
from acme_tui.campaign.progress import Progress
from acme_tui.campaign.records import Project
from acme_tui.cli.support import Invocation, answering, columns, options
from acme_tui.operations import project_input as typed_projects
from acme_tui.operations import team_input as teams
from acme_tui.parsing import sheets, times
from acme_tui.rules import forecast
from acme_tui.rules.odds import percent
from acme_tui.rules.projects import dd_of
from acme_tui.rules.refusal import Refusal

term_options = options(
    click.option("--duration", help='Such as "11 months". By default, 1d100 of the DD\'s unit.'),
    click.option("--member", "members", multiple=True, metavar="WHO", help="Repeatable."),
    click.option("--lab", metavar="N", help='A bonus for everyone: 10, or "drive room +10".'),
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
    click.option("--notes", help="The referee's own; players never see them."),
)


def project_json(progress: Progress) -> dict[str, Any]:
    project = progress.project
    return {
        "name": project.name,
        "state": progress.status,
        "dd": project.dd,
        "duration": project.duration and str(project.duration),
        "bonuses": {
            member.name: bonus
            for member, bonus in zip(progress.team, progress.bonuses, strict=True)
        },
        "chance": progress.chance,
        "roll_dates": [progress.state.date(at) for at in progress.roll_times]
        if progress.under_way
        else [],
        "rolls_made": project.rolls_made,
        "leader": progress.team[0].name,
        "needs": plain(project.needs),
    }


def _show(call: Invocation, project: Project) -> None:
    progress = Progress(call.state, project)
    value = project_json(progress)
    lines = [
        *call.logged,
        f"{project.name}: {progress.status}, DD {project.dd}, "
        f"{project.duration or 'no duration yet'}",
        "Team: " + ", ".join(f"{name} {bonus:+}" for name, bonus in value["bonuses"].items()),
    ]
    if not progress.finished:
        lines.append(
            f"Next roll: {percent(progress.chance)} {forecast.outlook(progress.prospect)}".rstrip()
        )
        lines += [f"Rolls on {', '.join(value['roll_dates'])}"] if value["roll_dates"] else []
        lines += [f"Needs {need}" for need in progress.open_needs]
    call.answer(value, lines)


def _change(call: Invocation, name: str, action: Callable[[Draft, Project], Project]) -> None:
    _show(call, call.commit(lambda draft: action(draft, draft.state.project(name))))


@click.group()
def project() -> None:
    """Start, roll, change and forecast research projects."""


@project.command()
@click.argument("name")
@click.option("--dd", required=True, help="A number, or a name such as Hard.")
@click.option("--leader", required=True, metavar="WHO")
@term_options
@click.option("--duration-die", metavar="57", help="A real d100 for the duration.")
@click.option("--planned", is_flag=True, help="Do not start it yet.")
@answering
def new(call: Invocation, **flags: Any) -> None:
    """Make a project, and start it today unless it is planned."""

    def action(draft: Draft) -> Project:
        team = teams.read_team(
            draft.state, flags["leader"], flags["members"], flags["toys"], flags["competencies"]
        )
        plan = typed_projects.read_plan(
            draft.state, flags, team, quartiles=flags["quartiles"] is not False
        )
        return projects.create(draft, plan, planned=flags["planned"])

    _show(call, call.commit(action))


@project.command()
@click.argument("which", metavar="NAME")
@click.option("--name", help="A new name.")
@click.option("--dd")
@click.option("--leader", metavar="WHO", help="The old leader stays on as a member.")
@term_options
@click.option("--add-member", "joining", multiple=True, metavar="WHO")
@click.option("--remove-member", "leaving", multiple=True, metavar="WHO")
@answering
def edit(call: Invocation, which: str, **flags: Any) -> None:
    """Change a project between rolls. --member replaces all the members."""

    def action(draft: Draft, seen: Project) -> Project:
        state = draft.state
        seated = [persona.name for persona in Progress(state, seen).personas]
        leader = state.persona(flags["leader"] or seated[0]).name
        leaving = [state.persona(name).name for name in flags["leaving"]]
        if stays := [name for name in leaving if name == leader or name not in seated]:
            raise Refusal(
                f"{stays[0]} is not a member of {seen.name}. "
                "To replace its leader, give --leader too."
            )
        members = flags["members"] or [name for name in seated if name not in (leader, *leaving)]
        team = teams.read_team(
            state,
            leader,
            [*members, *flags["joining"]],
            flags["toys"],
            flags["competencies"],
            keeping=seen.team,
        )
        quartiles = seen.quartiles if flags["quartiles"] is None else flags["quartiles"]
        return projects.edit(
            draft,
            seen,
            typed_projects.read_changes(state, flags) | {"team": team, "quartiles": quartiles},
        )

    _change(call, which, action)


@project.command()
@click.argument("name")
@answering
def show(call: Invocation, name: str) -> None:
    """A project's state, team and coming rolls."""
    _show(call, call.state.project(name))


@project.command("list")
@answering
def list_projects(call: Invocation) -> None:
    """Every project."""
    found = [project_json(Progress(call.state, each)) for each in call.state.projects.values()]
    rows = (
        (each["name"], each["state"], f"DD {each['dd']}", "".join(each["roll_dates"][:1]))
        for each in found
    )
    call.answer(found, columns(rows, "None yet. Start one with `acme project new`."))


@project.command()
@click.argument("name")
@click.option(
    "--dice",
    metavar="12,99+40,7",
    help="Real d100s, leader first. 99+40 is a critical and its extra die.",
)
@click.option("--reduction", metavar="3,1,4", help="Real d4s for the DD drop.")
@click.option(
    "--reason", metavar="57", help="A real d100 for the failure table, or a reason of your own."
)
@click.option("--duration", help="The next run's length; after a quartile, this run's new length.")
@click.option("--drop", metavar="N", help="Overrule the DD drop.")
@click.option(
    "--share", "shares", multiple=True, metavar="WHO=200", help="Overrule a share of the EXPS."
)
@click.option("--override", is_flag=True, help="Roll even though the team has become illegal.")
@answering
def roll(call: Invocation, name: str, **flags: Any) -> None:
    """Make the roll that is due."""

    def action(draft: Draft) -> Entry:
        progress = Progress(draft.state, draft.state.project(name))
        said = typed_projects.read_call(
            progress, flags, flags["shares"], override=flags["override"]
        )
        return attempts.roll(draft, progress.project, said)

    entry = call.commit(action)
    made = entry.attempt
    assert made
    value = {
        "success": made.success,
        "totals": [each.total for each in made.rolls],
        "dd": made.dd_after,
        "exps": {share.who: share.exps for share in entry.shares},
        "reason": made.reason,
        "duration": made.duration and str(made.duration),
    }
    call.answer(value, [*wording.details(entry), entry.text])


def _stage_command(action: Callable[[Draft, Project], Project], summary: str) -> None:
    @project.command(action.__name__, help=summary)
    @click.argument("name")
    @answering
    def command(call: Invocation, name: str) -> None:
        _change(call, name, action)


_stage_command(projects.start, "Start a planned project today.")
_stage_command(projects.pause, "Stop the work while the calendar moves.")
_stage_command(
    projects.resume, "Go on after a pause, or take up an abandoned project at its lowered DD."
)
_stage_command(projects.abandon, "Give a project up. It can be resumed.")


@project.command()
@click.argument("name")
@click.argument("length", required=False, metavar="DURATION")
@click.option("--duration", hidden=True)
@answering
def shorten(call: Invocation, name: str, length: str | None, duration: str | None) -> None:
    """Shorten the current run, after a failed quartile."""
    wanted = times.duration(length or duration or "", call.state.house.month_days)
    _change(call, name, lambda draft, seen: projects.shorten(draft, seen, wanted))


@project.command()
@click.argument("name")
@click.argument("text")
@click.option("--met", is_flag=True, help="Mark the need met.")
@answering
def need(call: Invocation, name: str, text: str, met: bool) -> None:
    """Add a need, which stalls the work until it is met."""
    _change(
        call,
        name,
        lambda draft, seen: (projects.meet_need if met else projects.add_need)(draft, seen, text),
    )


def _forecast_json(progress: Progress) -> dict[str, Any]:
    state, found = progress.state, planning.forecast_of(progress)
    return {
        "by_roll": found.by_roll,
        "likely": found.likely and state.date(state.now + found.likely.wait),
        "ninety_percent": found.nine_in_ten and state.date(state.now + found.nine_in_ten.wait),
        "simulated": found.simulated,
        "exps_at_stake": progress.exps_at_stake,
        "outlook": found.outlook or None,
    }


@project.command("forecast")
@click.argument("name")
@answering
def show_forecast(call: Invocation, name: str) -> None:
    """The exact chance of success by each coming roll, and when it is likely to finish."""
    progress = Progress(call.state, call.state.project(name))
    value = _forecast_json(progress)
    dates = [call.state.date(at) for at in progress.roll_times]
    rows = [
        (f"Roll {at + 1}", "".join(dates[at : at + 1]), percent(each))
        for at, each in enumerate(value["by_roll"])
    ]
    lines = columns(rows, "It has succeeded.")
    if value["likely"]:
        source = " (dates past this run are from a seeded simulation)" if value["simulated"] else ""
        lines.append(f"Even odds by {value['likely']}, 90% by {value['ninety_percent']}{source}")
    lines += [f"Next roll: {value['outlook']}"] if value["outlook"] else []
    call.answer(value, [*lines, f"{value['exps_at_stake']:,} EXPS at stake"])


@project.command("what-if")
@click.argument("name")
@answering
def what_if(call: Invocation, name: str) -> None:
    """Compare a project with and without a lab, a toy, a member or project management."""
    cases = planning.what_ifs(Progress(call.state, call.state.project(name)))
    found: list[dict[str, Any]] = [
        {"case": label, "chance": case.chance, **_forecast_json(case)} for label, case in cases
    ]
    rows = [
        (
            each["case"],
            percent(each["chance"]),
            each["likely"] or "-",
            each["ninety_percent"] or "-",
        )
        for each in found
    ]
    call.answer(
        found, [*columns([("", "Next roll", "Even odds", "90%"), *rows]), planning.SIMULATED]
    )


@project.command()
@click.option("--dd", required=True)
@click.option("--lab", default="", metavar="N")
@click.option("--free", is_flag=True, help="Leave out those busy on another project.")
@answering
def suggest(call: Invocation, dd: str, lab: str, free: bool) -> None:
    """The legal team with the best chance on the first roll."""
    target, bonus = (
        dd_of(typed_projects.read_difficulty({"dd": dd})),
        sheets.read_bonus(lab, "The lab").bonus,
    )
    team, chance = planning.suggest_team(call.state, target, bonus, free_only=free)
    leader, *members = (member.name for member in team)
    line = f"{leader} leads {', '.join(members) or 'nobody'}: {percent(chance)} on the first roll"
    call.answer({"leader": leader, "members": members, "chance": chance}, [line])


@project.command()
@click.argument("name")
@answering
def story(call: Invocation, name: str) -> None:
    """Every attempt, reason and note."""
    entries = call.history().standing(Filter(project=call.state.project(name).id))
    found = [
        {"id": each.id, "kind": each.kind, "date": call.state.date(each.at), "text": each.text}
        for each in entries
    ]
    call.answer(found, columns((each["date"], each["text"]) for each in found))
