"""The storage layer alone, so that nothing else is using the database when a fault strikes."""

import asyncio
import contextlib

import pytest
from sqlalchemy import delete, literal, select, text

from bench.faults.waiting import until
from bench.postgres import run_sql
from photosynthesis_server.platform.clock import SteadyClock, system_clock
from photosynthesis_server.platform.storage.appends import Append, EventRow
from photosynthesis_server.platform.storage.database import Database, Unavailable
from photosynthesis_server.platform.storage.event_store import EventStore
from photosynthesis_server.platform.storage.liveness import Liveness
from photosynthesis_server.platform.storage.location import locate
from photosynthesis_server.platform.storage.pubsub import PubSub
from photosynthesis_server.platform.storage.schema import processes
from photosynthesis_server.rooms.listing import listing_of
from tests.support.databases import opened
from tests.support.tables import PureTable


async def store_with(database, *table_ids):
    store = EventStore(database, PubSub(database))
    listing = listing_of(PureTable(start=False).table)
    async with database.transaction() as connection:
        for table_id in table_ids:
            await store.create(connection, table_id, [event(1)], listing)
    return store


def event(version, kind="act"):
    return EventRow(version, 0, None, None, kind, "{}")


def test_one_tables_bad_write_fails_no_other_in_its_batch(new_database):
    async def scenario():
        async with opened(new_database()) as database:
            store = await store_with(database, "a", "b", "c")
            appends = [Append("a", event(2)), Append("b", event(2, None)), Append("c", event(2))]
            outcomes = await asyncio.gather(*map(store.append, appends), return_exceptions=True)
            assert outcomes[0] is outcomes[2] is True
            assert outcomes[1].code == "unavailable"
            assert await store.heads(["a", "b", "c"]) == {"a": 2, "b": 1, "c": 2}

    asyncio.run(scenario())


def test_of_two_events_for_one_place_only_the_stored_one_is_told_that_it_won(new_database):
    async def scenario():
        async with opened(new_database()) as database:
            store = await store_with(database, "a")
            appends = [Append("a", event(2, "act")), Append("a", event(2, "undo"))]
            assert await asyncio.gather(*map(store.append, appends)) == [True, False]
            assert await store.read("a", 2) == [event(2, "act")]

    asyncio.run(scenario())


def test_a_plain_move_does_not_wait_for_another_events_writes(postgres):
    async def scenario():
        async with opened(postgres.new_database()) as database:
            store = await store_with(database, "a", "b")
            writing, go_on = asyncio.Event(), asyncio.Event()

            async def slow_write(connection):
                writing.set()
                await go_on.wait()

            slow = asyncio.create_task(store.append(Append("a", event(2), writes=[slow_write])))
            await asyncio.wait_for(writing.wait(), 30)
            assert await asyncio.wait_for(store.append(Append("b", event(2))), 30)
            assert await store.heads(["a", "b"]) == {"a": 1, "b": 2}
            go_on.set()
            assert await slow

    asyncio.run(scenario())


def test_a_connection_that_died_in_the_pool_fails_no_request(postgres):
    async def scenario():
        async with opened(postgres.new_database()) as database:
            async with database.connection() as connection:
                pid = await connection.scalar(text("SELECT pg_backend_pid()"))
                driver = (await connection.get_raw_connection()).driver_connection
            await asyncio.to_thread(run_sql, postgres.url(), f"SELECT pg_terminate_backend({pid})")
            await until(driver.is_closed, "the connection to end")
            assert await database.fetch(select(literal(7))) == [(7,)]

    asyncio.run(scenario())


def test_registering_anew_is_noticed_even_if_the_commits_answer_is_lost(postgres, monkeypatch):
    """Otherwise the process's people would not be written again, and so be shown as offline."""

    async def scenario():
        async with opened(postgres.new_database()) as database:
            liveness, transaction = (
                Liveness(database, SteadyClock(system_clock)),
                database.transaction,
            )
            await liveness.beat()
            async with transaction() as connection:
                await connection.execute(delete(processes))

            @contextlib.asynccontextmanager
            async def unanswered():
                async with transaction() as connection:
                    yield connection
                raise Unavailable(ConnectionResetError())

            with monkeypatch.context() as patch:
                patch.setattr(database, "transaction", unanswered)
                with pytest.raises(Unavailable):
                    await liveness.beat()
            await liveness.beat()
            await liveness.beat()
            assert liveness.registrations == 2

    asyncio.run(scenario())


def test_probes_that_wait_on_a_silent_database_share_one_failure():
    """If each took its own turn to time out, /readyz would answer later and later."""

    async def scenario():
        tries = []

        async def hang_up(_, writer):
            tries.append(writer)
            writer.close()

        async with await asyncio.start_server(hang_up, "127.0.0.1", 0) as mute:
            port = mute.sockets[0].getsockname()[1]
            database = Database(
                locate(f"postgresql://nobody@127.0.0.1:{port}/none?sslmode=disable")
            )
            liveness = Liveness(database, SteadyClock(system_clock))
            probes = await asyncio.gather(
                *(liveness.beat() for _ in range(5)), return_exceptions=True
            )
            assert [probe.code for probe in probes] == ["unavailable"] * 5
            assert len(tries) == 1
            with pytest.raises(Unavailable):
                await liveness.beat()
            assert len(tries) == 2
            await database.close()

    asyncio.run(scenario())
