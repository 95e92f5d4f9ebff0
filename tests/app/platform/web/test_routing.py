"""The proxies of deploy/ that route by table, each in front of two real servers."""

import asyncio
import shutil

import aiohttp
import pytest

from bench.load.routing import Routed, caddy, nginx

pytestmark = pytest.mark.slow
TABLES = 24


async def open_sockets(server):
    headers = {"authorization": "Bearer token"}
    async with (
        aiohttp.ClientSession() as http,
        http.get(f"{server.url}/metrics", headers=headers) as got,
    ):
        lines = (await got.text()).splitlines()
    return next(
        float(line.split()[1]) for line in lines if line.startswith("photosynthesis_sockets ")
    )


@pytest.mark.parametrize("proxy", [nginx, caddy])
def test_a_tables_sockets_share_a_server_and_move_on_when_it_stops(postgres, proxy):
    if not shutil.which(proxy.__name__):
        pytest.skip(f"{proxy.__name__} is not installed")

    async def scenario():
        routed = Routed(proxy, postgres.new_database(), "--metrics-token", "token")
        async with routed.running():
            tables, matches = [await routed.new_table() for _ in range(TABLES)], []
            for table in tables:
                matches.append(await routed.match(0, table))
                counts = [await open_sockets(server) for server in routed.servers]
                assert [count % 4 for count in counts] == [0, 0]
            assert min(counts) > 0
            await routed.servers[0].stop()
            for match, table in zip(matches, tables, strict=True):
                match.close()
                again = await routed.match(0, table)
                await again.move()
                again.close()

    asyncio.run(scenario())
