"""Chat and pointing."""
