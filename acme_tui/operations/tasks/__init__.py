"""A task as typed, thrown and kept in the library. Whatever rolls one builds on this."""
