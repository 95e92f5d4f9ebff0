"""Following a table and sending it commands, over a socket or HTTP."""
