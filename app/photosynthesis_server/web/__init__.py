"""What all routes share: the gate in front of them, their callers, and their answers."""
