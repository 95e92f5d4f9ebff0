"""Devices, and ways to get back in. Every secret is stored hashed."""

from sqlalchemy import BigInteger, Column, Index, LargeBinary, Table, Text, UniqueConstraint

from ...platform.storage.schema import metadata, owner

# One for each of a guest's devices.
tokens = Table(
    "tokens",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    owner("guest_id", "guests"),
    Column("id", Text, nullable=False),
    # These three are null for a token of the first release; the last two until it is next used.
    Column("created_at", BigInteger),
    Column("seen_at", BigInteger),
    Column("agent", Text),
    # The host name that it was last used at. Null until it is used after an upgrade.
    Column("site", Text),
    UniqueConstraint("id", name="tokens_by_id"),
    Index("tokens_by_guest", "guest_id"),
)

# Single-use secrets that bring a guest to another device.
links = Table(
    "links",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    owner("guest_id", "guests"),
    Column("table_id", Text),
    Column("expires_at", BigInteger, nullable=False),
    Column("kind", Text, nullable=False, server_default="device"),
    Index("links_by_guest", "guest_id"),
)

# A guest has one, but a merge leaves both guests' keys working.
recovery_keys = Table(
    "recovery_keys",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    owner("guest_id", "guests"),
    Column("created_at", BigInteger, nullable=False),
    Index("recovery_keys_by_guest", "guest_id"),
)

passkeys = Table(
    "passkeys",
    metadata,
    Column("id", Text, primary_key=True),
    owner("guest_id", "guests"),
    Column("credential_id", Text, nullable=False, unique=True),
    Column("public_key", Text, nullable=False),
    Column("sign_count", BigInteger, nullable=False),
    # The host name that it works at, and the user agent that saved it.
    Column("site", Text, nullable=False),
    Column("agent", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("used_at", BigInteger),
    Index("passkeys_by_guest", "guest_id"),
)

passkey_challenges = Table(
    "passkey_challenges",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
)

# Guests who are being deleted, or have just been merged into `heir_id`, until that is finished.
departures = Table(
    "departures",
    metadata,
    Column("guest_id", Text, primary_key=True),
    Column("heir_id", Text),
    Column("left_at", BigInteger, nullable=False),
    Column("due_at", BigInteger, nullable=False),
)
