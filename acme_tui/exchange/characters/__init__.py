"""Characters in and out of the files referees keep them in."""
