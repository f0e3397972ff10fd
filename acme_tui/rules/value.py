"""The base of every immutable value."""

from msgspec import Struct


class Value(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Values are saved inside records and entries, so their field names and defaults are part of
    the save format.
    """
