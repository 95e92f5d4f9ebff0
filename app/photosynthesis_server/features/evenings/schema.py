"""The date of a group's next evening, who comes, and the evenings that have begun."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text

from ...platform.storage.schema import metadata, owner, partial_index

dates = Table(
    "dates",
    metadata,
    owner("group_id", "groups", primary_key=True),
    # What the clocks show in `zone`: 2027-03-26T19:30. A weekly evening keeps that time of day.
    Column("local", Text, nullable=False),
    Column("zone", Text, nullable=False),
    Column("weekly", Boolean, nullable=False),
    Column("note", Text, nullable=False),
    Column("set_at", BigInteger, nullable=False),
    # When to remind people, to begin, or to go on to next week.
    Column("due_at", BigInteger, nullable=False),
    Index("dates_due", "due_at"),
)

date_answers = Table(
    "date_answers",
    metadata,
    owner("group_id", "groups", primary_key=True),
    owner("guest_id", "guests", primary_key=True),
    Column("coming", Boolean, nullable=False),
    Index("date_answers_by_guest", "guest_id"),
)

# An evening's tables are those that the group has in that time, but for slow games.
evenings = Table(
    "evenings",
    metadata,
    # Like a table's, it lets anyone watch.
    Column("id", Text, primary_key=True),
    owner("group_id", "groups"),
    Column("began_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    # When to look whether it is over.
    Column("due_at", BigInteger),
    Index("evenings_by_group", "group_id", "began_at"),
    partial_index("evenings_due", "due_at", where="due_at IS NOT NULL"),
)
