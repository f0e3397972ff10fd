"""What the chronicle opens on."""

from msgspec import Struct

from acme_tui.campaign.recap.standing import what_comes
from acme_tui.campaign.recap.story import STANDING, session_to_tell
from acme_tui.campaign.reports.objects import PageReport
from acme_tui.campaign.saved.records import Message, Proposal, Reminder
from acme_tui.campaign.saved.state import State
from acme_tui.campaign.today.inbox import proposals_for, unread
from acme_tui.campaign.today.schedule import Stop, is_secret, next_of_each, show_repeat
from acme_tui.exchange.chronicle.log import Log, LogLine
from acme_tui.exchange.chronicle.sessions import Chapter
from acme_tui.exchange.chronicle.source import Source

_MOST_LATELY = 6


class Coming(Struct, frozen=True):
    date: str
    wait: str
    what: str
    secret: bool


class Now(Struct, frozen=True, kw_only=True):
    last_session: Chapter | None
    story: dict[str, list[str]]  # of its recap, without what the rest of this part says
    since: Chapter | None
    lately: list[LogLine]  # the last lines of that
    revealed: list[LogLine]  # between sessions, so that no recap tells of it
    threads: list[PageReport]
    coming: list[Coming]
    messages: list[Message]
    proposals: list[Proposal]


def how_things_stand(source: Source, log: Log, chapters: list[Chapter]) -> Now:
    state = source.state
    told, since = _last_chapters(chapters, session_to_tell(state, source.history))
    messages, proposals = _inbox(source)
    return Now(
        last_session=told,
        story=_story(told),
        since=since,
        lately=_news(since)[-_MOST_LATELY:],
        revealed=[line for line in log.values() if line.counts and line.entry.revealed_in == 0],
        threads=[page for page in source.pages if page.pinned],
        coming=[_coming(state, stop) for stop in next_of_each(state)],
        messages=messages,
        proposals=proposals,
    )


def _inbox(source: Source) -> tuple[list[Message], list[Proposal]]:
    """Only a player's whole chronicle has one."""
    if source.wanted.narrows or not source.player:
        return [], []
    return unread(source.state, source.player), proposals_for(source.state, source.player)


def _last_chapters(
    chapters: list[Chapter], session: int | None
) -> tuple[Chapter | None, Chapter | None]:
    """The session, if it has a recap, and the time since."""
    own = [chapter for chapter in chapters if chapter.session == session]
    told = next((chapter for chapter in own if chapter.recap), None)
    return told, next((chapter for chapter in own if chapter.is_between), None)


def _story(told: Chapter | None) -> dict[str, list[str]]:
    if not (told and told.recap):
        return {}
    return {heading: lines for heading, lines in told.recap.story.items() if heading != STANDING}


def _news(since: Chapter | None) -> list[LogLine]:
    lines = since.lines if since else []
    return [line for line in lines if line.counts and not line.entry.kind_row.bookkeeping]


def _coming(state: State, stop: Stop) -> Coming:
    what = what_comes(state, stop)
    if isinstance(stop.what, Reminder) and stop.what.every:
        what += f" ({show_repeat(stop.what)})"
    return Coming(
        state.when(stop.at),
        state.wait_for(stop.at),
        what[:1].upper() + what[1:],
        is_secret(stop.what),
    )
