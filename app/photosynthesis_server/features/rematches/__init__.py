"""Runs of games: offering the next one, and finding the last."""
