"""Puzzles, games that were played in the browser alone, and costly turns that come back."""
