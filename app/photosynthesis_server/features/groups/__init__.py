"""The people who play together: their members, their tables and their standings."""
