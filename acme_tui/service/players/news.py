"""What has happened since a player last looked, and what was put right of their persona's past."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.past import wording
from acme_tui.campaign.past.history import Archive, History
from acme_tui.campaign.saved.entries import Entry, Row
from acme_tui.campaign.today.players import is_player
from acme_tui.service.players.entries import is_shown, joined_newest_first, shown_of
from acme_tui.service.players.knowledge import Knowledge
from acme_tui.service.view import News

MOST_TOLD = 200


class _UpTo(Struct, frozen=True):
    """A history as it once was."""

    whole: Archive
    last_id: int

    def entry(self, entry_id: int) -> Entry:
        return self.whole.entry(entry_id)

    def rows_up_to(self, entry_id: int) -> Sequence[Row]:
        return self.whole.rows_up_to(entry_id)


def news_since(look: int, history: History, outline: History, knowledge: Knowledge) -> News:
    """The `outline` holds every remark, however long ago the look was."""
    rows = takewhile(lambda row: row.id > look, history.newest_first())
    shown = (shown_of(row, history, knowledge) for row in rows)
    others = (each for each in joined_newest_first(shown) if _is_news(each, knowledge.player))
    happened = [(each.at, wording.byline(each) + each.text) for each in islice(others, MOST_TOLD)]
    return News(happened[::-1], list(_changes_to_the_past(look, outline, knowledge)))


def _is_news(entry: Entry, player: str | None) -> bool:
    """The inbox tells of what was sent. What else is in their name may be an accepted proposal."""
    is_sent = entry.to or entry.subkind in ("proposal", "page_sent")
    is_their_own = entry.kind in ("note", "dice", "task") and is_player(entry.by, player)
    return not (is_sent or is_their_own)


def _remarked_on(look: int, outline: History) -> list[int]:
    """The entries from before the look that a later one may have changed."""
    touched: set[int] = set()
    for row in takewhile(lambda row: row.id > look, outline.rows):
        if row.covers:
            covered = range(row.covers[0], min(row.covers[1], look) + 1)
            touched.update(outline.archive.entry(each).target or each for each in covered)
        elif row.target and row.target <= look:
            touched.add(row.target)
    return sorted(touched)


def _changes_to_the_past(
    look: int, outline: History, knowledge: Knowledge
) -> Iterator[tuple[int, str]]:
    """Found by comparing what the player saw with what they see, so a hidden one never shows."""
    touched = _remarked_on(look, outline)
    if not touched:
        return
    then = History(_UpTo(outline.archive, look), keep=lambda rows: []).load_back_to(touched[0])
    for entry_id in touched:
        entry = outline.entry_numbered(entry_id)
        was = shown_of(then.entry_numbered(entry_id), then, knowledge)
        now = shown_of(entry, outline, knowledge)
        if now:
            if told := _what_changed(was, now, knowledge):
                yield now.at, told
        elif was and _is_about_own(was, knowledge) and _may_be_repeated(entry, knowledge):
            yield was.at, f"Taken back: {was.text}"


def _what_changed(was: Entry | None, now: Entry, knowledge: Knowledge) -> str:
    """Tell of any reveal, but of a correction only to a player whose persona it is about."""
    if now.revealed and not (was and was.revealed):
        return f"Revealed: {now.text}"
    if was is None:
        return f"Corrected: {now.text}" if _is_about_own(now, knowledge) else ""
    is_own = _is_about_own(was, knowledge) or _is_about_own(now, knowledge)
    if not is_own or (was.text, was.shares) == (now.text, now.shares):
        return ""
    before = "" if now.kind == "note" else f" (was: {was.text})"
    return f"Corrected: {now.text}{before}"


def _is_about_own(entry: Entry, knowledge: Knowledge) -> bool:
    return any(map(knowledge.is_own, entry.personas))


def _may_be_repeated(gone: Entry, knowledge: Knowledge) -> bool:
    """A note that is taken back, or anything that is hidden, may have told a secret."""
    return gone.kind != "note" and is_shown(replace(gone, void=False), knowledge)
