"""The two games as pure functions. Dice are passed in, and nothing here knows of a campaign."""
