"""One typed, named operation for each thing that someone does.

The names in `__all__` are public, and loaded on first use. The modules here are not public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from acme_tui.operations.journal.notes import MakeNote
    from acme_tui.operations.journal.undo import Redo, Undo
    from acme_tui.operations.projects.attempts import RollProject
    from acme_tui.operations.rolls.dice import RollDice
    from acme_tui.operations.rolls.tasks import RollTask
    from acme_tui.operations.roster.experience import AwardExps
    from acme_tui.operations.roster.personas import AddPersona, EditPersona
    from acme_tui.operations.time import PassTime
else:
    _MODULES = {
        "AddPersona": "roster.personas",
        "AwardExps": "roster.experience",
        "EditPersona": "roster.personas",
        "MakeNote": "journal.notes",
        "PassTime": "time",
        "Redo": "journal.undo",
        "RollDice": "rolls.dice",
        "RollProject": "projects.attempts",
        "RollTask": "rolls.tasks",
        "Undo": "journal.undo",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


__all__ = [
    "AddPersona",
    "AwardExps",
    "EditPersona",
    "MakeNote",
    "PassTime",
    "Redo",
    "RollDice",
    "RollProject",
    "RollTask",
    "Undo",
]
