"""Sockets that follow one thing, such as a table, and who is present there."""
