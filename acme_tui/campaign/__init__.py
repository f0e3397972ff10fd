"""The records, the actions that change them, the history, and what players may see."""
