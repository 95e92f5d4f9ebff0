"""What is stored of every table beside its log and its listing."""

from sqlalchemy import Boolean, Column, Float, Index, Integer, LargeBinary, Table, Text

from ..platform.storage.schema import metadata, owner, partial_index

# The requests that opened tables, so that one which is sent again opens no other.
idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    Column("request", LargeBinary, nullable=False),
    owner("table_id", "tables"),
    Index("idempotency_keys_by_table", "table_id"),
)

# Who has a seat where.
members = Table(
    "members",
    metadata,
    Column("guest_id", Text, primary_key=True),
    owner("table_id", "tables", primary_key=True),
    Index("members_by_table", "table_id"),
)

# Whom each log names: who sits there or once did, has asked for something, or was muted or removed.
mentions = Table(
    "mentions",
    metadata,
    Column("guest_id", Text, primary_key=True),
    owner("table_id", "tables", primary_key=True),
    Index("mentions_by_table", "table_id"),
)

# How each finished game ended. `tables/results.py` says what the columns mean.
results = Table(
    "results",
    metadata,
    owner("table_id", "tables", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("seat", Integer, nullable=False),
    # No foreign key: when someone is deleted, the others' ratings stay as they were.
    Column("guest", Text),
    Column("place", Integer),
    Column("won", Boolean, nullable=False),
    Column("score", Integer),
    Column("own_score", Boolean, nullable=False),
    Column("forfeit", Text),
    Column("counts", Boolean, nullable=False),
    Column("why_not", Text),
    Column("took_over", Boolean, nullable=False),
    Column("against", Text),
    Column("handicap", Integer, nullable=False),
    Column("revolutions", Integer, nullable=False),
    Column("telling", Boolean, nullable=False),
    Column("need", Float(53)),
    Column("friendly", Boolean, nullable=False),
    partial_index("results_by_guest", "guest", where="guest IS NOT NULL"),
)
