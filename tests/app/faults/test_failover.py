"""A primary with a synchronous standby."""

import asyncio

import pytest
from sqlalchemy import select

from bench.faults.databases import open_database
from photosynthesis_server.platform.storage import database as storage
from photosynthesis_server.platform.storage.schema import site_values
from tests.support.clients import Party
from tests.support.databases import opened
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("postgres")]


@pytest.fixture
def replicated():
    with open_database("standby", fsync=False, synchronous=True) as database:
        yield database


async def in_a_transaction(database):
    async with database.transaction() as connection:
        await connection.execute(site_values.insert().values(name="unreplicated", value=""))


async def as_one_statement(database):
    await database.fetch_directly("INSERT INTO site_values VALUES ('unreplicated', '')")


@pytest.mark.parametrize("write", [in_a_transaction, as_one_statement])
def test_a_commit_that_is_given_up_stays_unseen_until_the_standby_has_it(
    replicated, monkeypatch, write
):
    """Or a resent command would be acknowledged from a row that a failover loses."""
    monkeypatch.setattr(storage, "COMMAND_SECONDS", 2)
    stored = select(site_values.c.name).where(site_values.c.name == "unreplicated")

    async def scenario():
        async with opened(replicated.url) as database:
            await replicated.cut_replication()
            with pytest.raises(storage.Unavailable):
                await write(database)
            assert await database.fetch(stored) == []
            await replicated.mend_replication()
            while not await database.fetch(stored):  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    asyncio.run(scenario())


def test_a_url_with_both_hosts_follows_a_failover(replicated):
    first, second = (f"127.0.0.1:{each.port}" for each in (replicated.cluster, replicated.standby))
    url = replicated.url.replace(first, f"{first},{second}") + "?target_session_attrs=read-write"
    with ServerThread(url) as server:
        party = Party(server).play("place a1")
        replicated.cluster.crash()
        replicated.fail_over()
        wait_for(lambda: server.client().http.get(f"{server.url}/readyz").status_code == 200)
        assert party.play("place g4").view()["step"] == 2
