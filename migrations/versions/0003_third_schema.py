"""Results as rows, credits by guest, a device's address, fair tables, seasons and slow games."""

import contextlib
import itertools
import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# What earlier releases stored for someone who was deleted.
FORMER = "Former player"
# What reading a damaged row raises. It is left as it is, for `verify` to name.
DAMAGE = ValueError, LookupError, TypeError, AttributeError


def upgrade() -> None:
    op.add_column("tokens", sa.Column("site", sa.Text))
    place_chat_lines()
    create_results()
    credit_by_giver()
    empty_english_names()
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
    partial_index("group_companions", "group_members", "keeper")
    op.add_column("group_members", sa.Column("vouches_for", sa.Text))
    op.add_column(
        "group_claims", sa.Column("refused", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column(
        "group_webhooks", sa.Column("news", sa.Boolean, nullable=False, server_default=sa.true())
    )
    create_seasons()
    keep_earlier_seasons()
    create_evenings()
    create_slow_games()
    create_operator()
    create_practice()


def place_chat_lines() -> None:
    """By their times. Erased lines have no place, nor have those that came along to a rematch."""
    op.add_column("chat", sa.Column("phrase", sa.Text))
    op.add_column("chat", sa.Column("version", sa.Integer))
    op.execute(
        """
        UPDATE chat SET version = (
            SELECT max(events.version) FROM events
            WHERE events.table_id = chat.table_id AND events.at <= chat.at
        )
        WHERE text <> '[deleted]' AND NOT EXISTS (
            SELECT 1 FROM tables JOIN chat AS earlier ON earlier.table_id = tables.id
            WHERE tables.rematch = chat.table_id AND earlier.command_key = chat.command_key
        )
        """
    )


def partial_index(name: str, table: str, column: str) -> None:
    where = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, [column], postgresql_where=where, sqlite_where=where)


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
        sa.Column("friendly", sa.Boolean, nullable=False),
    )
    partial_index("results_by_guest", "results", "guest")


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


def empty_english_names() -> None:
    """Bots and the deleted had English names. Whoever has typed such a name keeps it."""
    connection = op.get_bind()
    called_so = f"SELECT id FROM guests WHERE name = '{FORMER}'"
    namesakes = set(connection.scalars(sa.text(called_so)))
    empty_names_in_logs(connection, namesakes)
    empty_names_in_listings(connection, namesakes)
    op.execute(
        "UPDATE chat SET name = '', text = CASE text WHEN '[deleted]' THEN '' ELSE text END"
        f" WHERE name = '{FORMER}' AND guest_id NOT IN ({called_so})"
    )


def empty_names_in_logs(connection: sa.Connection, namesakes: set[str]) -> None:
    # Nearly all of a log is moves, which the database passes over by their kind.
    query = sa.text(
        "SELECT table_id, version, guest_id, kind, data FROM events WHERE kind IN"
        " ('created', 'seated', 'seat_changed', 'asked', 'handed_over')"
        " OR (kind != 'act' AND data LIKE '%\"handed_over\"%') ORDER BY table_id, version"
    )
    changed = []
    for table, rows in itertools.groupby(connection.execute(query), lambda row: row.table_id):
        # For each seat, in the order of their ids: its level, while it is a bot's own.
        levels: list[str | None] = []
        with contextlib.suppress(*DAMAGE):
            for _, version, sender, kind, data in rows:
                fields = json.loads(data)
                if empty_names_in_event(kind, fields, sender, levels, namesakes):
                    changed.append({"table": table, "version": version, "data": compact(fields)})
    if changed:
        rewrite = "UPDATE events SET data = :data WHERE table_id = :table AND version = :version"
        connection.execute(sa.text(rewrite), changed)


def empty_names_in_event(
    kind: str, fields: Any, sender: str | None, levels: list[str | None], namesakes: set[str]
) -> bool:
    # What has a name, its seat's level, and the guest who may have typed it.
    bearers = []
    if kind in ("created", "seated"):
        seats = fields.get("seats", [fields])
        levels += map(own_level, seats)
        bearers = [(seat, own_level(seat), seat.get("guest")) for seat in seats]
    elif kind == "seat_changed":
        bearers = [(fields, levels[fields["seat_id"] - 1], sender)]
    elif kind == "asked":
        bearers = [(fields["request"], None, sender)]
    emptied = [empty_name(each, level, namesake=by in namesakes) for each, level, by in bearers]
    for each_kind, each in ((kind, fields), *fields.get("then", ())):
        for seat_id in each["seat_ids"] if each_kind == "handed_over" else ():
            levels[seat_id - 1] = None
    return any(emptied)


def empty_names_in_listings(connection: sa.Connection, namesakes: set[str]) -> None:
    """The first start makes them anew, and meanwhile reads in them who was deleted."""
    query = "SELECT id, summary FROM tables WHERE summary LIKE :bot OR summary LIKE :former"
    rows = connection.execute(sa.text(query), {"bot": '% bot"%', "former": f'%"{FORMER}"%'})
    changed = []
    for table, stored in rows:
        with contextlib.suppress(*DAMAGE):
            summary = json.loads(stored)
            for seat in summary["seats"]:
                empty_name(seat, own_level(seat), namesake=seat["guest"] in namesakes)
            changed.append({"id": table, "summary": compact(summary)})
    if changed:
        connection.execute(sa.text("UPDATE tables SET summary = :summary WHERE id = :id"), changed)


def own_level(seat: Any) -> str | None:
    return None if seat.get("guest") or seat.get("replaced") else seat.get("bot")


def empty_name(bearer: Any, level: str | None, *, namesake: bool) -> bool:
    given = f"{level.capitalize()} bot" if level else FORMER
    if bearer["name"] != given or (namesake and not level):
        return False
    bearer["name"] = ""
    return True


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def create_seasons() -> None:
    op.create_table(
        "seasons",
        owner("group_id", "groups", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text),
        sa.Column("began_at", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("rounds", sa.Integer),
        sa.Column("best", sa.Integer),
        sa.Column("final", sa.Integer),
        sa.Column("slow_options", sa.Text),
        sa.Column("days", sa.Integer),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("started_by", sa.LargeBinary),
    )
    partial_index("seasons_due", "seasons", "due_at")
    op.create_table(
        "fixtures",
        owner("table_id", "tables", primary_key=True),
        sa.Column("group_id", sa.Text, nullable=False),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("round", sa.Integer),
    )
    op.create_index("fixtures_by_season", "fixtures", ["group_id", "season"])
    op.create_table(
        "signups",
        owner("group_id", "groups", primary_key=True),
        owner("guest_id", "guests", primary_key=True),
    )
    op.create_index("signups_by_guest", "signups", ["guest_id"])
    op.create_table(
        "entrants",
        owner("group_id", "groups", primary_key=True),
        sa.Column("season", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("guest_id", sa.Text, primary_key=True),
    )
    op.create_index("entrants_by_guest", "entrants", ["guest_id"])


def keep_earlier_seasons() -> None:
    """A group knew only when its latest season began. The games before that are its first."""
    op.execute(
        "INSERT INTO seasons (group_id, number, began_at, ended_at)"
        " SELECT groups.id, 1, min(finished_at), season_began FROM groups"
        " JOIN tables ON tables.group_id = groups.id AND finished_at < season_began"
        " GROUP BY groups.id, season_began"
    )
    op.execute(
        "INSERT INTO entrants (group_id, season, guest_id)"
        " SELECT group_id, number, guest_id FROM seasons JOIN group_members USING (group_id)"
    )
    op.execute(
        "INSERT INTO seasons (group_id, number, began_at)"
        " SELECT id, 1 + (SELECT count(*) FROM seasons WHERE group_id = groups.id), season_began"
        " FROM groups WHERE season_began IS NOT NULL"
    )


def create_evenings() -> None:
    op.create_table(
        "dates",
        owner("group_id", "groups", primary_key=True),
        sa.Column("local", sa.Text, nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("weekly", sa.Boolean, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("set_at", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
    )
    op.create_index("dates_due", "dates", ["due_at"])
    op.create_table(
        "date_answers",
        owner("group_id", "groups", primary_key=True),
        owner("guest_id", "guests", primary_key=True),
        sa.Column("coming", sa.Boolean, nullable=False),
    )
    op.create_index("date_answers_by_guest", "date_answers", ["guest_id"])
    op.create_table(
        "evenings",
        sa.Column("id", sa.Text, primary_key=True),
        owner("group_id", "groups"),
        sa.Column("began_at", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("due_at", sa.BigInteger),
    )
    op.create_index("evenings_by_group", "evenings", ["group_id", "began_at"])
    partial_index("evenings_due", "evenings", "due_at")


def create_slow_games() -> None:
    op.create_table(
        "plans",
        owner("table_id", "tables", primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        owner("guest_id", "guests"),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("actions", sa.Text, nullable=False),
        sa.Column("on_timeout", sa.Boolean, nullable=False),
    )
    op.create_index("plans_by_guest", "plans", ["guest_id"])
    op.create_table(
        "slow_settings",
        owner("guest_id", "guests", primary_key=True),
        sa.Column("zone", sa.Text),
        sa.Column("chat", sa.Boolean, nullable=False),
    )
    op.create_table(
        "absences",
        sa.Column("id", sa.Text, primary_key=True),
        owner("guest_id", "guests"),
        sa.Column("begins_at", sa.BigInteger, nullable=False),
        sa.Column("ends_at", sa.BigInteger, nullable=False),
    )
    op.create_index("absences_by_guest", "absences", ["guest_id"])


def create_operator() -> None:
    op.create_table(
        "operator_keys",
        sa.Column("digest", sa.LargeBinary, primary_key=True),
        sa.Column("signed_in", sa.Boolean, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "operator_actions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("guest", sa.Text),
        sa.Column("group", sa.Text),
    )
    op.create_table(
        "troubles",
        sa.Column("event", sa.Text, primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("count", sa.Integer, nullable=False),
        sa.Column("cause", sa.Text, nullable=False),
    )
    op.create_table(
        "returns",
        sa.Column("digest", sa.LargeBinary, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("asked_at", sa.BigInteger, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("agent", sa.Text, nullable=False),
        sa.Column("group", sa.Text),
    )


def create_practice() -> None:
    op.create_table(
        "puzzle_solves",
        owner("guest_id", "guests", primary_key=True),
        sa.Column("puzzle", sa.Text, primary_key=True),
        sa.Column("solved_at", sa.BigInteger, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("hints", sa.Integer, nullable=False),
    )
    op.create_table(
        "found_turns",
        owner("guest_id", "guests", primary_key=True),
        owner("table_id", "tables", primary_key=True),
        sa.Column("ply", sa.Integer, primary_key=True, autoincrement=False),
    )
    op.create_index("found_turns_by_table", "found_turns", ["table_id"])
