"""Turns that players have planned ahead. They are secret, and so stand outside the log."""
