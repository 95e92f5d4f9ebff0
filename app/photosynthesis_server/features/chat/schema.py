"""Chat stands beside the log."""

import sqlalchemy as sa
from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text

from ...platform.storage.schema import metadata, owner

chat = Table(
    "chat",
    metadata,
    owner("table_id", "tables", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("guest_id", Text, nullable=False),
    Column("command_key", sa.LargeBinary, nullable=False),
    Column("name", Text, nullable=False),
    # Empty for a phrase.
    Column("text", Text, nullable=False),
    # The seat that it was said from. Null for a spectator, and in the first release's lines.
    Column("seat_id", Integer),
    Column("phrase", Text),
    # The table's version when it was said. Null if it was said at an earlier table, or is erased.
    Column("version", Integer),
    sa.UniqueConstraint("table_id", "command_key", name="chat_once"),
    Index("chat_by_guest", "guest_id"),
)
