"""What advice or a plan would change. The model plays it, and an operation makes it so."""

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.future.forecasts import with_projects
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.rules.bonus import Bonus


class ProjectChange(Struct, frozen=True):
    was: Project
    becomes: Project


class ToyMove(Struct, frozen=True):
    toy: Bonus
    giver: int
    taker: int

    def made(self, state: State) -> tuple[Persona, Persona]:
        """The two of them afterwards."""
        giver, taker = state.personas[self.giver], state.personas[self.taker]
        left = list(giver.toys)
        left.remove(self.toy)
        return replace(giver, toys=tuple(left)), replace(taker, toys=(*taker.toys, self.toy))


class Rearrangement(Struct, frozen=True):
    projects: tuple[ProjectChange, ...] = ()
    toy: ToyMove | None = None

    def made(self, state: State) -> State:
        changed = with_projects(state, *(change.becomes for change in self.projects))
        if self.toy:
            changed.personas |= {persona.id: persona for persona in self.toy.made(state)}
        return changed


def changes_to(state: State, *projects: Project) -> Rearrangement:
    return Rearrangement(tuple(ProjectChange(state.projects[each.id], each) for each in projects))
