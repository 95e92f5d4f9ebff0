"""Messages that are stored with what caused them, and delivered at least once."""
