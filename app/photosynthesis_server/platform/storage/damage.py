"""Finding damage in the database itself, which replaying the games would not meet."""

import asyncio
import contextlib
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Column, Table, select

from .database import Database, Unavailable
from .location import SqliteFile
from .schema import metadata

# Damaged bytes can also be a text that does not decode, or a length of gigabytes.
UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
# PostgreSQL's codes for corrupted data, for a file that cannot be read, and for broken text.
_POSTGRES_DAMAGE = ("XX", "58", "22021")


async def find_damage(database: Database) -> list[str]:
    """A line for each fault that would stop a backup or its restore."""
    if isinstance(database.location, SqliteFile):
        return await asyncio.to_thread(_in_sqlite, database.location.path)
    return [_damaged(t) for t in metadata.sorted_tables if not await _reads_whole(database, t)]


@contextlib.contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that writes nothing to the file."""
    with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as file:
        file.execute("PRAGMA cell_size_check=ON")
        yield file


def fits(columns: Sequence[Column[Any]], values: Sequence[object]) -> bool:
    """SQLite gives back whatever is there, of any type."""
    return all(map(_fits, columns, values))


def is_whole(file: sqlite3.Connection, table: Table) -> bool:
    """Its pages and indexes pass SQLite's own check, and each of its rows can be read."""
    with contextlib.suppress(*UNREADABLE):
        columns = list(table.c)
        return _passes(file, f'integrity_check("{table.name}")') and all(
            fits(columns, row) for row in file.execute(select_all(table))
        )
    return False


def select_all(table: Table) -> str:
    return f'SELECT {selection(list(table.c))} FROM "{table.name}"'


def selection(columns: Sequence[Column[Any]]) -> str:
    # Without its table's name, a quoted column that is missing would be read as a text.
    return ", ".join(f'"{column.table.name}"."{column.name}"' for column in columns)


def _in_sqlite(path: Path) -> list[str]:
    with reading(path) as file:
        if found := [_damaged(each) for each in metadata.sorted_tables if not is_whole(file, each)]:
            return found
        if not _passes(file, "integrity_check"):
            return ["The database is damaged outside its rows."]
        strays = {(row[0], row[2]) for row in file.execute("PRAGMA foreign_key_check")}
        return [f"`{one}` refers to rows that `{other}` lacks." for one, other in sorted(strays)]


def _passes(file: sqlite3.Connection, check: str) -> bool:
    with contextlib.suppress(*UNREADABLE):
        return file.execute(f"PRAGMA {check}").fetchall() == [("ok",)]
    return False


def _fits(column: Column[Any], value: object) -> bool:
    if value is None:
        return bool(column.nullable)
    kind = column.type.python_type
    return type(value) is (int if kind is bool else kind)


async def _reads_whole(database: Database, table: Table) -> bool:
    try:
        async with (
            database.transaction() as connection,
            connection.stream(select(table).order_by(*table.primary_key)) as result,
        ):
            async for _ in result.partitions(500):
                pass
    except Unavailable as error:
        cause = getattr(error.__cause__, "orig", error.__cause__)
        if not str(getattr(cause, "sqlstate", "")).startswith(_POSTGRES_DAMAGE):
            raise
        return False
    return True


def _damaged(table: Table) -> str:
    return f"The database is damaged in `{table.name}`."
