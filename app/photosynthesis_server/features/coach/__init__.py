"""A bot's help: hints, chances, reviews, and trying a turn again."""
