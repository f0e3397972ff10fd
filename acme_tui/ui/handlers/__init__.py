"""What each command does: open a dialog, commit an action, say what happened.

Imported on first use.
"""
