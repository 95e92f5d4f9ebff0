"""Opening a database for an operator's command, which never creates or migrates it on the side."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from sqlalchemy import Connection, text
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import SetupError
from ...platform.config.paths import MIGRATIONS
from ...platform.storage import Database, Location, SqliteFile
from ...platform.storage.liveness import running_processes
from ...platform.storage.migrate import connected, known_schemas, newer_schema, schema_of

# An idle server writes no beats, but it has not retired, and it still listens.
_IDLE_SERVERS = text(
    "SELECT count(*) FROM processes, pg_stat_activity"
    " WHERE datname = current_database() AND application_name = 'photosynthesis listener'"
)


@contextlib.asynccontextmanager
async def opened(location: Location) -> AsyncIterator[Database]:
    """A database that exists, and has this version's schema."""
    if isinstance(location, SqliteFile) and not location.path.is_file():
        raise SetupError(f"There is no database at {location}. Name yours with --database-url.")
    async with connected(location) as database:
        async with database.connection() as connection:
            require_current(await connection.run_sync(schema_of), location)
        yield database


@contextlib.asynccontextmanager
async def snapshot(database: Database) -> AsyncIterator[AsyncConnection]:
    """Reads that all see one moment, and hold up no move."""
    if database.is_postgres:
        async with database.transaction() as connection:
            await connection.exec_driver_sql(
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
            )
            yield connection
    else:
        async with database.connection() as connection:
            await connection.exec_driver_sql("BEGIN")
            try:
                yield connection
            finally:
                await connection.exec_driver_sql("ROLLBACK")


def require_current(schema: str | None, location: Location, scripts: Path = MIGRATIONS) -> None:
    known = known_schemas(scripts)
    if schema is None:
        raise SetupError(
            f"No Photosynthesis server has used this database ({location}). "
            "Name yours with --database-url."
        )
    if schema not in known:
        raise newer_schema(location, schema)
    if schema != known[0]:
        raise SetupError(
            f"The database ({location}) has the older schema {schema}. Start the server once, "
            f"which upgrades it to {known[0]}; nothing was changed."
        )


def require_no_server(connection: Connection, location: Location) -> None:
    """On SQLite, `sole_use` sees to this."""
    if isinstance(location, SqliteFile):
        return
    if connection.scalar(running_processes(is_postgres=True)) or connection.scalar(_IDLE_SERVERS):
        raise SetupError(
            f"A server is using the database ({location}). "
            "Stop every process, wait ten seconds, and try again."
        )
