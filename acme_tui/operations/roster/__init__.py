"""Personas: their sheets, imports, EXPS and Levels."""
