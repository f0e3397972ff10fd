"""A session told as a story, from whichever view is asked."""
