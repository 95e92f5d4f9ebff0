from sqlalchemy import Boolean, Column, Index, Integer, Table, Text

from ...platform.storage.schema import metadata, owner

plans = Table(
    "plans",
    metadata,
    owner("table_id", "tables", primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    # Whoever is given the seat is not given this.
    owner("guest_id", "guests"),
    Column("round", Integer, nullable=False),
    # Separated by commas, without the purchases that they need.
    Column("actions", Text, nullable=False),
    Column("on_timeout", Boolean, nullable=False),
    Index("plans_by_guest", "guest_id"),
)
