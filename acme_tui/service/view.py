"""What one actor may see of a campaign at one moment."""

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.reports.ledger import LedgerLine, ledger_to_date
from acme_tui.campaign.reports.objects import (
    EntryReport,
    PageReport,
    PersonaReport,
    ProjectReport,
    report_entry,
    report_page,
    report_persona,
    report_project,
)
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Page
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import played_by
from acme_tui.campaign.today.progress import Progress
from acme_tui.rules.refusal import Refusal


class News(Struct, frozen=True):
    """For a player who has been away: texts, oldest first, each with its moment in the game."""

    happened: list[tuple[int, str]] = []
    put_right: list[tuple[int, str]] = []  # of what they had seen before

    @property
    def told(self) -> list[tuple[int, str]]:
        return [*self.put_right, *self.happened]


class View(Struct, frozen=True):
    """`name`, `date`, `personas`, `projects` and `entries` are public; the rest is ours.

    A players' view is a copy, and holds no reference to anything that they may not see.
    """

    state: State
    history: History
    shows_secrets: bool = False
    just_revealed: tuple[Entry, ...] = ()
    public_texts: dict[int, str] = {}  # of pages, which a players' history does not hold
    player: str | None = None  # whose own it is

    @property
    def name(self) -> str:
        return self.state.settings.name

    @property
    def date(self) -> str:
        return self.state.date()

    @property
    def personas(self) -> list[PersonaReport]:
        return self.report_personas(self.state.roster)

    def report_personas(self, personas: list[Persona]) -> list[PersonaReport]:
        reports = [report_persona(persona) for persona in personas]
        if self.shows_secrets:
            return reports
        # An id is an entry's number, so a gap between two would count the secrets between them.
        return [replace(report, id=number) for number, report in enumerate(reports, 1)]

    @property
    def projects(self) -> list[ProjectReport]:
        return [
            self.report_project(Progress(self.state, each)) for each in self.state.projects.values()
        ]

    def report_project(self, progress: Progress) -> ProjectReport:
        report = report_project(progress)
        if self.shows_secrets:
            return report
        # As with personas, players know a project by its place in the list.
        places = {project_id: place for place, project_id in enumerate(self.state.projects, 1)}
        needs = (replace(need, project=places.get(need.project or 0)) for need in report.needs)
        return replace(report, needs=tuple(needs))

    @property
    def entries(self) -> list[EntryReport]:
        """All of history, oldest first."""
        return [self.report(row) for row in self.history.scan(Filter())][::-1]

    def report(self, row: Row) -> EntryReport:
        entry = self.history.entry(row)
        return report_entry(self.state, entry, self.history, for_players=not self.shows_secrets)

    def exps_ledger(self, persona: Persona) -> list[LedgerLine]:
        if self.player is not None and persona.id not in played_by(self.state, self.player):
            raise Refusal("Only the referee and its own player can read that ledger.")
        return ledger_to_date(
            self.state, self.history, self.state.personas.get(persona.id, persona)
        )

    def page_text(self, page: Page) -> str:
        if self.shows_secrets:
            return self.history.archive.entry(page.text_entry).body
        return self.public_texts[page.id]

    def report_page(self, page: Page) -> PageReport:
        return report_page(page, self.page_text(page))

    def detached(self) -> "View":
        """A copy that later actions leave alone, and that another thread may read."""
        return replace(self, history=self.history.detached())
