"""The roster and its EXPS."""

from typing import Any

import click

from acme_tui.campaign import summaries
from acme_tui.campaign.actions import experience, personas
from acme_tui.campaign.draft import Draft, plain
from acme_tui.campaign.persona import Fields, Persona, read_fields
from acme_tui.cli.support import (
    DASHED,
    Invocation,
    answering,
    columns,
    options,
    read_file,
    secret_option,
    write_out,
)
from acme_tui.exchange.characters import spreadsheet, traveller
from acme_tui.exchange.characters.reader import read_characters
from acme_tui.operations import team_input as teams
from acme_tui.parsing import numbers
from acme_tui.parsing.sheets import show_field
from acme_tui.rules import limits

sheet_options = options(
    click.option("--upp", help="Six digits, such as 779C99."),
    click.option("--skills", help='Such as "Pilot-2, Vacc Suit-0".'),
    click.option("--vocation"),
    click.option("--level", metavar="N"),
    click.option("--competency", metavar="N"),
    click.option("--exps", metavar="N", help="By default, the Level's threshold."),
    click.option("--manager/--no-manager", default=None, help="Has project management."),
    click.option("--npc/--no-npc", default=None, help="A referee persona: its sheet is secret."),
    click.option("--player"),
    click.option("--wounds", help='Points lost, such as "Str-3, End-2", or "none".'),
    click.option("--toys", help='Such as "vet computer +20, book +10".'),
    click.option("--notes", help="The referee's own; players never see them."),
)


def persona_json(persona: Persona) -> dict[str, Any]:
    return {**plain(persona), "ready_for_level": persona.ready_for_level}


def _fields(flags: dict[str, Any]) -> Fields:
    return read_fields(
        {name: show_field(value) for name, value in flags.items() if value is not None}
    )


def _table(listed: list[Persona]) -> list[str]:
    def row(each: Persona) -> list[object]:
        marks = [
            each.ready_for_level and f"ready for Level {each.ready_for_level}",
            each.retired and "retired",
        ]
        skills = show_field(each.skills)
        return [
            each.name,
            each.upp or "-",
            f"{each.vocation or ''} L{each.level}".lstrip(),
            f"competency {each.competency}",
            f"{each.exps:,} EXPS",
            "; ".join(str(x) for x in (skills, *marks) if x),
        ]

    return columns(
        map(row, listed), "The roster is empty. Add someone with `acme roster add NAME`."
    )


@click.group()
def roster() -> None:
    """Add, edit, list, import and export personas."""


@roster.command()
@click.argument("name")
@sheet_options
@answering
def add(call: Invocation, **flags: Any) -> None:
    """Add a persona."""
    call.answer(persona_json(call.commit(lambda draft: personas.add(draft, _fields(flags)))))


@roster.command()
@click.argument("who", metavar="NAME")
@click.option("--name", help="A new name.")
@sheet_options
@answering
def edit(call: Invocation, who: str, **flags: Any) -> None:
    """Change the fields given."""
    call.answer(
        persona_json(
            call.commit(
                lambda draft: personas.edit(draft, draft.state.persona(who), _fields(flags))
            )
        )
    )


@roster.command()
@click.argument("name")
@click.option("--back", is_flag=True, help="Bring a retired persona back.")
@answering
def retire(call: Invocation, name: str, back: bool) -> None:
    """Retire a persona. Their history stays."""
    retired = call.commit(
        lambda draft: personas.retire(draft, draft.state.persona(name), retired=not back)
    )
    call.answer(persona_json(retired))


@roster.command("level-up")
@click.argument("name")
@answering
def level_up(call: Invocation, name: str) -> None:
    """Confirm the Level that a persona's EXPS have reached."""
    call.answer(
        persona_json(
            call.commit(lambda draft: experience.confirm_level(draft, draft.state.persona(name)))
        )
    )


@roster.command("list")
@click.option("--all", "everyone", is_flag=True, help="With the retired.")
@answering
def list_roster(call: Invocation, everyone: bool) -> None:
    """List the personas."""
    listed = list(call.state.personas.values()) if everyone else call.state.roster
    call.answer(list(map(persona_json, listed)), _table(listed))


@roster.command()
@click.argument("name")
@answering
def ledger(call: Invocation, name: str) -> None:
    """Every change to a persona's EXPS."""
    lines = summaries.ledger(call.history(), call.state.persona(name).id)
    found = [
        {
            "date": call.state.date(line.at),
            "exps": line.gained,
            "balance": line.balance,
            "text": line.text,
        }
        for line in lines
    ]
    call.answer(found, columns((each.values() for each in found), "No EXPS yet."))


@roster.command("import")
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and change nothing.")
@answering
def import_roster(call: Invocation, file: str, dry_run: bool) -> None:
    """Read Traveller text, CSV, or EXP Game Tools or twodsix JSON from FILE (- is stdin).

    Known names are updated.
    """
    found = read_characters(read_file(file))

    def action(draft: Draft) -> list[Persona]:
        return personas.import_sheets(
            draft, list(zip(found.sheets, personas.matched(draft.state, found.sheets), strict=True))
        )

    before = call.state.personas
    imported = call.save.rehearse(action)[0] if dry_run else call.commit(action)
    updated = [persona.name for persona in imported if persona.id in before]
    call.warnings = found.warnings + call.warnings
    summary = f"{'Would add' if dry_run else 'Added'} {len(imported) - len(updated)}"
    summary += (
        f", and {'update' if dry_run else 'updated'} {', '.join(updated)}." if updated else "."
    )
    value = {
        "personas": list(map(persona_json, imported)),
        "warnings": call.warnings,
        "updated": updated,
    }
    call.answer(value, [*_table(imported), summary])


@roster.command("export")
@click.option(
    "--format", "form", type=click.Choice(["text", "csv"], case_sensitive=False), default="text"
)
@click.option("--players", is_flag=True, help="Without referee personas or notes.")
@click.option("-o", "--output", metavar="FILE")
@answering
def export_roster(call: Invocation, form: str, players: bool, output: str | None) -> None:
    """Write the roster as Traveller text or CSV. Both read back in."""
    from acme_tui.campaign.secrets import players_state

    listed = players_state(call.state).party if players else call.state.personas.values()
    write_out(call, output, [(spreadsheet if form == "csv" else traveller).write(listed)])


@click.command(context_settings=DASHED)
@click.argument("name")
@click.argument("exps")
@click.option("--reason", default="")
@secret_option
@answering
def award(call: Invocation, name: str, exps: str, reason: str, secret: bool) -> None:
    """Give EXPS to a persona, to each of "A, B", or to each of the party.

    A negative number takes them away.
    """
    amount = numbers.whole(exps, "EXPS", -limits.EXPS, limits.EXPS)
    amounts = [(each, amount) for each in teams.read_personas(call.state, name)]
    paid = call.commit(lambda draft: experience.award(draft, amounts, reason, secret=secret))
    call.answer(persona_json(paid[0]) if len(paid) == 1 else list(map(persona_json, paid)))
