"""Pages: titled notes that stay at hand, and are secret until they are shown or sent."""

from msgspec.structs import replace

from acme_tui.campaign.draft import Draft
from acme_tui.campaign.reports.objects import PageReport, report_page
from acme_tui.campaign.saved.entries import link_to
from acme_tui.campaign.saved.records import Page
from acme_tui.campaign.saved.state import find, named
from acme_tui.operations.base import DicelessOperation, those_given
from acme_tui.operations.message_steps import put_message, read_players
from acme_tui.parsing.text import page_text, read_tags, required
from acme_tui.rules import limits
from acme_tui.rules.refusal import Refusal, quoted


def named_page(draft: Draft, page: str | Page) -> Page:
    return find(draft.state.pages.values(), page, "page") if isinstance(page, str) else page


def _read_title(typed: str) -> str:
    return required(typed, "The title", limits.NAME, "title")


def _report(draft: Draft, page: Page) -> PageReport:
    return report_page(page, draft.entry(page.text_entry).body)


def _save(draft: Draft, page: Page, text: str | None) -> PageReport:
    """Store a page, then show it or send it to any new readers. With no `text`, that is kept."""
    _refuse_twin(draft, page)
    saved = _save_unshared(draft, page, text)
    if page.public and not saved.public:
        draft.put(replace(saved, public=True))
        draft.log("page", f"Page shown: {page.name}", links=(link_to(page),), label=page.name)
    for player in page.to:
        if player not in saved.to:
            _send(draft, draft.current(page), player)
    return _report(draft, draft.current(page))


def _refuse_twin(draft: Draft, page: Page) -> None:
    if named((other for other in draft.state.pages.values() if other.id != page.id), page.name):
        raise Refusal(
            f"There is already a page called {quoted(page.name)}. Pick another title.",
            field="title",
        )


def _save_unshared(draft: Draft, page: Page, text: str | None) -> Page:
    """Store it in secret, with only those of its readers who had it already."""
    before = draft.state.pages.get(page.id)
    was = before or replace(page, public=False, to=())
    kept = tuple(player for player in was.to if player in page.to)
    private = replace(page, public=was.public and page.public, to=kept)
    _take_back_messages(draft, page, but=kept)
    if text is not None:
        private = replace(private, text_entry=draft.next_id)
    if private != before:
        draft.put(private)
        said = f"Page {'edited' if before else 'written'}: {page.name}"
        draft.log("page", said, secret=True, body=text or "", links=(link_to(page),))
    return private


def _send(draft: Draft, page: Page, player: str) -> None:
    """Send a page to one player.

    Each reader has an entry of their own, which goes if the page is taken from them.
    """
    text = f"Page for {player}: {page.name}"
    draft.put(replace(page, to=(*page.to, player)))
    put_message(draft, text, [player], page=page.id)
    draft.log("page_sent", text, secret=True, shared_with=player, links=(link_to(page),))


def _take_back_messages(draft: Draft, page: Page, but: tuple[str, ...] = ()) -> None:
    for message in list(draft.state.messages.values()):
        if message.page == page.id and message.unread_by[0] not in but:
            draft.remove(message)


class AddPage(DicelessOperation[PageReport], frozen=True, kw_only=True):
    title: str
    text: str = ""
    public: bool = False
    pinned: bool = False
    tags: tuple[str, ...] = ()
    to: tuple[str, ...] = ()

    def run(self, draft: Draft) -> PageReport:
        page = Page(
            draft.next_id,
            name=_read_title(self.title),
            text_entry=draft.next_id,
            public=self.public,
            pinned=self.pinned,
            tags=read_tags(self.tags),
            to=read_players(draft.state, self.to),
        )
        return _save(draft, page, page_text(self.text))


class EditPage(DicelessOperation[PageReport], frozen=True, kw_only=True):
    """Change what is given."""

    page: str | Page
    title: str | None = None
    text: str | None = None
    public: bool | None = None
    pinned: bool | None = None
    tags: tuple[str, ...] | None = None
    to: tuple[str, ...] | None = None

    def _edited(self, draft: Draft, seen: Page) -> Page:
        fields = those_given(public=self.public, pinned=self.pinned)
        if self.title is not None:
            fields["name"] = _read_title(self.title)
        if self.tags is not None:
            fields["tags"] = read_tags(self.tags)
        if self.to is not None:
            fields["to"] = read_players(draft.state, self.to, also=seen.to)
        return draft.edited(seen, fields)

    def run(self, draft: Draft) -> PageReport:
        seen = named_page(draft, self.page)
        page = self._edited(draft, seen)
        text = None if self.text is None else page_text(self.text)
        if text == draft.entry(seen.text_entry).body:
            text = None
        if text is not None and page.text_entry != seen.text_entry:
            raise Refusal(
                "Another terminal has just changed the text. Copy yours, then open the page again."
            )
        return _save(draft, page, text)


class RemovePage(DicelessOperation[PageReport], frozen=True, kw_only=True):
    page: str | Page

    def run(self, draft: Draft) -> PageReport:
        page = named_page(draft, self.page)
        draft.remove(page)
        _take_back_messages(draft, page)
        draft.log("page", f"Page removed: {page.name}", secret=True, links=(link_to(page),))
        return _report(draft, page)
