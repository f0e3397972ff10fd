"""The SSH door for players. It offers the player's app, and nothing else."""
