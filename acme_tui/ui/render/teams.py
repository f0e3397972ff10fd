"""The roster as candidates for a team."""

from rich.text import Text

from acme_tui.campaign.past import wording
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Member, Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.progress import busy, researcher, toys_of
from acme_tui.ui.render.text import fit, fit_name, line, widest

_ROOM_FOR_LABELS = 120


class Candidates:
    """What each persona would bring to a project in that field."""

    def __init__(self, state: State, project: Project | None) -> None:
        self._state, self._busy = state, busy(state, project.id if project else None)
        self.field: tuple[str, ...] = ()
        # By persona id, with what was typed for this project alone.
        self.seats = {seat.persona: seat for seat in project.team} if project else {}
        self.leader: Persona | None = None
        self._levels = state.house.plays("exp")

    def _cells(self, width: int, name: str, level: str, competency: str, toys: str) -> str:
        names = widest((each.name for each in self._state.roster), 4, width // 5)
        sums, toys_room = width // (3 if width >= _ROOM_FOR_LABELS else 4) + 1, width // 5 - 1
        level = f"{level:>5}  " if self._levels else ""
        return f"{fit_name(name, names)} {level}{fit(competency, sums)} {fit(toys, toys_room)}"

    def header(self, width: int) -> Text:
        adds = "Competency" if self._levels else "Brings"
        return line(self._cells(width, "Name", "Level", adds, "Toys"), " Busy on")

    def row(self, persona: Persona, width: int) -> Text:
        seat = self.seats.get(persona.id, Member(persona.id))
        member = researcher(self._state, persona, self.field, seat)
        competency = str(member.competency) + ("" if seat.competency is None else " typed")
        if len(member.terms) > 1:
            competency = wording.competency_sum(member.terms, labelled=width >= _ROOM_FOR_LABELS)
        # The bonus comes first, since a long name is cut.
        toys = ", ".join(f"{toy.bonus:+} {toy.name}" for toy in toys_of(persona, seat, self.field))
        start = line(self._cells(width, persona.name, str(persona.level), competency, toys), " ")
        remark = (self._busy.get(persona.id, ""), "warn")
        if persona.retired:
            remark = ("retired", "bad")
        elif self._levels and self.leader and persona.level > self.leader.level:
            remark = (f"outranks {self._state.short_names[self.leader.id]}", "faint")
        return start + line((fit(remark[0], width - start.cell_len), remark[1]))
