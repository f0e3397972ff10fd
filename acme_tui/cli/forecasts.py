"""The `project` commands that look ahead and change nothing."""

from typing import Any

import click
from msgspec.structs import replace

from acme_tui.campaign.future.best_team import best_for_first_roll, best_team
from acme_tui.campaign.future.dates import SIMULATED, Dates, Finish
from acme_tui.campaign.future.forecasts import forecast_of
from acme_tui.campaign.future.what_ifs import what_ifs
from acme_tui.campaign.future.wording import odds_sentence, reasons, show_finish
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import Progress
from acme_tui.cli.support import Invocation, answering, columns
from acme_tui.operations.gifts import TypedGifts
from acme_tui.operations.projects.adding import unstaffed
from acme_tui.operations.projects.terms import lab_warnings
from acme_tui.rules.clock import DAY
from acme_tui.rules.forecast import outlook, telling_rolls
from acme_tui.rules.odds import percent
from acme_tui.rules.refusal import Refusal
from acme_tui.service.permissions import SECRETS, VIEW

_ROWS_PRINTED = 12


def _progress(shell: Invocation, name: str) -> Progress:
    state = shell.view().state
    progress = Progress(state, state.project(name))
    if progress.veiled:
        raise Refusal("Its odds would give away a referee persona's sheet.")
    return progress


def finish_json(state: State, finish: Finish | None) -> str | None:
    return state.date(state.now + finish.wait) if finish else None


def dates_json(state: State, dates: Dates) -> dict[str, Any]:
    return {
        "likely": finish_json(state, dates.likely),
        "ninety_percent": finish_json(state, dates.nine_in_ten),
        "mean_days": None if dates.mean is None else round(dates.mean / DAY, 1),
    }


def _forecast_json(progress: Progress) -> dict[str, Any]:
    state, found = progress.state, forecast_of(progress)
    return {
        "by_roll": found.by_roll,
        **dates_json(state, found.dates),
        "simulated": found.dates.simulated,
        "assumes": found.assumes,
        "exps_at_stake": progress.exps_at_stake,
        "outlook": (outlook(found.prospect) or None) if found.by_roll else None,
        "chain": [
            {
                "name": link.name,
                "likely": finish_json(state, link.dates.likely),
                "ninety_percent": finish_json(state, link.dates.nine_in_ten),
                "decides": link.decides,
            }
            for link in found.chain
        ],
    }


@click.command()
@click.argument("name")
@answering(VIEW)
def forecast(shell: Invocation, name: str) -> None:
    """The chance of success by each coming roll, and when it is likely to finish."""
    progress = _progress(shell, name)
    state, found, value = progress.state, forecast_of(progress), _forecast_json(progress)
    dates = dict(enumerate(state.date(state.now + wait) for wait in found.dates.rolls))
    rows = [
        (f"Roll {place + 1}", dates.get(place, ""), percent(found.by_roll[place]))
        for place in telling_rolls(found.by_roll, _ROWS_PRINTED)
    ]
    lines = [*columns(rows, "It has succeeded."), odds_sentence(state, found.dates)]
    lines += reasons(found)
    for link in found.chain:
        likely = show_finish(state, link.dates.likely)
        safe = show_finish(state, link.dates.nine_in_ten)
        mark = " (decides the chain's end)" if link.decides else ""
        lines.append(f"{link.name}: {likely}, 90% {safe}{mark}")
    if value["outlook"]:
        lines.append(f"Next roll: {value['outlook']}")
    lines.append(f"{value['exps_at_stake']:,} EXPS at stake")
    if found.dates.simulated:
        lines.append(SIMULATED)
    shell.answer(value, filter(None, lines))


@click.command("what-if")
@click.argument("name")
@answering(SECRETS)
def what_if(shell: Invocation, name: str) -> None:
    """Compare a project with and without a lab, a toy, a member or project management."""
    cases: list[dict[str, Any]] = [
        {"case": label, "chance": forecast_of(case).prospect.chance, **_forecast_json(case)}
        for label, case in what_ifs(_progress(shell, name))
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
    shell.answer(cases, [*columns([("", "Next roll", "Even odds", "90%"), *rows]), SIMULATED])


@click.command()
@click.option("--dd", required=True)
@click.option("--duration", help="Pick the team that finishes soonest.")
@click.option("--lab", default="", metavar="N")
@click.option("--field", default="", metavar="NAMES")
@click.option("--free", is_flag=True, help="Leave out those busy on another project.")
@answering(SECRETS)
def suggest(
    shell: Invocation, dd: str, duration: str | None, lab: str, field: str, free: bool
) -> None:
    """The best legal team. With no duration, it goes by the chance of the first roll."""
    state = shell.view().state
    project = unstaffed(state, dd=dd, duration=duration or "", lab=lab, field=field)
    shell.warnings = lab_warnings(project, lab, TypedGifts())
    project = replace(project, name="it", stage="started")
    pick = best_team if project.duration else best_for_first_roll
    progress = Progress(state, pick(state, project, free_only=free))
    leader, *members = (member.name for member in progress.team)
    value: dict[str, Any] = {"leader": leader, "members": members, "chance": progress.chance}
    lines = []
    if project.duration:
        found = forecast_of(progress)
        value |= {"chance": found.prospect.chance, **dates_json(state, found.dates)}
        lines = [odds_sentence(state, found.dates), *reasons(found)]
    team = f"{leader} leads {', '.join(members) or 'nobody'}"
    shell.answer(value, [f"{team}: {percent(value['chance'])} on the first roll", *lines])
