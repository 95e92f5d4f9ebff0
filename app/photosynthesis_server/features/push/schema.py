"""The browsers that are pushed to."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Table, Text

from ...platform.storage.schema import metadata, owner

push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("endpoint", Text, primary_key=True),
    owner("guest_id", "guests"),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # Null if it is from the first release, and its guest had several devices.
    Column("device_id", Text, ForeignKey("tokens.id", ondelete="CASCADE", name="push_device")),
    Index("push_subscriptions_by_guest", "guest_id"),
    Index("push_subscriptions_by_device", "device_id"),
)
