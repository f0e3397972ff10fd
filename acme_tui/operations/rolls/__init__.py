"""Rolls at the table: tasks, contests, free dice, and calls on players."""
