"""The model of one board, and the forecasts that are read from it."""

from acme_tui.campaign.future.dates import NO_DATES, ChainLink, Dates, Finish, Forecast
from acme_tui.campaign.future.trials import findings, sentences
from acme_tui.campaign.future.trials.board import BoardTrials
from acme_tui.campaign.future.trials.dice import by_odds
from acme_tui.campaign.future.trials.same_dice import SameDice
from acme_tui.campaign.saved.records import Project
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.waiting import earliest_first, last_link

TRIALS = 1_000


class Future:
    def __init__(self, state: State) -> None:
        self.board = BoardTrials(state, SameDice(state, TRIALS))
        self.dates = {work_id: self._dates(work_id) for work_id in self.board.work}
        self.board.dice.forget()
        self.forecasts: dict[int, Forecast] = {}  # those that have been asked for

    def _dates(self, work_id: int) -> Dates:
        """An activity's are for its end, whether it succeeds or fails."""
        board, work = self.board, self.board.work[work_id]
        if isinstance(work, Project):
            return findings.dates_of(board, work)
        waits = [by_odds(board.ends[work_id], odds) for odds in (0.5, 0.9)]
        likely, safe = (None if each is None else Finish(each, bool(work.task)) for each in waits)
        return Dates(0, likely, safe, None)

    def has_date(self, project_id: int) -> bool:
        return self.dates.get(project_id, NO_DATES).mean is not None

    def forecast(self, project_id: int) -> Forecast:
        if project_id not in self.forecasts:
            self.forecasts[project_id] = self._forecast(self.board.state.projects[project_id])
            self.board.dice.forget()
        return self.forecasts[project_id]

    def _forecast(self, project: Project) -> Forecast:
        board, dates = self.board, self.dates.get(project.id, NO_DATES)
        odds = findings.odds_of(board, project)
        if project.stage == "succeeded":
            return Forecast(dates, [], odds.first)
        if dates.mean is None:
            why = sentences.why_no_date(board.state, project) or self.assumes([project.id])
            return Forecast(dates, odds.by_roll(), odds.first, assumes=why)
        slowest = findings.time_spent(board, project.id).most_common(1)[0][0]
        return Forecast(
            dates,
            odds.by_roll(),
            odds.first,
            chain=self._chain(project),
            held_up_by="" if slowest == project.id else board.work[slowest].name,
            counts=sentences.counts(board, project),
            assumes=self.assumes([project.id]),
        )

    def assumes(self, goals: list[int]) -> list[str]:
        return sentences.assumes(self.board, goals)

    def _chain(self, project: Project) -> list[ChainLink]:
        board, end = self.board, last_link(self.board.state, project).id
        if self.dates[end].mean is None:
            end = project.id
        links = earliest_first([end], lambda each: findings.waited_for(board, each))
        links = [link for link in links if link in board.state.projects]
        if len(links) == 1:
            return []
        decider = max(links, key=findings.time_spent(board, end).__getitem__)
        return [
            ChainLink(board.work[link].name, self.dates[link], link == decider) for link in links
        ]
