from sqlalchemy import Column, Table, Text

from ...platform.storage.schema import metadata, owner

# How well each guest has said that they know the game, so that they are asked once.
experience = Table(
    "experience",
    metadata,
    owner("guest_id", "guests", primary_key=True),
    Column("answer", Text, nullable=False),
)
