"""Giving stock to someone, sharing it out, and handing over a toy."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import PersonaReport, report_persona
from acme_tui.campaign.saved.entries import Facts, following
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Stock, StockMove
from acme_tui.campaign.saved.state import State, find
from acme_tui.campaign.today.players import is_player, player_of
from acme_tui.operations import typed_lists
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.projects.need_steps import settle_needs
from acme_tui.operations.stock_steps import equal_share, held_stock, log_move, read_owner
from acme_tui.operations.stocks.changing import StockReport, report_stock
from acme_tui.parsing import numbers
from acme_tui.parsing.text import one_line
from acme_tui.rules.bonus import Bonus
from acme_tui.rules.refusal import Refusal, blame_field
from acme_tui.rules.words import bare


def _called(state: State, owner: int | None) -> str:
    """The other side's entry may be one that players read, so it names no referee persona."""
    if owner is None:
        return "the party"
    return "someone" if state.personas[owner].npc else state.short_names[owner]


def _may_see(draft: Draft, stock: Stock) -> bool:
    if stock.owner is None or draft.actor.sees_secrets:
        return True
    return is_player(player_of(draft.state, stock.owner), draft.actor.player)


def _log_giving(
    draft: Draft, share: StockMove, giver: int | None, receivers: list[int | None], reason: str
) -> list[Stock]:
    """Move a share to each receiver, and give the stocks that changed, the giver's first."""
    to = f"to {', '.join(_called(draft.known, receiver) for receiver in receivers)}"
    given = replace(share, amount=-share.amount * len(receivers))
    changed = [log_move(draft, given, reason, "giving", owner=giver, label=to)]
    cause = following(draft.entries[-1]) | Facts(
        label=f"from {_called(draft.known, giver)}", secret=changed[0].secret
    )
    for receiver in receivers:
        changed.append(log_move(draft, share, reason, "receiving", **cause | Facts(owner=receiver)))
    return changed


class GiveStock(DicelessOperation[list[StockReport]], frozen=True, kw_only=True):
    """From one owner to others, who share it equally. Either side, if blank, is the party."""

    answers_from_view = True

    name: str
    amount: int | str  # or `all`
    whose: str = ""
    to: tuple[str, ...] = ()
    reason: str = ""

    def owner(self, draft: Draft) -> str | None:
        return player_of(draft.state, read_owner(draft, self.whose))

    def receivers(self, draft: Draft) -> list[int | None]:
        with blame_field("to"):
            if not any(map(str.strip, self.to)):
                return [None]
            return [persona.id for persona in typed_lists.read_each(draft, self.to)]

    def total(self, stock: Stock) -> int:
        with blame_field("amount"):
            if bare(str(self.amount)) == "all":
                return stock.amount
            return numbers.amount(str(self.amount), low=1)

    def run(self, draft: Draft) -> list[StockReport]:
        giver, receivers = read_owner(draft, self.whose), self.receivers(draft)
        held = held_stock(draft.known, self.name, giver)
        reason = one_line(self.reason, "The reason")
        others = [each for each in receivers if each != giver]
        if not others:
            raise Refusal("Name someone else to give it to.", field="to")
        share = equal_share(self.total(held), len(receivers))
        changed = _log_giving(draft, StockMove(held.name, share), giver, others, reason)
        if changed[0].secret:
            draft.warn(f"{held.name} is secret, so players do not see this change on either side.")
        settle_needs(draft)
        shown = [draft.current(stock) for stock in changed if _may_see(draft, stock)]
        return [report_stock(draft.state, stock) for stock in shown]


def _toy(persona: Persona, typed: str) -> Bonus:
    """One of a persona's toys, by its name or as the sheet shows it."""
    shown = (toy for toy in persona.toys if bare(str(toy)) == bare(typed))
    with blame_field("toy"):
        return next(shown, None) or find(dict.fromkeys(persona.toys), typed, "toy")


def _log_handing_over(draft: Draft, toy: Bonus, *sides: Persona) -> None:
    """An entry that players can read names no referee persona."""
    in_party = [persona for persona in sides if not persona.npc]
    told_of = in_party or sides
    giver, receiver = (persona.name if persona in told_of else "someone" for persona in sides)
    ids = tuple(persona.id for persona in told_of)
    draft.log(
        "persona", f"The {toy} goes from {giver} to {receiver}", personas=ids, secret=not in_party
    )


class GiveToy(DicelessOperation[PersonaReport], frozen=True, kw_only=True):
    answers_from_view = True

    toy: str
    whose: str
    to: str

    def owner(self, draft: Draft) -> str | None:
        return player_of(draft.state, read_owner(draft, self.whose))

    def run(self, draft: Draft) -> PersonaReport:
        with blame_field("whose"):
            giver = draft.persona(self.whose)
        with blame_field("to"):
            receiver = draft.persona(self.to)
        if receiver == giver:
            raise Refusal("Name someone else to give it to.", field="to")
        if not giver.toys:
            raise Refusal(f"{draft.state.short_names[giver.id]} has no toy.", field="toy")
        toy, left = _toy(giver, one_line(self.toy, "The toy")), list(giver.toys)
        left.remove(toy)
        draft.put(replace(giver, toys=tuple(left)))
        receiver = draft.put(replace(receiver, toys=(*receiver.toys, toy)))
        _log_handing_over(draft, toy, giver, receiver)
        return report_persona(receiver)
