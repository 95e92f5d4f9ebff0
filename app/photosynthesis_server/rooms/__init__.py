"""Tables in memory, and the sockets that follow them. The database stays the truth."""
