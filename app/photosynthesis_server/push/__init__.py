"""Web Push, for "your turn" in slow games."""
