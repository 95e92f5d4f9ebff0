"""What a player has set for all their slow games: nights, days away, and news of the chat."""
