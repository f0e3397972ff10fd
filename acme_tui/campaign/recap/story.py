"""Choosing what a session's recap tells, and putting it in order."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile

from msgspec import Struct

from acme_tui.campaign.past.history import Filter, History
from acme_tui.campaign.past.secrets import is_wholly_secret
from acme_tui.campaign.past.telling import NOTHING, telling_of
from acme_tui.campaign.recap import by_topic, phrases, rolls, wounds
from acme_tui.campaign.recap.standing import standing, standing_then
from acme_tui.campaign.recap.threads import Thread, threads, told, told_anyway
from acme_tui.campaign.saved.entries import Entry, Telling
from acme_tui.campaign.saved.records import Ledger
from acme_tui.campaign.saved.state import State
from acme_tui.rules.refusal import Refusal

LATER = "later"  # the label of a line about an entry from before the session
STANDING = "Where things stand"
_HIGHLIGHTS, _HAPPENED, _CAME_TO_LIGHT = "Highlights", "What happened", "What came to light"
_ROLLS = ("task", "contest")


class Line(Struct, frozen=True):
    """It is dropped by its `entry`, or if it says where things stand, by its `topic`."""

    text: str
    entry: int | None = None
    topic: str = ""
    dropped: bool = False
    secret: bool = False

    def __str__(self) -> str:
        return f"(Secret) {self.text}" if self.secret else self.text


class Recap(Struct, frozen=True):
    session: int
    dates: str
    opening: str
    parts: dict[str, list[Line]]  # by heading, with the dropped lines
    summary: str
    sections: dict[str, list[str]]

    @property
    def title(self) -> str:
        return f"Session {self.session}"

    @property
    def story(self) -> dict[str, list[str]]:
        """What is to be sent."""
        kept = {
            heading: [str(line) for line in lines if not line.dropped]
            for heading, lines in self.parts.items()
        }
        return {heading: lines for heading, lines in kept.items() if lines}


def session_to_tell(state: State, history: History) -> int:
    """The latest, or 0 if there is none. As a session opens, the table wants last time's story."""
    number = state.clock.session
    return number - 1 if number > 1 and _nothing_happened(history, number) else number


def _nothing_happened(history: History, session: int) -> bool:
    """Reads back no further than that session, since keys wait for it."""
    since = takewhile(lambda row: (row.session or session) >= session, history.newest_first())
    wanted = Filter(session=session, hide_undone=True, hide_marks=True)
    return {row.kind for row in history.find(wanted, stop=len(list(since)))} == {"session"}


def recap(state: State, history: History, session: int | None = None) -> Recap:
    number = state.session_named(session)
    entries = history.standing(Filter(session=number))
    if not entries:
        raise Refusal(f"Nothing of session {number} is left to tell.")
    moved: Counter[Ledger] = Counter()
    for move in filter(None, (row.moved for row in history.standing_since(entries[-1].id + 1))):
        moved[move.key] += move.amount
    return _Teller(state, history, number, entries, history.retold_in(number), moved).recap()


def every_recap(state: State, history: History) -> dict[int, Recap]:
    """Each session's recap by its number, from one reading of history."""
    entries: defaultdict[int, list[Entry]] = defaultdict(list)  # newest first
    moved_since: dict[int, Counter[Ledger]] = {}
    moved: Counter[Ledger] = Counter()
    for entry in reversed(history.standing(Filter())):
        if entry.session:
            if entry.session not in entries:
                moved_since[entry.session] = moved.copy()
            entries[entry.session].append(entry)
        if entry.moved:
            moved[entry.moved.key] += entry.moved.amount
    retold = history.retold_by_session()
    tellers = (
        _Teller(state, history, number, own[::-1], retold[number], moved_since[number])
        for number, own in entries.items()
    )
    return {teller.session: teller.recap() for teller in tellers}


class _Teller(Struct, frozen=True):
    state: State
    history: History
    session: int
    entries: list[Entry]
    retold: list[Entry]
    moved_since: Counter[Ledger]  # how each stock has changed since its last entry

    def recap(self) -> Recap:
        state, entries, start = self.state, self.entries, self.entries[0]
        revealed = [entry for entry in self.retold if entry.revealed_in == self.session]
        untold = [entry for entry in entries if not self._is_told_as_clue(entry)]
        telling = telling_of(start, self.history) if start.kind == "session" else NOTHING
        parts = self._story(revealed)
        parts["Corrections"] = self._corrections()
        parts[STANDING] = self._standing(telling.dropped)
        days = dict.fromkeys(map(state.day, (start.at, max(entry.at for entry in entries))))
        dates = " to ".join(days)
        return Recap(
            self.session,
            dates,
            telling.opening,
            {heading: lines for heading, lines in parts.items() if lines},
            by_topic.summary(entries, dates),
            by_topic.sections(state, entries, untold, revealed),
        )

    def _story(self, revealed: list[Entry]) -> dict[str, list[Line]]:
        """The session's own lines and its clues, by heading."""
        own = list(filter(self._keeps_its_place, self.entries))
        parts: dict[str, list[Line]] = {_HIGHLIGHTS: [], _HAPPENED: [], _CAME_TO_LIGHT: []}
        for thread in self._chosen(list(filter(_may_be_told, own))):
            parts[_HIGHLIGHTS if _is_starred(thread) else _HAPPENED].append(self._line(thread))
        in_place = {entry.id for entry in own}
        for clue in revealed:
            if not (clue.id in in_place or clue.kind_row.bookkeeping):
                is_highlight = clue.starred and clue.session == self.session
                parts[_HIGHLIGHTS if is_highlight else _CAME_TO_LIGHT].append(self._line([clue]))
        return parts

    def _keeps_its_place(self, entry: Entry) -> bool:
        """A roll keeps its place even when it is revealed, or its group's line would lack it."""
        return entry.kind in _ROLLS or not self._is_told_as_clue(entry)

    def _is_told_as_clue(self, entry: Entry) -> bool:
        """Whether it is told under the session in which players learnt it."""
        return entry.revealed_in == self.session or (bool(entry.revealed_in) and not entry.secret)

    def _is_asked_for(self, thread: Thread) -> bool:
        return any(
            entry.starred or entry.revealed or telling_of(entry, self.history).notes
            for entry in thread
        )

    def _chosen(self, entries: list[Entry]) -> list[Thread]:
        every = threads(entries)
        left_out = self._rolls_left_out(every, _hurtful_rolls(entries))
        kept = [thread for thread in every if thread[0].id not in left_out]
        # Whether a passage is worth telling is known only once it is joined up.
        timed = [thread for thread in kept if _is_time(thread) or self._is_worth_telling(thread)]
        joined = _with_passages_joined(timed)
        return [
            thread for thread in joined if not _is_time(thread) or self._is_worth_telling(thread)
        ]

    def _rolls_left_out(self, every: list[Thread], hurtful: set[int]) -> set[int]:
        """The first entry of each roll that was not asked for, and is not among the heaviest."""
        weights = {
            thread[0].id: self._weight(thread, hurtful)
            for thread in every
            if thread[0].kind in _ROLLS and not self._is_asked_for(thread)
        }
        heaviest = sorted(filter(weights.get, weights), key=weights.__getitem__, reverse=True)
        return weights.keys() - set(heaviest[: rolls.MOST_ROLLS])

    def _weight(self, thread: Thread, hurtful: set[int]) -> int:
        if thread[0].subkind == "activity_roll":  # the activity's end is what matters
            return 0
        is_corrected = any(telling_of(entry, self.history).corrected_in for entry in thread)
        led_to_a_wound = any(entry.id in hurtful for entry in thread)
        return max(rolls.weight(thread), 3 if led_to_a_wound else 0, int(is_corrected))

    def _is_worth_telling(self, thread: Thread) -> bool:
        return bool(told(self.state, thread)) or self._is_asked_for(thread)

    def _text(self, thread: Thread, tellings: list[Telling]) -> str:
        texts = [told_anyway(self.state, thread), *self._notes(thread, tellings)]
        text, session = " ".join(map(phrases.sentence, texts)), thread[0].session
        if session == self.session:
            return text
        return f"In session {session}: {text}" if session else f"Earlier: {text}"

    def _notes(self, thread: Thread, tellings: list[Telling]) -> Iterator[str]:
        """The annotations. Where several rolled, each says whose roll it is on."""
        is_shared = thread[0].kind == "task" and len({entry.personas for entry in thread}) > 1
        for entry, telling in zip(thread, tellings, strict=True):
            whose = is_shared and entry.personas and phrases.name(self.state, entry.personas[0])
            for note in telling.notes:
                yield f"{whose}: {note}" if whose else note

    def _line(self, thread: Thread) -> Line:
        first, last = thread[0], thread[-1]
        tellings = [telling_of(entry, self.history) for entry in thread]
        label = "" if first.session == self.session else LATER
        dropped = [
            entry for entry, each in zip(thread, tellings, strict=True) if label in each.dropped
        ]
        # A secret stop may have split a passage, but the players' copy ends where it does.
        named_by = last if _is_time(thread) else first
        return Line(
            self._text(thread, tellings),
            entry=dropped[0].id if dropped else named_by.id,
            dropped=bool(dropped),
            secret=any(map(self._tells_a_secret, thread)),
        )

    def _tells_a_secret(self, entry: Entry) -> bool:
        has_referees_die = any(roll.result.told for roll in entry.rolls)
        is_secret = has_referees_die or is_wholly_secret(entry, self.state.hidden_ids)
        return is_secret and not entry.revealed

    def _corrections(self) -> list[Line]:
        """What was put right of earlier sessions. Its own entries are told as they now are."""
        return [
            self._line([entry])
            for entry in self.retold
            if self.session not in (entry.session, entry.revealed_in)
            and self.session in telling_of(entry, self.history).corrected_in
            and not entry.kind_row.bookkeeping
        ]

    def _has_play_gone_on(self) -> bool:
        """Starting the next session is not yet play."""
        rows = filter(self.history.counts, self.history.newest_first())
        sessions = (
            row.session
            for row in rows
            if row.session and not row.kind_row.bookkeeping
            if row.kind != "session" or row.session <= self.session
        )
        return next(sessions, 0) > self.session

    def _standing(self, dropped: tuple[str, ...]) -> list[Line]:
        if self._has_play_gone_on():
            topics = standing_then(self.state, self.entries, self.moved_since)
        else:
            topics = standing(self.state, self.entries)
        return [
            Line(phrases.sentence(text), topic=topic, dropped=topic in dropped)
            for topic, text in topics.items()
        ]


def _may_be_told(entry: Entry) -> bool:
    return entry.starred or not entry.kind_row.bookkeeping


def _hurtful_rolls(entries: list[Entry]) -> set[int]:
    """The entries straight after which one of their personas was wounded."""
    return {
        roll.id
        for roll, then in pairwise(entries)
        if wounds.is_hurt(then) and then.personas[0] in roll.personas
    }


def _is_time(thread: Thread) -> bool:
    return thread[0].kind == "time"


def _is_starred(thread: Thread) -> bool:
    return any(entry.starred for entry in thread)


def _came_with_time(entry: Entry) -> bool:
    return bool(entry.caused_by) or entry.subkind in (
        "attempt",
        "activity_roll",
        "activity_end",
        "gift",
    )


def _with_passages_joined(chosen: list[Thread]) -> list[Thread]:
    """A passage is told as one, unless something was played in the middle of it."""
    joined: list[Thread] = []
    passage: Thread = []
    for thread in chosen:
        first = thread[0]
        if first.kind != "time":
            if not _came_with_time(first):
                passage = []
            joined.append(thread)
        elif passage and (passage[0].label, passage[0].secret) == (first.label, first.secret):
            passage += thread
        else:
            joined.append(passage := list(thread))
    return joined
