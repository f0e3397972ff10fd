"""A persona's record by skill, which leads to those rolls in the log."""

from functools import cache, partial

from acme_tui.campaign.past.history import Filter
from acme_tui.campaign.reports.skill_record import skill_record
from acme_tui.campaign.reports.statistics import Score
from acme_tui.campaign.saved.persona import Persona
from acme_tui.rules.refusal import Refusal
from acme_tui.ui.campaign_app import CampaignApp
from acme_tui.ui.dialogs.chooser import Chooser
from acme_tui.ui.dialogs.dialog import Key
from acme_tui.ui.handlers.common import selected_persona
from acme_tui.ui.handlers.history import log_screen
from acme_tui.ui.render.dice import skill_header, skill_row
from acme_tui.ui.widgets.fields import plain_label


class SkillRecord(Chooser[tuple[str, Score]]):
    def __init__(self, app: CampaignApp, persona: Persona) -> None:
        self._scores: dict[str, Score] = {}
        empty = "No task was rolled."
        super().__init__("", self._listed, skill_row, header=skill_header, empty=empty)
        self._campaign_app, self._persona = app, persona
        self._load_view = cache(app.view_in_full())
        # ← goes back from the whole campaign to the latest session, and then to older ones.
        self._spans = [*range(1, app.view.state.clock.session + 1), None]
        self._place = len(self._spans) - 1
        self.offer("enter", "in the log", self._show_rolls, closes=True)
        if len(self._spans) > 1:
            self.keys.append(Key("left", "by session", partial(self._turn, -1)))
            self.keys.append(Key("right", "later, or all", partial(self._turn, 1)))

    def _listed(self) -> list[tuple[str, Score]]:
        return list(self._scores.items())

    def on_mount(self) -> None:
        self._turn(0)

    def _turn(self, by: int) -> None:
        self._place = min(max(self._place + by, 0), len(self._spans) - 1)
        session = self._spans[self._place]

        def count() -> dict[str, Score]:
            return skill_record(self._load_view().history, self._persona.id, session)

        def show(scores: dict[str, Score]) -> None:
            self._scores, span = scores, f"session {session}" if session else "the whole campaign"
            self.box.border_title = plain_label(f"{self._persona.name} by skill: {span}")
            self.update()

        self._campaign_app.work_out(count, show)

    def _show_rolls(self, record: tuple[str, Score]) -> None:
        session = self._spans[self._place]
        wanted = Filter(
            persona=self._persona.id, rolled_with=record[0], session=session, hide_undone=True
        )
        log_screen(self._campaign_app).narrow(wanted)


def show(app: CampaignApp) -> None:
    if app.campaign_screen.persona is None and app.view.state.roster:
        raise Refusal("Move to a persona first. The record by skill is each one's own.")
    app.open(SkillRecord(app, selected_persona(app)))
