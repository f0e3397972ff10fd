"""The log itself: sessions, notes, pages, marks on entries, and undo."""
