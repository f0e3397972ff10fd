"""Forecasts: when work is likely to end, and what would change that."""
