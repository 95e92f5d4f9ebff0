"""A table as a value: no I/O and no clock.

A command is judged into a change (`judging`), the change is logged as an event along with its
`consequences`, and the events fold into the table (`folding`), which `view` shows.
"""
