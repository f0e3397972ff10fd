"""What a save holds: today's records, and the entries of history."""
