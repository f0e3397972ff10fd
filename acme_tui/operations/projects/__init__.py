"""Research projects: their terms, teams, stages, needs and rolls."""
