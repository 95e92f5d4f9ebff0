"""Copying the rows that can still be reached from a damaged SQLite file into a sound one.

A scan ends at the first bad page. A row is then still found by its key, and the keys by the
indexes, which are on other pages.
"""

import contextlib
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import MetaData, Table

from .damage import UNREADABLE, fits, is_whole, select_all, selection

# Row numbers count up from 1. One above this is itself damage, and is not counted up to.
_MOST_ROWS = 20_000_000

Remnant = dict[str, Any]


# In place of a name, until its owner types another. It reads the same in every language.
LOST_NAME = "?"


class StandIn(NamedTuple):
    """How `salvage` makes a row again. Without one, a row is kept only if its indexes hold it."""

    table: Table
    # In place of those that are lost.
    values: Callable[[], Remnant]
    # What that means, for the operator. None if nobody misses the rows, as they are made anew.
    meaning: str | None


class Loss(NamedTuple):
    """Of one damaged table."""

    # What its indexes hold of each row that could not be read. For `events`, each log that is cut.
    remnants: list[Remnant]
    # Whether there may be more rows, of which nothing is known.
    uncounted: bool


def stored_schema(file: sqlite3.Connection) -> str | None:
    for way in ("NOT INDEXED", "ORDER BY version_num"):
        for (revision,) in _readable(file, f"SELECT version_num FROM alembic_version {way}"):
            return str(revision)
    return None


def copy_rows(
    source: sqlite3.Connection, target: sqlite3.Connection, stored: MetaData
) -> dict[str, Loss]:
    """The target has the tables of `stored`, empty, and checks no references."""
    losses = {}
    # The logs come last, since the other tables say which there are.
    for table in sorted(stored.sorted_tables, key=lambda table: table.name == "events"):
        if is_whole(source, table):
            _store(target, table, source.execute(select_all(table)))
        elif table.name == "events":
            losses[table.name] = _copy_logs(source, target, table)
        else:
            losses[table.name] = _copy_by_number(source, target, table)
    return losses


def _copy_by_number(source: sqlite3.Connection, target: sqlite3.Connection, table: Table) -> Loss:
    columns, name = list(table.c), f'"{table.name}"'
    known, counted = _from_indexes(source, table)
    for direction in ("ASC", "DESC"):
        scan = f"SELECT rowid FROM {name} NOT INDEXED ORDER BY rowid {direction}"
        with contextlib.suppress(*UNREADABLE):
            for (number,) in source.execute(scan):
                known.setdefault(number, {})
            counted = True
    last = max((number for number in known if number < _MOST_ROWS), default=0)
    read, remnants = f"{select_all(table)} WHERE rowid = ?", []
    for number in sorted({*known, *range(1, last + 2)}):
        rows = [row for row in _readable(source, read, number) if fits(columns, row)]
        _store(target, table, rows)
        if not rows and number in known:
            remnants.append(known[number])
    return Loss(remnants, uncounted=not counted)


def _from_indexes(source: sqlite3.Connection, table: Table) -> tuple[dict[int, Remnant], bool]:
    """What they hold, by row number, and whether one of them could be read to its end."""
    known: dict[int, Remnant] = defaultdict(dict)
    whole = False
    indexes = "SELECT name FROM pragma_index_list(?) WHERE NOT partial"
    for (index,) in [*_readable(source, indexes, table.name)]:
        names = [
            name for (name,) in _readable(source, "SELECT name FROM pragma_index_info(?)", index)
        ]
        columns = [table.c[name] for name in names if name in table.c]
        scan = f'SELECT rowid, {selection(columns)} FROM "{table.name}" INDEXED BY "{index}"'
        for direction in ("ASC", "DESC"):
            with contextlib.suppress(*UNREADABLE):
                for number, *values in source.execute(f"{scan} ORDER BY 2 {direction}"):
                    if isinstance(number, int) and fits(columns, values):
                        known[number].update(zip(names, values, strict=True))
                whole = True
                break
    return dict(known), whole


def _copy_logs(source: sqlite3.Connection, target: sqlite3.Connection, events: Table) -> Loss:
    """Each up to its first gap. Events have no row numbers, but their versions count up too."""
    scans = [
        "SELECT id FROM tables ORDER BY id",
        *(f"SELECT table_id FROM events ORDER BY table_id {way}" for way in ("ASC", "DESC")),
    ]
    ids = {row[0] for scan in scans for row in _readable(source, scan)}
    listed = target.execute("SELECT id FROM tables UNION SELECT table_id FROM members")
    read = f"{select_all(events)} WHERE table_id = ? AND version = ?"
    cut = []
    for table_id in ids | {row[0] for row in listed}:
        version = 1
        with contextlib.suppress(*UNREADABLE):
            while rows := source.execute(read, (table_id, version)).fetchall():
                if not _store(target, events, rows):
                    break
                version += 1
            if not rows:
                continue
        cut.append({"table_id": table_id})
    return Loss(cut, uncounted=True)


def _readable(file: sqlite3.Connection, query: str, *values: object) -> Iterator[Any]:
    """The rows up to the first that cannot be read."""
    with contextlib.suppress(*UNREADABLE):
        yield from file.execute(query, values)


def _store(target: sqlite3.Connection, table: Table, rows: Iterable[Sequence[object]]) -> int:
    columns = list(table.c)
    insert = f'INSERT OR IGNORE INTO "{table.name}" VALUES ({", ".join("?" * len(columns))})'
    return target.executemany(insert, (row for row in rows if fits(columns, row))).rowcount
