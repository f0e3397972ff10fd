"""The one table of the kinds of entry. A kind with no row cannot be logged."""

from typing import Literal

from msgspec import Struct

Kind = Literal[
    "task",
    "activity_roll",
    "contest",
    "dice",
    "attempt",
    "project",
    "new_project",
    "project_start",
    "need",
    "need_met",
    "persona",
    "wound",
    "award",
    "level",
    "time",
    "reminder",
    "ring",
    "note",
    "annotation",
    "reveal",
    "session",
    "setting",
    "library",
    "campaign",
    "undo",
    "redo",
    "lost",
    "void",
    "correction",
    "recount",
    "hide",
    "star",
    "unstar",
    "opening",
    "drop",
    "undrop",
    "page",
    "page_sent",
    "read",
    "stock",
    "stock_for_need",
    "stock_secrecy",
    "stock_name",
    "stock_removed",
    "giving",
    "receiving",
    "lab",
    "gift",
    "activity",
    "activity_end",
    "call",
    "proposal",
]


class KindRow(Struct, frozen=True, kw_only=True):
    """By default players see nothing of an entry, and it cannot be voided or corrected."""

    # The `kind` that it is saved and listed under, if not its own. Only that is on a `Row`, so
    # `bookkeeping`, `mark` and `sets_sheets` must be the same as that kind's.
    under: Kind | None = None
    # Of an entry that holds no secret. "details" adds its `lines`.
    players: Literal["nothing", "summary", "details", "on its target"] = "nothing"
    # It is secret once any, or all, of its personas are the referee's.
    hidden_by: Literal["nobody", "any", "all"] = "nobody"
    bookkeeping: bool = False  # it is no part of the story, and a corrected clock leaves it alone
    mark: bool = False  # it tells nothing by itself, so lists can leave it out
    sets_sheets: bool = False  # or house rules: it is taken back to see how an old roll stood
    faint: bool = False  # in the app's log
    void: Literal["alone", "with its cause", "never"] = "never"
    correct: tuple[str, ...] = ()  # the fields of an `Amendment`, in the order of its form


_TASK = ("who", "task", "dice", "check")
_THEIRS = ("against", "their_task", "their_dice", "their_check")

KINDS: dict[Kind, KindRow] = {
    "task": KindRow(players="summary", void="alone", correct=_TASK),
    "activity_roll": KindRow(
        under="task", players="summary", void="alone", correct=("dice", "check")
    ),
    "contest": KindRow(players="summary", void="alone", correct=(*_TASK, *_THEIRS)),
    "dice": KindRow(players="summary", void="alone", correct=("task", "dice")),
    "attempt": KindRow(
        players="summary",
        void="alone",
        correct=("dice", "reduction", "reason", "members", "override"),
    ),
    "project": KindRow(players="summary"),
    "new_project": KindRow(under="project", players="summary", correct=("dd",)),
    "project_start": KindRow(under="project", players="summary", void="with its cause"),
    "need": KindRow(
        under="project", players="summary", void="alone", correct=("text", "amount", "on")
    ),
    "need_met": KindRow(under="project", players="summary", void="with its cause"),
    "persona": KindRow(players="details", hidden_by="all", sets_sheets=True),
    "wound": KindRow(
        under="persona",
        players="details",
        hidden_by="all",
        sets_sheets=True,
        void="alone",
        correct=("amount", "heal"),
    ),
    "award": KindRow(players="summary", hidden_by="all", void="alone", correct=("amount", "text")),
    "level": KindRow(players="summary", hidden_by="all", sets_sheets=True),
    "time": KindRow(players="summary", void="alone", correct=("duration", "text")),
    "reminder": KindRow(players="summary"),
    "ring": KindRow(under="reminder", players="summary", void="with its cause"),
    "note": KindRow(players="details", void="alone", correct=("text",)),
    "annotation": KindRow(
        players="on its target", bookkeeping=True, void="alone", correct=("text",)
    ),
    "reveal": KindRow(bookkeeping=True, faint=True),
    "session": KindRow(players="summary", faint=True),
    "setting": KindRow(bookkeeping=True, sets_sheets=True, faint=True),
    "library": KindRow(bookkeeping=True, faint=True),
    "campaign": KindRow(players="summary"),
    "undo": KindRow(bookkeeping=True, faint=True),
    "redo": KindRow(bookkeeping=True, faint=True),
    "lost": KindRow(bookkeeping=True, faint=True),
    "void": KindRow(bookkeeping=True, mark=True, sets_sheets=True),
    "correction": KindRow(bookkeeping=True, mark=True, sets_sheets=True),
    "recount": KindRow(under="correction", bookkeeping=True, mark=True, sets_sheets=True),
    "hide": KindRow(bookkeeping=True, mark=True),
    "star": KindRow(bookkeeping=True, mark=True),
    "unstar": KindRow(bookkeeping=True, mark=True),
    "opening": KindRow(bookkeeping=True, mark=True),
    "drop": KindRow(bookkeeping=True, mark=True),
    "undrop": KindRow(bookkeeping=True, mark=True),
    "page": KindRow(players="summary", faint=True),
    "page_sent": KindRow(under="page", players="summary", faint=True),
    "read": KindRow(bookkeeping=True, mark=True, faint=True),
    "stock": KindRow(players="summary", void="alone", correct=("amount", "text")),
    "stock_for_need": KindRow(under="stock", players="summary", void="with its cause"),
    "stock_secrecy": KindRow(under="stock", players="summary"),
    "stock_name": KindRow(under="stock", players="summary"),
    "stock_removed": KindRow(under="stock", players="summary"),
    "giving": KindRow(under="stock", players="summary", void="alone", correct=("amount", "text")),
    "receiving": KindRow(under="stock", players="summary", void="with its cause"),
    "lab": KindRow(players="summary"),
    "gift": KindRow(players="summary", hidden_by="all", sets_sheets=True, void="alone"),
    "activity": KindRow(players="summary", hidden_by="any", void="with its cause"),
    "activity_end": KindRow(
        under="activity", players="summary", hidden_by="any", void="with its cause"
    ),
    "call": KindRow(bookkeeping=True, faint=True),
    "proposal": KindRow(players="details", bookkeeping=True, faint=True),
}

LISTED_KINDS = tuple(kind for kind, row in KINDS.items() if not row.under)
BOOKKEEPING = frozenset(kind for kind, row in KINDS.items() if row.bookkeeping)
MARKS = frozenset(kind for kind, row in KINDS.items() if row.mark)
