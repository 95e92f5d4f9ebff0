"""Reviews, and the requests for them."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from ...platform.storage.schema import metadata, owner, partial_index

reviews = Table(
    "reviews",
    metadata,
    owner("table_id", "tables", primary_key=True),
    Column("requested_at", BigInteger, nullable=False),
    Column("claimed_until", BigInteger, nullable=False, server_default="0"),
    Column("attempts", Integer, nullable=False, server_default="0"),
    Column("percent", Integer, nullable=False, server_default="0"),
    Column("review", Text),
    partial_index("reviews_waiting", "requested_at", where="review IS NULL"),
)
