"""Seasons, their tables, and who takes part. Points are not stored: they follow from results."""

from sqlalchemy import BigInteger, Column, Index, Integer, LargeBinary, Table, Text

from ...platform.storage.schema import metadata, owner, partial_index

seasons = Table(
    "seasons",
    metadata,
    owner("group_id", "groups", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("name", Text),
    Column("began_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    # Without rounds, every game of the group counts.
    Column("rounds", Integer),
    Column("best", Integer),
    Column("final", Integer),
    # If its rounds open by themselves: their options as JSON, and the most days between two.
    Column("slow_options", Text),
    Column("days", Integer),
    # When to look whether a round opens or the season ends.
    Column("due_at", BigInteger),
    # The request that started it, if that had an `Idempotency-Key`.
    Column("started_by", LargeBinary),
    partial_index("seasons_due", "due_at", where="due_at IS NOT NULL"),
)

# The tables of rounds and finals, as their logs say.
fixtures = Table(
    "fixtures",
    metadata,
    owner("table_id", "tables", primary_key=True),
    Column("group_id", Text, nullable=False),
    Column("season", Integer, nullable=False),
    Column("round", Integer),
    Index("fixtures_by_season", "group_id", "season"),
)

# Who plays the next slow round of a group's season.
signups = Table(
    "signups",
    metadata,
    owner("group_id", "groups", primary_key=True),
    owner("guest_id", "guests", primary_key=True),
    Index("signups_by_guest", "guest_id"),
)

# The members and finalists when a season ended, so that its table stays whole.
entrants = Table(
    "entrants",
    metadata,
    owner("group_id", "groups", primary_key=True),
    Column("season", Integer, primary_key=True, autoincrement=False),
    # No foreign key: when a champion is deleted, the runner-up does not become one.
    Column("guest_id", Text, primary_key=True),
    Index("entrants_by_guest", "guest_id"),
)
