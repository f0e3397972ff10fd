"""One typed, named operation for each thing that someone does.

The names in `__all__` are public, and loaded on first use. The modules here are not public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from acme_tui.operations.attempts import RollProject
    from acme_tui.operations.dice import RollDice
    from acme_tui.operations.experience import AwardExps
    from acme_tui.operations.journal import MakeNote
    from acme_tui.operations.personas import AddPersona, EditPersona
    from acme_tui.operations.tasks import RollTask
    from acme_tui.operations.time import PassTime
    from acme_tui.operations.undo import Redo, Undo
else:
    _MODULES = {
        "AddPersona": "personas",
        "AwardExps": "experience",
        "EditPersona": "personas",
        "MakeNote": "journal",
        "PassTime": "time",
        "Redo": "undo",
        "RollDice": "dice",
        "RollProject": "attempts",
        "RollTask": "tasks",
        "Undo": "undo",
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
