"""Finding tables, guests and groups by what an operator has: a name, a link or part of an id."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

from sqlalchemy import Select, func, or_, select

from ...platform import SetupError
from ...platform.secret_codes import read_invite, read_table_id
from ...platform.storage import AnyRow, Database, guests, tables
from ...platform.text import caseless, stands_in
from ...rooms.listing import summary
from ...rooms.schema import members
from ..chat.schema import chat
from ..groups.schema import groups
from .access import snapshot

# As much of a table's id as the server's log shows.
_SHORTEST_PREFIX = 6


class FoundSeat(NamedTuple):
    name: str
    unnamed: str | None
    guest: str | None


class FoundTable(NamedTuple):
    id: str
    status: str
    updated_at: int
    seats: list[FoundSeat]


class FoundGuest(NamedTuple):
    id: str
    name: str
    created_at: int
    tables: int


async def table_named(database: Database, reference: str) -> FoundTable:
    if table := await find_table(database, reference):
        return table
    raise SetupError(f"No table has the id, link or invite {reference!r}. Try list-tables.")


async def find_table(database: Database, reference: str) -> FoundTable | None:
    """By its id, its watch link, its invite, or its invite link."""
    key = _last_part(reference)
    named = or_(tables.c.id == read_table_id(key), tables.c.invite == read_invite(key))
    row = await database.fetch_one(select(tables).where(named))
    return _table(row) if row else None


async def guest_named(database: Database, guest_id: str) -> FoundGuest:
    key = "".join(filter(str.isalnum, guest_id.lower()))
    if row := await database.fetch_one(_GUESTS.where(guests.c.id == key)):
        return FoundGuest(*row)
    raise SetupError(f"No guest has the id {guest_id!r}. Try list-guests.")


async def find_tables(
    database: Database, search: str, statuses: Sequence[str], limit: int | None
) -> list[FoundTable]:
    """The most recently played first."""
    words, key = caseless(search), _last_part(search)
    invite = read_invite(key)

    def matches(row: AnyRow) -> bool:
        if not words or row.invite == invite or _begins(row.id, key):
            return True
        return any(stands_in(words, seat.name) or key == seat.guest for seat in _table(row).seats)

    query = select(tables).order_by(tables.c.updated_at.desc(), tables.c.id)
    if statuses:
        query = query.where(tables.c.status.in_(statuses))
    return [_table(row) for row in await _first(database, query, matches, limit)]


async def find_guests(
    database: Database, search: str, table_id: str | None, limit: int
) -> list[FoundGuest]:
    """The newest first. With a table, those who sit or have talked there."""
    words = caseless(search)
    query = _GUESTS.order_by(guests.c.created_at.desc(), guests.c.id)
    if table_id:
        traces = (select(t.c.guest_id).where(t.c.table_id == table_id) for t in (members, chat))
        query = query.where(or_(*(guests.c.id.in_(trace) for trace in traces)))
    rows = await _first(
        database, query, lambda row: stands_in(words, row.name) or _begins(row.id, words), limit
    )
    return [FoundGuest(*row) for row in rows]


async def find_groups(database: Database, search: str, limit: int) -> list[AnyRow]:
    """The newest first."""
    key = _last_part(search)

    def matches(row: AnyRow) -> bool:
        return stands_in(search, row.name) or row.invite == read_invite(key) or _begins(row.id, key)

    query = select(groups).order_by(groups.c.created_at.desc(), groups.c.id)
    return await _first(database, query, matches, limit)


_GUESTS = select(
    guests.c.id,
    guests.c.name,
    guests.c.created_at,
    select(func.count()).where(members.c.guest_id == guests.c.id).scalar_subquery(),
)


async def _first(
    database: Database,
    query: Select[*tuple[Any, ...]],
    matches: Callable[[AnyRow], bool],
    limit: int | None,
) -> list[AnyRow]:
    """Names are compared here, as the two databases differ on letter case outside ASCII."""
    found: list[AnyRow] = []
    async with snapshot(database) as connection, connection.stream(query) as result:
        async for row in result.yield_per(500):
            if matches(row):
                found.append(row)
            if len(found) == limit:
                break
    return found


def _table(row: AnyRow) -> FoundTable:
    try:
        seats = [FoundSeat(s["name"], s["unnamed"], s["guest"]) for s in summary(row)["seats"]]
    except (ValueError, KeyError, TypeError):
        # A damaged table must still be found, to be deleted.
        seats = []
    return FoundTable(row.id, row.status, row.updated_at, seats)


def _last_part(reference: str) -> str:
    path = reference.strip().strip("<>\"'").partition("#")[0].partition("?")[0]
    return unquote(path.rstrip("/.").rpartition("/")[2]).lower()


def _begins(whole_id: str, prefix: str) -> bool:
    return len(prefix) >= _SHORTEST_PREFIX and whole_id.startswith(prefix)
