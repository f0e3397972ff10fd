"""What the front ends need of the store before any campaign is open: paths, preferences, damage."""

from acme_tui.store.damage import Damaged
from acme_tui.store.paths import (
    RULES,
    STYLES,
    campaigns,
    find,
    find_named,
    folder_for,
    note_opened,
    output_path,
    saves_folder,
    scratch_demo,
    typed_path,
)
from acme_tui.store.preferences import Preferences

__all__ = [
    "RULES",
    "STYLES",
    "Damaged",
    "Preferences",
    "campaigns",
    "find",
    "find_named",
    "folder_for",
    "note_opened",
    "output_path",
    "saves_folder",
    "scratch_demo",
    "typed_path",
]
