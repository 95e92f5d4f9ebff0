"""What an operator does to the stored games, from outside the running server."""
