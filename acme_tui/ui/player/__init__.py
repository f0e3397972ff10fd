"""The player's app: the referee's screens over that player's view, with a few commands."""
