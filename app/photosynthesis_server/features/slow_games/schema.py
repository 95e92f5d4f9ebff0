from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text

from ...platform.storage.schema import metadata, owner

slow_settings = Table(
    "slow_settings",
    metadata,
    owner("guest_id", "guests", primary_key=True),
    Column("zone", Text),
    # Whether they are told of chat lines.
    Column("chat", Boolean, nullable=False),
)

# Days away. Those that have passed count against the allowance for a year.
absences = Table(
    "absences",
    metadata,
    Column("id", Text, primary_key=True),
    owner("guest_id", "guests"),
    Column("begins_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger, nullable=False),
    Index("absences_by_guest", "guest_id"),
)
