"""Personas as rows and sheets."""

from collections.abc import Iterable

from rich.text import Text

from acme_tui.campaign.reports.ledger import LedgerLine
from acme_tui.campaign.reports.sheets import (
    as_played,
    doing,
    next_level,
    other_fields,
    share_of_level,
    traits,
)
from acme_tui.campaign.reports.statistics import Score
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Stock
from acme_tui.campaign.saved.state import State
from acme_tui.parsing.sheets import show_field
from acme_tui.rules import characteristics
from acme_tui.rules.house import HouseRules
from acme_tui.ui.render.stock import carried_line
from acme_tui.ui.render.text import PHONE_WIDTH, Part, bar, fit, fit_name, line, lines, widest

_ROOM_FOR_VOCATION, _ROOM_FOR_COMPETENCY = 70, 100


class RosterColumns:
    """Columns sized to a roster. One that nobody has takes no room."""

    def __init__(self, personas: Iterable[Persona], house: HouseRules) -> None:
        every = [as_played(persona, house) for persona in personas]
        self._house, self._names = house, [persona.name for persona in every]
        self._name_rooms: dict[int, int] = {}  # by the most that names may take
        self._upp = 8 if any(persona.upp for persona in every) else 0
        self._vocation = widest((persona.vocation or "" for persona in every), 0, 12)
        self._competency = any(persona.competency for persona in every)
        self._exps = widest((f"{persona.exps:,}" for persona in every), 4, 20)
        self._levels = any(map(_has_levels, every))
        self._abilities = "Skills" if any(map(_abilities, every)) else ""

    def _name_room(self, width: int) -> int:
        most = max(width // 4, 16) if width < _ROOM_FOR_COMPETENCY else width // 3
        if most not in self._name_rooms:
            fitting = (fit_name(name, most).rstrip() for name in self._names)
            self._name_rooms[most] = widest(fitting, 8, most)
        return self._name_rooms[most]

    def _cells(self, width: int, name: str, upp: str, vocation: str, *figures: str) -> str:
        level, competency, exps = figures
        cells = fit_name(name, self._name_room(width)) + "  "
        cells += fit(upp, self._upp)
        if self._vocation and width > _ROOM_FOR_VOCATION:
            cells += fit(vocation, max(self._vocation, 8)) + " "
        if not self._levels:
            return cells
        cells += f"{level:>5} "
        if self._competency and (width >= _ROOM_FOR_COMPETENCY or not self._abilities):
            cells += f"{competency:>11} " if width >= PHONE_WIDTH else ""
        return cells if width < PHONE_WIDTH else f"{cells} {exps:>{self._exps}}  "

    def header(self, width: int) -> Text:
        cells = self._cells(width, "Name", "UPP", "Vocation", "Level", "Competency", "EXPS")
        return line(cells, self._abilities if len(cells) + len("Skills") <= width else "")

    def row(self, persona: Persona, width: int) -> Text:
        persona = as_played(persona, self._house)
        figures = str(persona.level), str(persona.competency or ""), f"{persona.exps:,}"
        upp, vocation = persona.upp_as_it_stands or "", persona.vocation or ""
        cells = self._cells(width, persona.name, upp, vocation, *figures)
        start = line((cells, "faint" if persona.retired else ""), _marks(persona, self._house))
        return start + line((fit(_abilities(persona), width - start.cell_len), "faint"))


def _has_levels(persona: Persona) -> bool:
    return bool(persona.vocation or persona.competency or persona.exps)


def _abilities(persona: Persona) -> str:
    kinds = persona.skills, persona.expertise, persona.interests
    return ", ".join(show_field(levels) for levels in kinds if levels)


def _marks(persona: Persona, house: HouseRules) -> Text:
    ready, referees = persona.ready_for_level, "referee's " if house.plays("exp") else "NPC "
    return line(
        ("retired " if persona.retired else "", "faint"),
        (referees if persona.npc else "", "secret"),
        (_hurt(persona), "bad"),
        (f"ready for Level {ready} " if ready else "", "good"),
    )


def _hurt(persona: Persona) -> str:
    spent = [f"{name} 0! " for name, value in persona.characteristics.items() if not value]
    return "".join(spent) or ("wounded " if persona.wounds else "")


def sheet_title(persona: Persona) -> str:
    player = (
        "played by the referee" if persona.npc else persona.player and f"played by {persona.player}"
    )
    return " · ".join(filter(None, [persona.name, player, "retired" if persona.retired else ""]))


def _labelled(label: str, *parts: Part) -> Text:
    return line((f"{label:9} ", "faint"), *parts)


def sheet_lines(persona: Persona, house: HouseRules, width: int) -> list[Text]:
    persona = as_played(persona, house)
    found = [characteristics_line(persona, narrow=width < PHONE_WIDTH)] if persona.upp else []
    if persona.skills:
        found.append(_labelled("Skills", show_field(persona.skills)))
    if house.plays("exp"):
        found.append(_labelled(f"Level {persona.level}", traits(persona)))
        found.append(_exps_line(persona, width))
    elif persona.manager:
        found.append(_labelled("Has", "project management"))
    for field, value in other_fields(persona):
        role = "" if field.public else "secret"
        for place, text in enumerate(value.splitlines()):
            found.append(_labelled("" if place else field.label, (text, role)))
    return found


def characteristics_line(persona: Persona, *, narrow: bool = False) -> Text:
    scores: list[Part] = []
    for name, full in characteristics.values(persona.upp or "").items():
        now = persona.characteristics[name]
        score = (f"{now} of {full}", "bad") if now < full else (str(now), "bold")
        scores += [(f"{name} ", "faint"), score, " " if narrow else "  "]
    return line(*scores[:-1]) if narrow else _labelled("UPP", *scores[:-1])


def _exps_line(persona: Persona, width: int) -> Text:
    ahead = next_level(persona), "good" if persona.ready_for_level else ""
    if width < PHONE_WIDTH:
        return _labelled("EXPS", f"{persona.exps:,}; ", ahead)
    progress = bar(share_of_level(persona), min(max(width - 43, 5), 24))
    return _labelled("EXPS", f"{persona.exps:,}  ", progress, "  ", ahead)


def carries_lines(stocks: Iterable[Stock]) -> list[Text]:
    carried = carried_line(stocks)
    return [_labelled("Carries", carried)] if carried else []


def journal_lines(persona: Persona, width: int) -> list[Text]:
    """The last two lines of the journal."""
    latest = list(filter(None, persona.journal.splitlines()))[-2:]
    return [
        _labelled("" if place else "Journal", fit(text, width - 10))
        for place, text in enumerate(latest)
    ]


def luck_lines(score: Score) -> list[Text]:
    said = f"won {score.successes} of the last {score.rolls}, expected {score.expected:.1f}"
    return [_labelled("Luck", said)] if score.rolls else []


def doing_lines(state: State, persona: Persona) -> list[Text]:
    texts = doing(state, persona)
    return [_labelled("" if place else "Doing", text) for place, text in enumerate(texts)]


def _narrow_ledger_lines(state: State, entry: LedgerLine, width: int) -> list[Text]:
    gained = (f"{entry.gained:+,}", "good" if entry.gained > 0 else "bad")
    sums = line((f"{state.day(entry.at)}  ", "faint"), gained, f" = {entry.balance:,}")
    return [sums, line(("  " + fit(entry.text, width - 2), "faint"))]


def ledger_lines(
    state: State, ledger: list[LedgerLine], width: int, unit: str = "EXPS"
) -> list[Text]:
    if ledger and width < PHONE_WIDTH:
        return [
            text for entry in reversed(ledger) for text in _narrow_ledger_lines(state, entry, width)
        ]
    found = lines([f"{'Date':10} {unit:>10} {'Balance':>11}  For"], "faint")
    for entry in reversed(ledger):
        gained = (
            f"{entry.gained:+10,}" if entry.gained else " " * 10,
            "good" if entry.gained > 0 else "bad",
        )
        start = line((f"{state.day(entry.at):10} ", "faint"), gained, f" {entry.balance:11,}  ")
        found.append(start + fit(entry.text, width - start.cell_len))
    return found if ledger else lines(["Nothing yet."], "faint")
