"""Results as rows, credits by guest, a device's address, and what fair tables need."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("site", sa.Text))
    create_results()
    credit_by_giver()
    op.drop_column("tables", "outcome")
    op.create_table(
        "experience",
        owner("guest_id", "guests", primary_key=True),
        sa.Column("answer", sa.Text, nullable=False),
    )
    op.add_column("guests", sa.Column("species", sa.Text))
    op.add_column(
        "groups", sa.Column("hide_ratings", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("group_members", sa.Column("keeper", sa.Text))
    where = sa.text("keeper IS NOT NULL")
    op.create_index(
        "group_companions", "group_members", ["keeper"], postgresql_where=where, sqlite_where=where
    )


def owner(name: str, parent: str, *, primary_key: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey(f"{parent}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Text, key, primary_key=primary_key, nullable=False)


def create_results() -> None:
    """The first start fills it from the logs."""
    op.create_table(
        "results",
        owner("table_id", "tables", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("guest", sa.Text),
        sa.Column("place", sa.Integer),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("score", sa.Integer),
        sa.Column("own_score", sa.Boolean, nullable=False),
        sa.Column("forfeit", sa.Text),
        sa.Column("counts", sa.Boolean, nullable=False),
        sa.Column("why_not", sa.Text),
        sa.Column("took_over", sa.Boolean, nullable=False),
        sa.Column("against", sa.Text),
        sa.Column("handicap", sa.Integer, nullable=False),
        sa.Column("revolutions", sa.Integer, nullable=False),
        sa.Column("telling", sa.Boolean, nullable=False),
        sa.Column("need", sa.Float(53)),
    )
    where = sa.text("guest IS NOT NULL")
    op.create_index(
        "results_by_guest", "results", ["guest"], postgresql_where=where, sqlite_where=where
    )


def credit_by_giver() -> None:
    """A credit named a seat. The game's outcome says whose that was."""
    credits = op.create_table(
        "credits",
        owner("table_id", "tables", primary_key=True),
        sa.Column("giver", sa.Text, primary_key=True),
        owner("guest_id", "guests"),
    )
    op.create_index("credits_by_giver", "credits", ["giver"])
    op.create_index("credits_by_guest", "credits", ["guest_id"])
    seats = op.get_bind().execute(
        sa.text(
            "SELECT table_id, seat, guest_id, outcome FROM group_credits"
            " JOIN tables ON tables.id = table_id WHERE outcome IS NOT NULL"
        )
    )
    rows = [
        {"table_id": table, "giver": person["guest"], "guest_id": heir}
        for table, seat, heir, outcome in seats
        for person in json.loads(outcome)["people"]
        if person["seat"] == seat
    ]
    op.bulk_insert(credits, rows)
    op.drop_table("group_credits")
