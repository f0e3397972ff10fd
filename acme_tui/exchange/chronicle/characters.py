"""Each persona's sheet, luck and rolls."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from acme_tui.campaign.reports import sheets
from acme_tui.campaign.reports.skill_record import skill_record
from acme_tui.campaign.reports.statistics import Score, Tally
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.today.players import played_by
from acme_tui.exchange.chronicle.log import Log, LogLine
from acme_tui.exchange.chronicle.source import Source
from acme_tui.parsing.sheets import show_field
from acme_tui.rules import characteristics

_ROLLS = ("task", "contest", "attempt", "dice")


class Character(Struct, frozen=True, kw_only=True):
    persona: Persona
    scores: list[tuple[str, int, int]]  # each characteristic, as it stands and in full
    skills: list[str]
    traits: str
    next_level: str
    share_of_level: float
    fields: list[tuple[str, str, bool]]  # label, text, and whether it is secret
    carries: str
    doing: list[str]
    tally: Tally
    record: dict[str, Score]
    rolls: list[LogLine]  # newest first

    @property
    def roll_ids(self) -> str:
        return " ".join(str(line.entry.id) for line in self.rolls)


def characters(source: Source, log: Log, tallies: Mapping[int | None, Tally]) -> list[Character]:
    """The listed characters, with a player's own first."""
    state = source.state
    rolls = defaultdict(list)
    for line in reversed(log.values()):
        if line.counts and line.entry.kind in _ROLLS:
            for persona_id in line.entry.personas:
                rolls[persona_id].append(line)
    own = played_by(state, source.player)
    listed = sorted(state.listed, key=lambda persona: persona.id not in own)
    return [_character(source, each, tallies[each.id], rolls[each.id]) for each in listed]


def _character(source: Source, persona: Persona, tally: Tally, rolls: list[LogLine]) -> Character:
    state = source.state
    persona = sheets.as_played(persona, state.house)
    in_full = characteristics.values(persona.upp) if persona.upp else {}
    return Character(
        persona=persona,
        scores=[(name, persona.characteristics[name], full) for name, full in in_full.items()],
        skills=[show_field({name: level}) for name, level in persona.skills.items()],
        traits=sheets.traits(persona),
        next_level=sheets.next_level(persona),
        share_of_level=min(max(sheets.share_of_level(persona), 0), 1),
        fields=[(each.label, text, not each.public) for each, text in sheets.other_fields(persona)],
        carries=", ".join(text for _, text in sheets.carried(state.stocks_of(persona.id))),
        doing=sheets.doing(state, persona),
        tally=tally,
        record=skill_record(source.history, persona.id),
        rolls=rolls,
    )
