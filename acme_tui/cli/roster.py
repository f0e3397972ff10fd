"""The roster and its EXPS."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from acme_tui.campaign.reports.objects import PersonaReport, as_json
from acme_tui.campaign.saved.persona import BLANK, FIELDS, Persona
from acme_tui.cli.support import (
    DASHED,
    FILE,
    Invocation,
    answering,
    columns,
    format_of,
    given,
    options,
    players_option,
    read_file,
    secret_option,
    write_out,
)
from acme_tui.operations.downtime.wounds import Wound
from acme_tui.operations.roster.experience import AwardExps, ConfirmLevel
from acme_tui.operations.roster.personas import AddPersona, EditPersona, RetirePersona
from acme_tui.operations.stocks.giving import GiveToy
from acme_tui.parsing.numbers import whole
from acme_tui.parsing.sheets import show_field
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.house import HouseRules
from acme_tui.rules.refusal import Refusal, quoted
from acme_tui.service.permissions import VIEW

if TYPE_CHECKING:
    from acme_tui.operations.roster.imports import ImportReport

_EXPORT_FORMATS = ("text", "csv")


def _sheet_option(name: str) -> Callable[[Any], Any]:
    flag, hint = name.replace("_", "-"), FIELDS[name].hint
    if isinstance(getattr(BLANK, name), bool):
        return click.option(f"--{flag}/--no-{flag}", default=None, help=hint)
    if isinstance(getattr(BLANK, name), int):
        return click.option(f"--{flag}", metavar="N", help=hint and f"by default, {hint}")
    return click.option(f"--{flag}", help=hint)


sheet_options = options(
    *(_sheet_option(name) for name, field in FIELDS.items() if field.editable and name != "name")
)


def _row(house: HouseRules, persona: Persona) -> list[str]:
    cells, remarks = [persona.name], []
    if house.plays("traveller"):
        cells.append(persona.upp_as_it_stands or "-")
        remarks.append(show_field(persona.skills))
    if house.plays("exp"):
        cells.append(f"{persona.vocation or ''} L{persona.level}".lstrip())
        cells += [f"competency {persona.competency}", f"{persona.exps:,} EXPS"]
        if persona.ready_for_level:
            remarks.append(f"ready for Level {persona.ready_for_level}")
    if persona.npc:
        remarks.append("referee's")
    if persona.retired:
        remarks.append("retired")
    return [*cells, "; ".join(filter(None, remarks))]


def _table(shell: Invocation, personas: Sequence[Persona]) -> list[str]:
    house = shell.view().state.house
    return columns(
        (_row(house, each) for each in personas),
        "The roster is empty. Add someone with `acme roster add NAME`.",
    )


@click.group()
def roster() -> None:
    """Add, edit, list, import and export personas."""


@roster.command()
@click.argument("name")
@sheet_options
@answering(AddPersona)
def add(shell: Invocation, name: str, **flags: Any) -> None:
    """Add a persona."""
    shell.answer(shell.do(AddPersona(name=name, sheet=given(flags))))


@roster.command()
@click.argument("who", metavar="NAME")
@click.option("--name", help="a new name")
@sheet_options
@answering(EditPersona)
def edit(shell: Invocation, who: str, **flags: Any) -> None:
    """Change the fields given."""
    shell.answer(shell.do(EditPersona(who=who, sheet=given(flags))))


@roster.command()
@click.argument("name")
@click.option("--back", is_flag=True, help="Bring a retired persona back.")
@answering(RetirePersona)
def retire(shell: Invocation, name: str, back: bool) -> None:
    """Retire a persona. Their history stays."""
    shell.answer(shell.do(RetirePersona(who=name, back=back)))


@roster.command()
@click.argument("who", metavar="NAME")
@click.argument("hit", metavar='"Str 4"')
@click.option("--dice", default="", metavar="2,5", help="Real dice, for a wound such as Str 2D.")
@click.option("--recovery", default="", metavar="DURATION", help="Heal fully after this long.")
@answering(Wound)
def hit(shell: Invocation, **flags: str) -> None:
    """Add to a persona's wounds, by points or dice."""
    required(flags["hit"], "The wound")
    _show_wounds(shell, shell.do(Wound(**flags)))


@roster.command()
@click.argument("who", metavar="NAME")
@click.argument("points", metavar='["Str 2"]', required=False)
@click.option("--dice", default="", metavar="2,5", help="Real dice, for healing such as End 1D.")
@click.option("--recovery", default="", metavar="DURATION", help="Heal the rest after this long.")
@answering(Wound)
def heal(shell: Invocation, points: str | None, **flags: str) -> None:
    """Heal some points. With neither points nor a recovery, heal everything."""
    if points is None and not flags["recovery"]:
        points = "all"
    _show_wounds(shell, shell.do(Wound(heal=points or "", **flags)))


def _show_wounds(shell: Invocation, report: PersonaReport) -> None:
    shell.answer(report, [*shell.logged, *(line for each in shell.entries for line in each.lines)])


@roster.command("give-toy")
@click.argument("toy")
@click.option("--from", "whose", required=True, metavar="WHO")
@click.option("--to", required=True, metavar="WHO")
@answering(GiveToy)
def give_toy(shell: Invocation, **flags: str) -> None:
    """Hand a toy from one persona to another."""
    shell.answer(shell.do(GiveToy(**flags)))


@roster.command("level-up")
@click.argument("who", metavar="NAME")
@click.option("--interest", default="", metavar="NAME", help="It gains a point for each Level.")
@click.option("--expertise", default="", metavar="NAME", help="It gains a point for each Level.")
@answering(ConfirmLevel)
def level_up(shell: Invocation, **flags: str) -> None:
    """Confirm the Level that a persona's EXPS have reached."""
    shell.answer(shell.do(ConfirmLevel(**flags)))


@roster.command("list")
@click.option("--all", "everyone", is_flag=True, help="With the retired.")
@answering(VIEW)
def list_roster(shell: Invocation, everyone: bool) -> None:
    """List the personas."""
    view = shell.view()
    reports = view.report_personas(view.state.listed if everyone else view.state.roster)
    shell.answer(reports, _table(shell, reports))


@roster.command("ledger")
@click.argument("name")
@answering(VIEW)
def show_ledger(shell: Invocation, name: str) -> None:
    """Every change to a persona's EXPS."""
    view = shell.view()
    lines = [
        {
            "date": view.state.date(line.at),
            "exps": line.gained,
            "balance": line.balance,
            "text": line.text,
        }
        for line in view.exps_ledger(view.state.persona(name))
    ]
    shell.answer(lines, columns((each.values() for each in lines), "No EXPS yet."))


@roster.command("import")
@click.argument("file", type=FILE)
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and change nothing.")
@click.option("--npc", is_flag=True, help="Make them all referee personas.")
@click.option(
    "--field",
    "pointed",
    multiple=True,
    metavar="LABEL=FIELD",
    help="Say what a label or a place holds, such as handle=name or 'line 2=skills'.",
)
@click.option("--skip", multiple=True, metavar="N", help="Leave out the Nth character. Repeatable.")
@answering("ImportPersonas")
def import_roster(
    shell: Invocation,
    file: str,
    dry_run: bool,
    npc: bool,
    pointed: tuple[str, ...],
    skip: tuple[str, ...],
) -> None:
    """Read characters from text, Markdown, CSV, a workbook, YAML or JSON (- is stdin).

    Known names are updated.
    """
    from acme_tui.operations.roster.imports import ImportPersonas

    fields = dict(map(_label_and_field, pointed))
    skipped = frozenset(whole(each, "A place to skip", 1, limits.IMPORTED) - 1 for each in skip)
    operation = ImportPersonas(text=read_file(file), npc=npc, fields=fields, skipped=skipped)
    _show_import(shell, shell.do(operation, dry_run=dry_run), dry_run=dry_run)


def _show_import(shell: Invocation, result: "ImportReport", *, dry_run: bool) -> None:
    added, updated = ("Would add", "update") if dry_run else ("Added", "updated")
    summary = f"{added} {len(result.personas) - len(result.updated)}"
    if result.updated:
        summary += f", and {updated} {', '.join(result.updated)}"
    value = {
        "personas": as_json(result.personas),
        "warnings": result.warnings,
        "updated": result.updated,
        "not_understood": [
            {"label": part.label, "example": part.example} for part in result.not_understood
        ],
    }
    gear = [entry.text for entry in shell.entries if entry.moved]
    lines = [*_table(shell, result.personas), *gear]
    if result.not_understood:
        lines.append("To put one of these on the sheets, add --field LABEL=FIELD:")
        lines += [f"  {part.label}: {quoted(part.example)}" for part in result.not_understood]
    shell.answer(value, [*lines, f"{summary}."])


def _label_and_field(typed: str) -> tuple[str, str]:
    label, _, field = typed.rpartition("=")
    if not label.strip():
        raise Refusal(f"Write --field as LABEL=FIELD, such as handle=name. See {quoted(typed)}.")
    return label.strip(), field.strip()


@roster.command("export")
@click.option(
    "--format",
    "form",
    type=click.Choice(_EXPORT_FORMATS, case_sensitive=False),
    help="By default, csv if the file's name ends so, or else text.",
)
@players_option
@click.option("-o", "--output", type=FILE, metavar="FILE")
@answering(VIEW)
def export_roster(shell: Invocation, form: str | None, players: bool, output: str | None) -> None:
    """Write the roster as Traveller text or CSV. Both read back in."""
    from acme_tui.service.exports import roster_text

    form = form or format_of(output, _EXPORT_FORMATS)
    write_out(shell, output, [roster_text(shell.view(players=players), form)])


@click.command(context_settings=DASHED)
@click.argument("who", metavar="NAME")
@click.argument("exps")
@click.option("--reason", default="")
@click.option(
    "--for", "for_roll", type=int, metavar="ID", help="The won DD task. Voiding it takes them back."
)
@click.option(
    "--share", "shares", multiple=True, metavar="WHO=200", help="One of them gets another amount."
)
@secret_option
@answering(AwardExps)
def award(shell: Invocation, **flags: Any) -> None:
    """Give EXPS to a persona, to each of "A, B", or to each of the party.

    A negative number takes them away.
    """
    shell.answer(shell.do(AwardExps(**flags)))
