"""Tables in the database: each event is stored in one transaction with all that follows from it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from sqlalchemy import update
from sqlalchemy.ext.asyncio import AsyncConnection

from ..errors.refusals import Refusal
from ..monitoring import logs
from ..projections import PROJECTIONS
from ..projections.listing import listing_of
from ..runtime.pacing import in_slices
from ..security.secret_codes import new_invite
from ..storage.appends import Append
from ..storage.event_store import EventStore, read_log
from ..storage.schema import tables
from ..storage.writes import UpdateListing, Write
from ..tables import codec, events, openings
from ..tables.events import Envelope, Event
from ..tables.folding import begin, fold, history
from ..tables.model import Table

# Given the table before and after an event: more to write with it, such as outbox messages.
# Unlike a projection, an effect happens once, and `rebuild` does not repeat it.
# For a table's first event, both are the table that it makes. Most events are moves within a turn,
# which concern nobody but the table, so neither effects nor projections are asked about those.
Effect = Callable[[Table, Envelope, Table], Iterable[Write]]


class TableStore:
    def __init__(self, log: EventStore) -> None:
        self.log = log
        self.effects: list[Effect] = [self._new_invites_and_tables]

    async def read(self, table_id: str, first: int = 1) -> list[Envelope]:
        return [*map(codec.decode, await self.log.read(table_id, first))]

    async def load(
        self, connection: AsyncConnection, table_id: str, earlier: Table | None = None
    ) -> Table | None:
        """A table for work outside its room, replayed without holding up other tables."""
        table = earlier
        rows = await read_log(connection, table_id, table.version + 1 if table else 1)
        try:
            async for line in in_slices(map(codec.decode, rows)):
                table = fold(table, line) if table else begin(table_id, line)
        except Exception as error:
            logs.failure("log does not replay", error, table=logs.short(table_id))
            raise Refusal("internal_error") from None
        return table

    async def create(
        self,
        connection: AsyncConnection,
        table_id: str,
        opening: Sequence[Event],
        at: int,
        opener: str | None = None,
    ) -> str:
        """Store a table from its first events, and return its invite.

        Effects are told that `opener` sent these events, or else the host.
        """
        log = [Envelope(version, at, None, event) for version, event in enumerate(opening, 1)]
        past = [*history(table_id, log)]
        table = past[-1]
        rows = [*map(codec.encode, log)]
        invite = await self.log.create(connection, table_id, rows, listing_of(table))
        for write in (projection.write(table) for projection in PROJECTIONS):
            if not isinstance(write, UpdateListing):
                await write(connection)
        for before, line, after in zip([past[0], *past], log, past, strict=False):
            for write in self._effects_of(before, line._replace(guest=opener or table.host), after):
                await write(connection)
        return invite

    async def append(self, before: Table, line: Envelope, after: Table) -> bool:
        """False if another process took that version first."""
        return await self.log.append(self.prepare(before, line, after))

    def prepare(self, before: Table, line: Envelope, after: Table) -> Append:
        if after.plain_move:
            return Append(after.id, codec.encode(line))
        writes = [write for each in PROJECTIONS if (write := each.update(before, after))]
        return Append(after.id, codec.encode(line), writes + self._effects_of(before, line, after))

    def _effects_of(self, before: Table, line: Envelope, after: Table) -> list[Write]:
        return [write for effect in self.effects for write in effect(before, line, after)]

    def _new_invites_and_tables(
        self, before: Table, line: Envelope, after: Table
    ) -> Iterator[Write]:
        if after.invite_version != before.invite_version:
            yield partial(_renew_invite, after.id)
        if isinstance(offer := line.event, events.RematchOffered):
            opening = openings.rematch(after, line.guest, offer)
            yield partial(
                self.create, table_id=offer.table, opening=opening, at=line.at, opener=line.guest
            )


async def _renew_invite(table_id: str, connection: AsyncConnection) -> None:
    await connection.execute(
        update(tables).where(tables.c.id == table_id).values(invite=new_invite())
    )
