"""What each command does: gather input in a dialog, perform an operation, show the result."""
