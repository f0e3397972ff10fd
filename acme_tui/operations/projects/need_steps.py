"""Meeting a project's needs, by hand or as soon as they can be."""

from typing import Unpack

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.past.secrets import secret_amounts
from acme_tui.campaign.reports.objects import ProjectReport
from acme_tui.campaign.saved.entries import Facts
from acme_tui.campaign.saved.records import Need, Project, StockMove
from acme_tui.campaign.saved.state import State, named
from acme_tui.campaign.today.progress import UNNAMED_PROJECT, UNNAMED_STOCK, show_need
from acme_tui.operations.projects.project_steps import latest_success, log_project
from acme_tui.operations.stock_steps import log_move
from acme_tui.rules import limits


def need_text(state: State, need: Need, *, met: bool) -> str:
    """What an entry says of a need. It does not name a secret stock or project."""
    if need.stock and state.is_secret_stock(need.stock):
        need = Need(UNNAMED_STOCK)
    elif state.is_secret_project(need.project):
        need = Need(UNNAMED_PROJECT)
    return f"{'need met:' if met else 'needs'} {show_need(state, need)}"


def meet_need(
    draft: Draft, waiting: Project, wanted: Need, **cause: Unpack[Facts]
) -> ProjectReport:
    needs = list(waiting.needs)
    needs[needs.index(wanted)] = replace(wanted, met=True)
    # Each change logs the whole list, so the oldest met needs are left to the log alone.
    if sum(each.met for each in needs) > limits.NEEDS:
        needs.remove(next(each for each in waiting.needs if each.met))
    project, text = replace(waiting, needs=tuple(needs)), need_text(draft.state, wanted, met=True)
    return log_project(draft, project, text, "need_met", **cause | Facts(need=wanted))


def _draws_on_secret_supply(draft: Draft, need: Need) -> bool:
    stock = named(draft.state.party_stocks, need.stock or "")
    if stock is None or stock.secret or not draft.past.last_id:  # the last: a players' preview
        return False
    hidden = secret_amounts(draft.history_with_own(stock.id), draft.state)[stock.key]
    return hidden > 0 and stock.amount - hidden < need.amount


def spend_and_meet(draft: Draft, waiting: Project, wanted: Need, **cause: Unpack[Facts]) -> None:
    if wanted.stock:
        spent, why = StockMove(wanted.stock, -wanted.amount), f"for {waiting.name}"
        unseen = not waiting.secret and _draws_on_secret_supply(draft, wanted)
        facts = Facts(project=waiting.id, secret=unseen)
        log_move(draft, spent, why, "stock_for_need", **cause | facts)
        if unseen:
            draft.warn(
                f"{waiting.name} took more {wanted.stock} than players know of. They see that the "
                "need is met, but not the spending."
            )
    meet_need(draft, waiting, wanted, **cause)


def _can_be_met(state: State, need: Need) -> bool:
    if need.stock:
        stock = named(state.party_stocks, need.stock)
        return stock is not None and stock.amount >= need.amount
    if need.project:
        return state.projects[need.project].stage == "succeeded"
    return need.on is not None and need.on <= state.now


def _unmet_needs(state: State) -> list[tuple[Need, Project]]:
    """Those of every unfinished project, oldest first."""
    waiting = [
        (need, project)
        for project in state.projects.values()
        if project.stage not in ("succeeded", "abandoned")
        for need in project.needs
        if not need.met
    ]
    return sorted(waiting, key=lambda pair: pair[0].order)


def settle_needs(draft: Draft) -> None:
    """Meet each need that can be. Where there is not stock enough for all, the oldest is first."""
    state = draft.state
    for need, project in _unmet_needs(state):
        if not _can_be_met(state, need):
            continue
        cause = need.order or None
        if need.project:
            cause = latest_success(draft, [need.project]) or cause
        spend_and_meet(draft, draft.current(project), need, caused_by=cause)
