"""What happens at a table by itself: bots' turns, deadlines, and absent hosts."""
