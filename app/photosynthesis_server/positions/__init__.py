"""What the engine says of a position, so that the pages need no rules."""
