"""Sessions, and what the referee writes in the log."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.persona import Persona
from acme_tui.campaign.records import Project
from acme_tui.campaign.reports import EntryReport, report_entry
from acme_tui.campaign.secrets import BOOKKEEPING, holds_secret
from acme_tui.operations.base import DicelessOperation
from acme_tui.parsing.text import required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal


class StartSession(DicelessOperation[EntryReport], frozen=True):
    def run(self, draft: Draft) -> EntryReport:
        clock = draft.state.clock
        if clock.in_session:
            raise Refusal(f"Session {clock.session} is still open. End it first.")
        draft.put(replace(clock, session=clock.session + 1, in_session=True))
        return report_entry(
            draft.state, draft.log("session", f"Session {clock.session + 1} starts")
        )


class EndSession(DicelessOperation[EntryReport], frozen=True):
    def run(self, draft: Draft) -> EntryReport:
        clock = draft.state.clock
        if not clock.in_session:
            raise Refusal("No session is open. Start one first.")
        draft.put(replace(clock, in_session=False))
        entry = draft.log("session", f"Session {clock.session} ends", session=clock.session)
        return report_entry(draft.state, entry)


class MakeNote(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    """Write a note, which may also join a persona's history and a project's story."""

    text: str
    secret: bool = False
    persona: str | Persona | None = None
    project: str | Project | None = None

    def run(self, draft: Draft) -> EntryReport:
        entry = draft.log(
            "note",
            required(self.text, "The note", limits.NOTE, "text"),
            secret=self.secret,
            personas=(draft.persona(self.persona).id,) if self.persona else (),
            project=draft.project(self.project).id if self.project else None,
        )
        return report_entry(draft.state, entry)


class Annotate(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    entry: int
    text: str
    secret: bool = False

    def run(self, draft: Draft) -> EntryReport:
        target = draft.entry(self.entry)
        text = required(self.text, "The note", limits.NOTE, "text")
        entry = draft.log(
            "annotation",
            f"{'Secret note' if self.secret else 'Note'} on #{target.id}: {text}",
            lines=(text,),
            target=target.id,
            secret=self.secret,
            personas=target.personas,
            project=target.project,
        )
        return report_entry(draft.state, entry)


class Reveal(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    """Let the players see all of an entry."""

    entry: int

    def run(self, draft: Draft) -> EntryReport:
        target = draft.entry(self.entry)
        history = draft.history_back_to(target.id)
        if target.kind in BOOKKEEPING and not (target.kind == "annotation" and target.secret):
            raise Refusal(
                "That entry is bookkeeping, which players never see. Write a note instead."
            )
        if history.revealed(target):
            raise Refusal("That entry is already revealed.")
        if not holds_secret(target, draft.state.referee_personas):
            raise Refusal("Players can already see all of that entry.")
        entry = draft.log("reveal", f"Revealed #{target.id}: {target.text}", target=target.id)
        return report_entry(draft.state, entry)
