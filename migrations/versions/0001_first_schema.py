"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def owner(name: str, parent: str, *, primary_key: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey(f"{parent}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Text, key, primary_key=primary_key, nullable=False)


def partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    condition = sa.text(where)
    op.create_index(name, table, columns, postgresql_where=condition, sqlite_where=condition)


def upgrade() -> None:
    create_guests()
    create_tables()
    create_extras()
    create_server_state()


def create_guests() -> None:
    op.create_table(
        "guests",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("passphrase_proof", sa.LargeBinary),
    )
    op.create_table(
        "tokens",
        sa.Column("digest", sa.LargeBinary, primary_key=True),
        owner("guest_id", "guests"),
    )
    op.create_index("tokens_by_guest", "tokens", ["guest_id"])
    op.create_table(
        "links",
        sa.Column("digest", sa.LargeBinary, primary_key=True),
        owner("guest_id", "guests"),
        sa.Column("table_id", sa.Text),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "push_subscriptions",
        sa.Column("endpoint", sa.Text, primary_key=True),
        owner("guest_id", "guests"),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_index("push_subscriptions_by_guest", "push_subscriptions", ["guest_id"])


def create_tables() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("invite", sa.Text, nullable=False, unique=True),
        sa.Column("invite_version", sa.Integer, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("claimed_until", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("turn_guest", sa.Text),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("live_clock", sa.Boolean, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
    )
    partial_index("tables_listed", "tables", ["created_at", "id"], "listed")
    partial_index("tables_due", "tables", ["due_at"], "due_at IS NOT NULL")
    partial_index("tables_in_lobby", "tables", ["created_at"], "status = 'lobby'")
    op.create_table(
        "events",
        owner("table_id", "tables", primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("guest_id", sa.Text),
        sa.Column("receipt", sa.LargeBinary),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "members",
        sa.Column("guest_id", sa.Text, primary_key=True),
        owner("table_id", "tables", primary_key=True),
    )
    op.create_index("members_by_table", "members", ["table_id"])


def create_extras() -> None:
    op.create_table(
        "chat",
        owner("table_id", "tables", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("guest_id", sa.Text, nullable=False),
        sa.Column("command_key", sa.LargeBinary, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.UniqueConstraint("table_id", "command_key", name="chat_once"),
    )
    op.create_index("chat_by_guest", "chat", ["guest_id"])
    op.create_table(
        "reviews",
        owner("table_id", "tables", primary_key=True),
        sa.Column("requested_at", sa.BigInteger, nullable=False),
        sa.Column("claimed_until", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("attempts", sa.Integer, nullable=False, server_default="0"),
        sa.Column("percent", sa.Integer, nullable=False, server_default="0"),
        sa.Column("review", sa.Text),
    )
    partial_index("reviews_waiting", "reviews", ["requested_at"], "review IS NULL")


def create_server_state() -> None:
    op.create_table(
        "site_values",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "processes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "presence",
        sa.Column("table_id", sa.Text, primary_key=True),
        owner("process_id", "processes", primary_key=True),
        sa.Column("people", sa.Text, nullable=False),
    )
