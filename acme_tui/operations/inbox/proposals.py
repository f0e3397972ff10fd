"""Leaving an operation for the referee, and what can become of it."""

from typing import Any

from acme_tui.campaign.draft import Actor, Draft, trial_on
from acme_tui.campaign.reports.objects import EntryReport, Report, report_entry
from acme_tui.campaign.saved.entries import Entry
from acme_tui.campaign.saved.records import Proposal
from acme_tui.campaign.today.inbox import proposals_for
from acme_tui.campaign.today.thresholds import overdrafts
from acme_tui.operations.base import DicelessOperation, Operation
from acme_tui.operations.inbox.outlooks import Outlook, outlook_of, waiting_operation
from acme_tui.operations.inbox.proposable import as_proposed
from acme_tui.operations.inbox.terms import AnyOperation, Typed, to_save
from acme_tui.operations.message_steps import chance_number, put_message, read_number
from acme_tui.parsing.text import one_line
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, blame_field


class ProposalReport(Report, frozen=True, kw_only=True):
    id: int
    player: str
    text: str


def _typed_length(value: Any) -> int:
    if isinstance(value, dict):
        return 0 if "id" in value else _typed_length(list(value.values()))  # a record is only named
    if isinstance(value, list):
        return sum(map(_typed_length, value))
    return len(str(value))


class Propose(Operation[ProposalReport, Outlook], frozen=True, kw_only=True):
    """It is read and tried on the player's own view, so its answer tells them nothing."""

    typed: Typed
    reason: str = ""

    def _player(self, draft: Draft) -> str:
        player = draft.actor.player
        if player is None:
            raise Refusal("Only a player proposes. Name one with --as.")
        if len(proposals_for(draft.known, player)) >= limits.PROPOSALS:
            raise Refusal(
                f"You have {limits.PROPOSALS} proposals waiting. Withdraw one, or wait for answers."
            )
        return player

    def _reason(self) -> str:
        with blame_field("why"):
            return one_line(self.reason, "The reason", limits.REASON)

    def _operation(self, draft: Draft) -> AnyOperation:
        if (length := _typed_length(self.typed.terms)) > limits.PROPOSAL:
            raise Refusal(
                f"That proposal is {length:,} characters long. The limit is {limits.PROPOSAL:,}."
            )
        return as_proposed(trial_on(draft.known, draft.actor), self.typed.read())

    def preview(self, draft: Draft) -> Outlook:
        self._player(draft)
        self._reason()
        return outlook_of(draft.known, draft.actor, self._operation(draft))

    def run(self, draft: Draft) -> ProposalReport:
        player, reason, operation = self._player(draft), self._reason(), self._operation(draft)
        outlook = outlook_of(draft.known, draft.actor, operation)
        text = outlook.text
        for warning in outlook.warnings:
            draft.warn(warning, public=True)
        saved = to_save(trial_on(draft.known, draft.actor), operation)
        number, now = chance_number(draft), draft.state.now
        draft.put(
            Proposal(draft.next_id, number, player, now, saved.operation, saved.terms, text, reason)
        )
        lines = (f"Because: {reason}",) if reason else ()
        said = f"{player} proposes: {text}"
        draft.log("proposal", said, lines=lines, secret=True, shared_with=player)
        return ProposalReport(id=number, player=player, text=text)


def waiting_proposal(draft: Draft, typed: int | str) -> Proposal:
    number = read_number(typed)
    for proposal in proposals_for(draft.known, draft.actor.player):
        if proposal.number == number:
            return proposal
    raise Refusal(f"Proposal {number} is not waiting. It may have been answered or withdrawn.")


def _answer(draft: Draft, proposal: Proposal, verdict: str, word: str = "") -> Entry:
    """The player is told only their own words and the referee's."""
    draft.remove(proposal)
    told = f"{proposal.text}.\n{word}" if word else proposal.text
    put_message(draft, f"{verdict}: {told}", [proposal.player])
    text = f"{verdict} for {proposal.player}: {told}"
    return draft.log(
        "proposal", text, secret=True, shared_with=proposal.player, part_of=proposal.id
    )


class AcceptProposal(Operation[EntryReport, Outlook], frozen=True, kw_only=True):
    """Do it, or do something `instead` of it. It gives the first entry of what was done."""

    proposal: int | str
    instead: Typed | None = None

    def _operation(self, draft: Draft) -> tuple[Proposal, AnyOperation]:
        proposal = waiting_proposal(draft, self.proposal)
        if self.instead:
            return proposal, self.instead.read()
        try:
            operation = waiting_operation(draft.state, Actor(proposal.player), proposal)
            outlook_of(draft.state, Actor(proposal.player), operation)
        except Refusal as refusal:
            raise Refusal(f"That can no longer be done. {refusal}") from None
        return proposal, operation

    def preview(self, draft: Draft) -> Outlook:
        proposal, operation = self._operation(draft)
        return outlook_of(draft.state, Actor(proposal.player), operation)

    def run(self, draft: Draft) -> EntryReport:
        proposal, operation = self._operation(draft)
        verdict = (
            "Accepted with changes",
            "That is what was proposed. The log says what was done.",
        )
        answer = _answer(draft, proposal, *(verdict if self.instead else ["Accepted"]))
        referee, draft.actor = draft.actor, Actor(proposal.player)
        operation.run(draft)
        draft.actor = referee
        for said in overdrafts(draft.past.state, draft.state).values():
            if f"{said}." not in draft.warnings:
                draft.warn(f"{said}.")
        if draft.entries[-1] is answer:
            raise Refusal("That would change nothing. Decline it instead.")
        return report_entry(draft.state, draft.entry(answer.id + 1))


class DeclineProposal(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    proposal: int | str
    reason: str = ""

    def run(self, draft: Draft) -> EntryReport:
        word = one_line(self.reason, "The reason", limits.REASON)
        entry = _answer(draft, waiting_proposal(draft, self.proposal), "Declined", word)
        return report_entry(draft.state, entry)


class WithdrawProposal(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    proposal: int | str

    def run(self, draft: Draft) -> EntryReport:
        proposal = waiting_proposal(draft, self.proposal)
        if draft.actor.player is None:
            raise Refusal(f"Only {proposal.player} can withdraw it. Decline it instead.")
        draft.remove(proposal)
        text = f"{proposal.player} withdraws: {proposal.text}"
        entry = draft.log(
            "proposal", text, secret=True, shared_with=proposal.player, part_of=proposal.id
        )
        return report_entry(draft.state, entry)
