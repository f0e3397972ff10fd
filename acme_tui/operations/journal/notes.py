"""Sessions, and what the referee writes in the log."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import EntryReport, report_entry
from acme_tui.campaign.saved.persona import Persona
from acme_tui.campaign.saved.records import Message, Project
from acme_tui.campaign.today.players import is_player
from acme_tui.operations.base import DicelessOperation
from acme_tui.operations.message_steps import mark_read, put_message, read_players, unread_message
from acme_tui.parsing.text import paragraphs, required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, quoted

_REFEREE = "the referee"


def read_note(text: str) -> str:
    required(text, "The note", limits.NOTE, "text")
    return paragraphs(text)


def annotation_text(target: int, text: str, *, secret: bool) -> str:
    return f"{'Secret note' if secret else 'Note'} on #{target}: {text}"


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
    """Write a note, which may also join a persona's history and a project's story.

    One that is `to` some players, or that `answers` a message, is for them and the referee alone.
    """

    text: str
    secret: bool = False
    persona: str | Persona | None = None
    project: str | Project | None = None
    to: tuple[str, ...] = ()
    answers: int | str | None = None  # a number in the inbox

    def _named_readers(self, draft: Draft, asked: Message | None) -> list[str | None]:
        """Whom the note is for. None is the referee, whom only a player can name."""
        names = read_players(draft.known, self.to, also=[_REFEREE] if draft.actor.player else [])
        named = [None if name == _REFEREE else name for name in names]
        return [*named, asked.sender] if asked else named

    def run(self, draft: Draft) -> EntryReport:
        author, text = draft.actor.player, read_note(self.text)
        asked = None if self.answers is None else unread_message(draft, self.answers)
        named = self._named_readers(draft, asked)
        secret = self.secret or bool(named)
        to = _deliver(draft, text, named, asked, private=secret)
        entry = draft.log(
            "note",
            text,
            secret=secret,
            shared_with=author if secret else None,
            to=to,
            personas=(draft.persona(self.persona).id,) if self.persona else (),
            project=draft.project(self.project).id if self.project else None,
        )
        if to and draft.state.is_secret_project(entry.project):
            raise Refusal("That project is secret, so no player could read a note about it.")
        return report_entry(draft.state, entry)


def _deliver(
    draft: Draft, text: str, named: list[str | None], asked: Message | None, *, private: bool
) -> tuple[str, ...]:
    """Put a note in its readers' inboxes, and give those of them who are players.

    A player's note goes to the referee unless it names only other players.
    """
    author, answers = draft.actor.player, ""
    if asked:
        mark_read(draft, asked, author)
        answers = quoted(" ".join(asked.text.split()))
    to = tuple(dict.fromkeys(name for name in named if name and not is_player(name, author)))
    readers: list[str | None] = [*to]
    if author and (None in named or not to):
        readers.append(None)
    if readers:
        put_message(draft, text, readers, private=private, answers=answers)
    return to


class Annotate(DicelessOperation[EntryReport], frozen=True, kw_only=True):
    refuses_openly = True

    entry: int
    text: str
    secret: bool = False

    def run(self, draft: Draft) -> EntryReport:
        target = draft.history_back_to(draft.entry(self.entry).id).entry_numbered(self.entry)
        text = required(self.text, "The note", limits.NOTE, "text")
        entry = draft.log(
            "annotation",
            annotation_text(target.id, text, secret=self.secret),
            lines=(text,),
            target=target.id,
            secret=self.secret,
            personas=target.personas,
            project=target.project,
        )
        return report_entry(draft.state, entry)
