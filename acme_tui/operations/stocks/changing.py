"""Adding to a stock, such as credits or a rifle, and spending it."""

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import Report
from acme_tui.campaign.saved.entries import Facts, following
from acme_tui.campaign.saved.records import Stock, StockMove
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.players import player_of
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.projects.need_steps import settle_needs
from acme_tui.operations.stock_steps import (
    held_stock,
    log_move,
    read_costs,
    read_owner,
    stock_name,
)
from acme_tui.parsing import numbers
from acme_tui.parsing.profile_terms import INSIST
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.refusal import blame_field


class StockReport(Report, frozen=True, kw_only=True):
    name: str
    amount: int
    secret: bool
    owner: str | None

    @property
    def balance(self) -> str:
        whose = f"{self.owner}'s " if self.owner else ""
        return f"{whose}{self.name}: {self.amount:,}"


def report_stock(state: State, stock: Stock) -> StockReport:
    owner = state.personas[stock.owner].name if stock.owner else None
    return StockReport(name=stock.name, amount=stock.amount, secret=stock.secret, owner=owner)


class ChangeStock(DicelessOperation[StockReport], frozen=True, kw_only=True):
    """Add to a stock or, with `spend`, take from one. Whoever it belongs to pays any `costs`."""

    answers_from_view = True

    name: str
    amount: int | str
    spend: bool = False
    reason: str = ""
    secret: bool = False
    whose: str = ""  # a persona; blank for the party
    costs: str = ""

    def owner(self, draft: Draft) -> str | None:
        """The player whose stock it is, if this spends it. A player may not add."""
        whose = read_owner(draft, self.whose)
        if whose is None or self.secret or self.costs.strip() or self._change() > 0:
            return None
        return player_of(draft.state, whose)

    def _change(self) -> int:
        with blame_field("amount"):
            amount = numbers.amount(str(self.amount), 0 if self.spend else -limits.STOCK)
        return -amount if self.spend else amount

    def stock_named(self, draft: Draft) -> str:
        """Gear is added only by its whole name, since a rifle is not a laser rifle."""
        whose = read_owner(draft, self.whose)
        if self.spend or (whose and self._change() <= 0):
            return held_stock(draft.known, self.name, whose).name
        with blame_field("name"):
            name = self.name.strip().removesuffix(INSIST) + INSIST if whose else self.name
            return stock_name(draft.known, name, whose)

    def run(self, draft: Draft) -> StockReport:
        whose, move = (
            read_owner(draft, self.whose),
            StockMove(self.stock_named(draft), self._change()),
        )
        costs, reason = (
            read_costs(draft.known, self.costs, whose),
            one_line(self.reason, "The reason"),
        )
        stock = log_move(draft, move, reason, secret=self.secret, owner=whose)
        bought = draft.entries[-1]
        for cost in costs:
            why = "" if stock.secret and not self.secret else f"for {stock.name}"
            log_move(draft, cost, why, **following(bought) | Facts(secret=self.secret, owner=whose))
        settle_needs(draft)
        return report_stock(draft.state, draft.current(stock))
