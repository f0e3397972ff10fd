"""The few widgets every screen is made of. Each draws only the lines in view."""
