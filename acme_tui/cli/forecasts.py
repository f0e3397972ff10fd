"""The `project` commands that look ahead and change nothing."""

from typing import Any

import click

from acme_tui.campaign.future import planning
from acme_tui.campaign.future.chains import as_expected
from acme_tui.campaign.today.progress import Progress
from acme_tui.cli.support import Invocation, answering, columns
from acme_tui.operations.projects.terms import read_difficulty, read_labs
from acme_tui.operations.roster.subjects import read_subjects
from acme_tui.rules.odds import percent
from acme_tui.rules.projects import dd_of
from acme_tui.rules.refusal import Refusal
from acme_tui.service.permissions import SECRETS, VIEW


def _progress(shell: Invocation, name: str) -> Progress:
    state = shell.view().state
    progress = Progress(state, state.project(name))
    if progress.veiled:
        raise Refusal("Its odds would give away a referee persona's sheet.")
    return progress


def _forecast_json(progress: Progress) -> dict[str, Any]:
    state, found = progress.state, planning.forecast_of(progress)
    return {
        "by_roll": found.by_roll,
        "likely": found.likely and state.date(state.now + found.likely.wait),
        "ninety_percent": found.nine_in_ten and state.date(state.now + found.nine_in_ten.wait),
        "simulated": found.simulated,
        "exps_at_stake": progress.exps_at_stake,
        "outlook": found.outlook or None,
        "chain": [
            {
                "name": link.project.name,
                "likely": state.date(state.now + link.likely),
                "ninety_percent": state.date(state.now + link.nine_in_ten),
                "decides": link.decides,
            }
            for link in found.chain
        ],
    }


@click.command()
@click.argument("name")
@answering(VIEW)
def forecast(shell: Invocation, name: str) -> None:
    """The exact chance of success by each coming roll, and when it is likely to finish."""
    progress = _progress(shell, name)
    value = _forecast_json(progress)
    dates = [progress.state.date(at) for at in progress.expected_roll_times]
    rows = [
        (f"Roll {place + 1}", dates[place] if place < len(dates) else "", percent(chance))
        for place, chance in enumerate(value["by_roll"])
    ]
    lines = columns(rows, "It has succeeded.")
    if value["likely"]:
        source = " (dates past this run are from a seeded simulation)" if value["simulated"] else ""
        lines.append(f"Even odds by {value['likely']}, 90% by {value['ninety_percent']}{source}")
    for link in value["chain"]:
        mark = " (decides the chain's end)" if link["decides"] else ""
        lines.append(f"{link['name']}: ~{link['likely']}, 90% ~{link['ninety_percent']}{mark}")
    if value["outlook"]:
        lines.append(f"Next roll: {value['outlook']}")
    shell.answer(value, [*lines, f"{value['exps_at_stake']:,} EXPS at stake"])


@click.command("what-if")
@click.argument("name")
@answering(SECRETS)
def what_if(shell: Invocation, name: str) -> None:
    """Compare a project with and without a lab, a toy, a member or project management."""
    cases: list[dict[str, Any]] = [
        {"case": label, "chance": as_expected(case).chance, **_forecast_json(case)}
        for label, case in planning.what_ifs(_progress(shell, name))
    ]
    rows = [
        (
            each["case"],
            percent(each["chance"]),
            each["likely"] or "-",
            each["ninety_percent"] or "-",
        )
        for each in cases
    ]
    shell.answer(
        cases, [*columns([("", "Next roll", "Even odds", "90%"), *rows]), planning.SIMULATED]
    )


@click.command()
@click.option("--dd", required=True)
@click.option("--lab", default="", metavar="N")
@click.option("--field", default="", metavar="NAMES")
@click.option("--free", is_flag=True, help="Leave out those busy on another project.")
@answering(SECRETS)
def suggest(shell: Invocation, dd: str, lab: str, field: str, free: bool) -> None:
    """The legal team with the best chance on the first roll."""
    state = shell.view().state
    team, chance = planning.suggest_team(
        state,
        dd_of(read_difficulty(dd)),
        state.lab_total(*read_labs(state, lab)).bonus,
        field=read_subjects(state, field),
        free_only=free,
    )
    leader, *members = (member.name for member in team)
    line = f"{leader} leads {', '.join(members) or 'nobody'}: {percent(chance)} on the first roll"
    shell.answer({"leader": leader, "members": members, "chance": chance}, [line])
