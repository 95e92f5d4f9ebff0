"""The operator's tools: backups, checks, repairs and searches."""
