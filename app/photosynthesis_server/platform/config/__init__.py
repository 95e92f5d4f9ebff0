"""The operator's settings, and where this installation and machine are."""
