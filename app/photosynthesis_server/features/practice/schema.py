from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text

from ...platform.storage.schema import metadata, owner

puzzle_solves = Table(
    "puzzle_solves",
    metadata,
    owner("guest_id", "guests", primary_key=True),
    Column("puzzle", Text, primary_key=True),
    Column("solved_at", BigInteger, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("hints", Integer, nullable=False),
)

# The costly turns for which their player has since found a good one.
found_turns = Table(
    "found_turns",
    metadata,
    owner("guest_id", "guests", primary_key=True),
    owner("table_id", "tables", primary_key=True),
    Column("ply", Integer, primary_key=True, autoincrement=False),
    Index("found_turns_by_table", "table_id"),
)
