"""Groups, their members, and their standings so far."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
    true,
)

from ...platform.storage.schema import metadata, owner, partial_index, tables

groups = Table(
    "groups",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("invite", Text, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False),
    # These rise whenever its page, and its standings, would show something else.
    Column("version", BigInteger, nullable=False, server_default="0"),
    Column("standings_version", BigInteger, nullable=False, server_default="0"),
    # JSON: the options that it used last.
    Column("options", Text, nullable=False),
    Column("season_began", BigInteger),
    Column("hide_ratings", Boolean, nullable=False, server_default=false()),
    # Whether the players of the run that it was made from can join with no invite.
    Column("open_to_run", Boolean, nullable=False),
    # The tables of its latest split, with spaces between.
    Column("last_split", Text),
    # The request that made it, as in `idempotency_keys`.
    Column("key_digest", LargeBinary, unique=True),
    Column("key_request", LargeBinary),
)

group_members = Table(
    "group_members",
    metadata,
    owner("group_id", "groups", primary_key=True),
    owner("guest_id", "guests", primary_key=True),
    Column("admin", Boolean, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
    # Whether their browsers are told of its new tables.
    Column("notify", Boolean, nullable=False, default=True),
    # For a companion, who has no device: the member at whose screen they play.
    Column("keeper", Text),
    # The asker who, they agree, is the group's only admin.
    Column("vouches_for", Text),
    Index("group_members_by_guest", "guest_id"),
    partial_index("group_companions", "keeper", where="keeper IS NOT NULL"),
)

group_webhooks = Table(
    "group_webhooks",
    metadata,
    owner("group_id", "groups", primary_key=True),
    Column("url", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("language", Text, nullable=False),
    # The address that it was set up at, for the links in its posts.
    Column("site", Text, nullable=False),
    # Which kinds of post are wanted.
    Column("opened", Boolean, nullable=False, default=True),
    Column("waiting", Boolean, nullable=False, default=True),
    Column("ended", Boolean, nullable=False, default=True),
    Column("news", Boolean, nullable=False, server_default=true()),
    # The status of the last post, if that failed. 0 if no answer came.
    Column("failure", Integer),
)

# Guests who say that they are a member who has lost everything.
group_claims = Table(
    "group_claims",
    metadata,
    owner("group_id", "groups", primary_key=True),
    owner("guest_id", "guests", primary_key=True),
    Column("asked_at", BigInteger, nullable=False),
    # It is kept until its asker has seen that.
    Column("refused", Boolean, nullable=False, server_default=false()),
    Index("group_claims_by_guest", "guest_id"),
)

# A group's tables at which `giver`'s result counts there for the guest who was given their place.
credits = Table(
    "credits",
    metadata,
    owner("table_id", "tables", primary_key=True),
    Column("giver", Text, primary_key=True),
    owner("guest_id", "guests"),
    Index("credits_by_giver", "giver"),
    Index("credits_by_guest", "guest_id"),
)

# A group's games added up, from the time `since` to a last one. Any row can be counted again.
group_tallies = Table(
    "group_tallies",
    metadata,
    owner("group_id", "groups", primary_key=True),
    Column("since", BigInteger, primary_key=True, autoincrement=False),
    Column("last_finished_at", BigInteger, nullable=False),
    Column("last_table", Text, nullable=False),
    Column("tally", Text, nullable=False),
)

_table = tables.c
partial_index(
    "tables_by_group", _table.group_id, _table.finished_at, _table.id, where="group_id IS NOT NULL"
)
partial_index("tables_offered", _table.offered_group, where="offered_group IS NOT NULL")
