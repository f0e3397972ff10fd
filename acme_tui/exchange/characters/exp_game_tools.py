"""What is particular to the records of EXP Game Tools."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from acme_tui.campaign.saved.persona import Fields
from acme_tui.exchange.characters.imported import Imported
from acme_tui.rules import experience
from acme_tui.rules.words import bare, fold

Labelled = dict[str, Any]


def _get(record: Labelled, name: str) -> Any:
    return next((value for key, value in record.items() if bare(str(key)) == name), None)


def is_record(record: Labelled) -> bool:
    return _get(record, "personaname") is not None


def latest_saves(records: list[Labelled]) -> list[int]:
    """The place of each persona's last save. Namesakes have their own files."""
    latest: dict[object, int] = {}
    for place, record in enumerate(records):
        name, file = fold(str(_get(record, "personaname")).strip()), _get(record, "filename")
        if not is_record(record):
            latest[place] = place
        elif file:
            latest.pop(name, None)  # saved before it had a file
            latest["file", str(file)] = place
        else:
            latest[name] = place
    return list(latest.values())


def with_plain_fields(record: Labelled, imported: Imported) -> dict[str, object]:
    """In acme's terms. The tool lists a name once for each point, and calls expertise Skills."""
    interests, skills = _get(record, "interests"), _get(record, "skills")
    taken, expertise = {"biomeskill", "bin"}, _biome_skills(record)
    fields: dict[str, object] = {}
    if isinstance(interests, list):
        fields["interests"] = _counted(interests)
        taken.add("interests")
    if isinstance(skills, list):
        expertise = skills + expertise
        taken.add("skills")
    fields["expertise"] = _counted(expertise)
    if _get(record, "bin"):
        fields["retired"] = "yes"
        name = _get(record, "personaname")
        imported.warnings.append(f"{name} is in the tool's bin, and comes in as retired.")
    rest = {str(key): value for key, value in record.items() if bare(str(key)) not in taken}
    return rest | fields


def _biome_skills(record: Labelled) -> list[Any]:
    biome = _get(record, "biomeskill")
    return biome if isinstance(biome, list) else re.split("[,;:/|]", str(biome or ""))


def _counted(names: Iterable[object]) -> dict[str, int]:
    return dict(Counter(filter(None, (str(name).strip() for name in names))))


def level_warnings(sheets: Iterable[Fields]) -> list[str]:
    return [
        f"{sheet['name']} comes in as ready for Level {earned}. EXP Game Tools' Level "
        "tables differ from the book's for three vocations, and acme goes by the book."
        for sheet in sheets
        if (earned := experience.level_for(sheet.get("vocation"), sheet.get("exps", 0)))
        > sheet.get("level", earned)
    ]
