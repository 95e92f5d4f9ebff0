"""What the engine says of a position, for programs that hold no rules."""
