"""A group's page, with a short history and a long one."""

import asyncio
import contextlib
import random
import statistics
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple

import asyncpg

from ..postgres import Cluster
from .driving import Figures, make
from .ours import Ours
from .scripts import GAMES

MEMBERS = 50
HISTORIES = (50, 5_000)
_SAMPLES = 200
_ENDINGS = 20
# What the page asks for, at once, when it has the group itself.
_PARTS = ("/tables?only=open", "/standings?span=season", "/tables?only=finished")
_HOUR = 3_600_000


class _Group(NamedTuple):
    server: Ours
    id: str
    tokens: list[str]


async def group_page(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    """The two servers take turns, so that a drift in the machine's speed meets them alike."""
    async with contextlib.AsyncExitStack() as stack:
        groups = []
        for games in HISTORIES:
            url = cluster.new_database()
            server = await stack.enter_async_context(Ours(url).running())
            groups.append(await _fill(server, url, games))
        times: list[dict[str, list[float]]] = [defaultdict(list) for _ in groups]
        turns = [*zip(groups, times, strict=True)]
        for group, own in turns:
            own["counting all anew ms"].append(await _load_page(group))
            # A game's end has the count stored, and the page waits for that.
            await _play(group, 0)
            await _load_page(group)
        for group, own in turns * _SAMPLES:
            own["page ms"].append(await _load_page(group))
        for group, own in turns * _ENDINGS:
            await _play(group, 0)
            own["page after a game ends ms"].append(await _load_page(group))
    for games, own in zip(HISTORIES, times, strict=True):
        figures = {name: 1000 * statistics.median(seconds) for name, seconds in own.items()}
        yield f"{MEMBERS} members, {games:,} games", figures


async def _load_page(group: _Group) -> float:
    server, path, token = group.server, f"/groups/{group.id}", group.tokens[0]
    began = time.perf_counter()
    await server.call("GET", path, token)
    await asyncio.gather(*(server.call("GET", path + part, token) for part in _PARTS))
    return time.perf_counter() - began


async def _fill(server: Ours, url: str, games: int) -> _Group:
    guests = [
        await server.call("POST", "/guests", None, {"name": f"Member {number}"})
        for number in range(MEMBERS)
    ]
    tokens = [guest["token"] for guest in guests]
    made = await server.call("POST", "/groups", tokens[0], {"name": "Foresters"})
    for token in tokens[1:]:
        await server.call("POST", f"/group-invites/{made['invite']}", token)
    group = _Group(server, made["id"], tokens)
    await make(GAMES, partial(_play, group))
    await _copy_games(url, [guest["id"] for guest in guests], games - GAMES)
    return group


async def _play(group: _Group, number: int) -> None:
    server, players = group.server, group.tokens[:4]
    match = await server.match(number, await server.new_table(players, group=group.id), players)
    while not match.over:
        await match.move()
    match.close()


async def _copy_games(url: str, guests: list[str], count: int) -> None:
    """Each copy has four members drawn by lot. It has no log, which the page never reads."""
    dice, tables, members, results = random.Random(0), [], [], []
    async with asyncpg.create_pool(url, min_size=1) as database:
        played = await database.fetch("SELECT * FROM tables")
        ended = await database.fetch("SELECT * FROM results")
        for number in range(count):
            row, players = dict(played[number % GAMES]), dice.sample(guests, 4)
            row["id"] = row["invite"] = "".join(dice.choices("abcdefghijklmnopqrstuvwxyz", k=20))
            for column in ("created_at", "updated_at", "finished_at"):
                row[column] -= (number + 1) * _HOUR
            for seat, guest in enumerate(guests[:4]):
                row["summary"] = row["summary"].replace(guest, f"<{seat}>")
            for seat, guest in enumerate(players):
                row["summary"] = row["summary"].replace(f"<{seat}>", guest)
            results += [
                tuple(
                    {
                        **each,
                        "table_id": row["id"],
                        "guest": players[guests.index(each["guest"])],
                    }.values()
                )
                for each in ended
                if each["table_id"] == played[number % GAMES]["id"]
            ]
            tables.append(tuple(row.values()))
            members += [(guest, row["id"]) for guest in players]
        await database.copy_records_to_table("tables", records=tables)
        await database.copy_records_to_table(
            "members", records=members, columns=["guest_id", "table_id"]
        )
        await database.copy_records_to_table("results", records=results)
        await database.execute("DELETE FROM outbox; DELETE FROM group_tallies")
        await database.execute("VACUUM ANALYZE")
