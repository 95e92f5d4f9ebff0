"""Copying what can still be read in a damaged SQLite file into a new one."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from alembic import command
from sqlalchemy import URL, MetaData, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from ...platform import SetupError, logs
from ...platform.config.paths import MIGRATIONS
from ...platform.storage import SqliteFile
from ...platform.storage.damage import reading
from ...platform.storage.migrate import alembic_config, known_schemas, newer_schema
from ...platform.storage.private_files import create_private
from ...platform.storage.scavenging import Loss, copy_rows, stored_schema


def copy_readable(source: SqliteFile, target: Path) -> dict[str, Loss]:
    try:
        return _copy(source, target)
    except (sqlite3.Error, DBAPIError) as error:
        raise SetupError(f"Cannot salvage {source}: {logs.describe(error)}") from None


def _copy(source: SqliteFile, target: Path) -> dict[str, Loss]:
    """At the file's own schema, since damage may be what stopped its upgrade, and then on."""
    create_private(target)
    engine = create_engine(URL.create("sqlite", database=str(target)), poolclass=NullPool)
    with _tolerant(source) as damaged, engine.begin() as connection:
        config, stored = alembic_config(MIGRATIONS, connection), MetaData()
        command.upgrade(config, _schema_of(damaged, source))
        stored.reflect(connection, only=lambda name, _: name != "alembic_version")
        sound = connection.connection.driver_connection
        assert isinstance(sound, sqlite3.Connection)
        losses = copy_rows(damaged, sound, stored)
        command.upgrade(config, "head")
    return losses


@contextlib.contextmanager
def _tolerant(source: SqliteFile) -> Iterator[sqlite3.Connection]:
    with reading(source.path) as file:
        # With this, SQLite also opens a file that is cut short, or whose schema is partly lost.
        file.execute("PRAGMA writable_schema=ON")
        yield file


def _schema_of(file: sqlite3.Connection, source: SqliteFile) -> str:
    revision = stored_schema(file)
    if revision is None:
        raise SetupError(
            f"{source} is not a database of Photosynthesis, or the pages that say what it holds "
            "are lost. Restore a backup."
        )
    if revision not in known_schemas():
        raise newer_schema(source, revision)
    return revision
