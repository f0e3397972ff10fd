"""Choices tried against the model: a team, one change, or a plan. Imported only when asked for."""
