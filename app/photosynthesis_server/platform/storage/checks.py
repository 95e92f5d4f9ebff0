"""What a server finds out about its way to PostgreSQL before it starts."""

import asyncio
import contextlib

from .. import logs
from ..errors import SetupError
from ..secret_codes import new_public_id
from .database import FAILURES, Unavailable, connect_postgres, lost_its_session
from .postgres_urls import Postgres

HEARING_SECONDS = 5
_UNKNOWN = "SELECT name FROM unnest($1::text[]) AS name WHERE current_setting(name, true) IS NULL"


async def check_postgres(location: Postgres) -> None:
    try:
        if await _keeps_sessions(location):
            return
    except FAILURES as error:
        if not lost_its_session(error):
            cause = Unavailable(error).cause
            raise SetupError(f"Cannot use the database ({location}): {cause}") from None
    except ValueError as error:
        raise SetupError(f"The database URL is not valid: {logs.describe(error)}") from None
    raise SetupError(
        f"The database ({location}) is behind a pooler in transaction mode, which breaks LISTEN "
        "and prepared statements. Use its direct URL, or a pooler in session mode."
    )


async def _keeps_sessions(location: Postgres) -> bool:
    """A connection that a pooler lends out between transactions never hears a notification."""
    channel, heard = f"check_{new_public_id()}", asyncio.Event()
    with contextlib.ExitStack() as closing:
        listener = await connect_postgres(location, "check")
        closing.callback(listener.terminate)
        await listener.add_listener(channel, lambda *_: heard.set())
        speaker = await connect_postgres(location, "check")
        closing.callback(speaker.terminate)
        for (name,) in await speaker.fetch(_UNKNOWN, list(dict(location.settings))):
            logs.info("ignored a parameter of the database URL", name=name)
        await speaker.execute(f"NOTIFY {channel}")
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(heard.wait(), HEARING_SECONDS)
    return heard.is_set()
