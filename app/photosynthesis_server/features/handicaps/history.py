"""What people's finished games say of them, outside any group."""

from collections.abc import Collection

from sqlalchemy import bindparam, select

from ...platform.storage import Database, tables
from ...rooms.results import read_results
from ...rooms.schema import results
from ...tables import even_out
from ...tables.form import Form

# Of each person. An older game would weigh less than a hundredth.
RECENT_GAMES = 40

_RECENT = (
    select(tables.c.finished_at, tables.c.id)
    .join(results)
    .where(results.c.guest == bindparam("guest"), results.c.counts, results.c.telling)
    .order_by(tables.c.finished_at.desc(), tables.c.id.desc())
    .limit(RECENT_GAMES)
)


async def forms_of(database: Database, guest_ids: Collection[str]) -> dict[str, Form]:
    """Their games are gone through together, as each may be the other's measure."""
    games: set[tuple[int, str]] = set()
    for guest_id in guest_ids:
        games.update(
            (at, table) for at, table in await database.fetch(_RECENT, {"guest": guest_id})
        )
    table_ids = [table_id for _, table_id in sorted(games)]
    rows, forms = await read_results(database, table_ids), dict[str, Form]()
    for table_id in table_ids:
        even_out.learn(forms, rows[table_id], {})
    return forms
