"""The storage layer with no server around it."""

import contextlib

from photosynthesis_server.platform.storage.database import Database
from photosynthesis_server.platform.storage.location import locate
from photosynthesis_server.platform.storage.migrate import migrate


@contextlib.asynccontextmanager
async def opened(url):
    await migrate(locate(url))
    database = Database(locate(url))
    try:
        yield database
    finally:
        await database.close()
