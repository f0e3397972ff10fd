"""A search's matches, kept so that the next letter typed only has to narrow them."""

from collections.abc import Sequence
from itertools import compress

from msgspec import Struct
from msgspec.structs import replace

from acme_tui.campaign.saved.entries import Row


class Found(Struct, frozen=True):
    words: tuple[str, ...]
    with_marks: bool
    rows: list[Row]
    texts: list[str]  # of those rows, folded

    def includes(self, words: list[str], with_marks: bool) -> bool:
        """Whether every match for those words is among these."""
        kept = all(any(old in new for new in words) for old in self.words)
        return kept and with_marks == self.with_marks

    def where(self, hits: Sequence[int]) -> "Found":
        if all(hits):
            return self
        rows, texts = list(compress(self.rows, hits)), list(compress(self.texts, hits))
        return replace(self, rows=rows, texts=texts)

    def with_words(self, words: list[str]) -> "Found":
        """The longest first, since it leaves the fewest to look through."""
        found = self
        for word in sorted(words, key=len, reverse=True):
            if not any(word in known for known in found.words):
                found = found.where([word in text for text in found.texts])
                found = replace(found, words=(*found.words, word))
        return found

    def take_newer(self, newer: "Found") -> None:
        """Add newer matches in place. Copying a long list would cost more than saving a roll."""
        newer = newer.with_words(list(self.words))
        self.rows[:0], self.texts[:0] = newer.rows, newer.texts
