"""A group's evenings: the date, the seating, the tables side by side, and the recap."""
