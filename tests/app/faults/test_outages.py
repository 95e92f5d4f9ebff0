"""An outage charges no live clock, whatever was under way when it began."""

import asyncio
import contextlib
import json
import time
from types import SimpleNamespace

import pytest

from photosynthesis_server.features.bots.players import Players
from photosynthesis_server.platform.clock import SteadyClock
from photosynthesis_server.platform.storage import liveness as beats
from photosynthesis_server.platform.storage.liveness import Liveness
from photosynthesis_server.rooms.dispatcher import Dispatcher
from tests.support.clients import Party, refusal
from tests.support.databases import opened
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

LIVE = {"kind": "live", "bank": 60, "increment": 0}
AWAY = 100


@pytest.fixture
def server(new_database):
    with ServerThread(new_database()) as server:
        yield server


def age_last_beat(server):
    """The tables' clock and the database's both move on."""
    server.clock.offset += AWAY * 1000
    ((stored,),) = server.sql("SELECT value FROM site_values WHERE name = 'pulse'")
    aged = json.dumps({**json.loads(stored), "at": json.loads(stored)["at"] - AWAY * 1000})
    server.sql(f"UPDATE site_values SET value = '{aged}' WHERE name = 'pulse'")


def freeze_after(server, monkeypatch, owner, name):
    """The process stands still for `AWAY` seconds when this method next returns."""
    method, liveness = getattr(owner, name), server.parts[Liveness]

    async def frozen(*arguments):
        monkeypatch.setattr(owner, name, method)
        result = await method(*arguments)
        async with liveness._lock:
            liveness._beaten_at = beats._Moment(*(at - AWAY * 1000 for at in liveness._beaten_at))
            await asyncio.to_thread(age_last_beat, server)
        return result

    monkeypatch.setattr(owner, name, frozen)


def once_paused(party):
    view = wait_for(lambda: (view := party.view())["paused"] and view, "the game to be paused")
    return view["paused"], view["step"], view["clock"]["remaining"]


def test_a_command_that_was_under_way(server, monkeypatch):
    party = Party(server, pace=LIVE)
    freeze_after(server, monkeypatch, server.parts[Dispatcher], "make_up_for_outages")
    assert refusal(party.play, "place a1") in ("unavailable", "paused")
    server.call(server.parts[Liveness].beat())
    # The scheduler's claim, if it met the same refusal, lapses.
    server.advance(seconds=7)
    assert once_paused(party) == ("outage", 0, [60_000, 60_000])


def test_a_bot_that_was_thinking(server, monkeypatch):
    party = Party(server, players=1, start=False, pace=LIVE)
    party.host.command(party.id, "add_bot", level="beginner")
    party.start()
    freeze_after(server, monkeypatch, server.parts[Players], "sleep")
    party.play("place a1")
    assert once_paused(party) == ("outage", 1, [60_000, 60_000])


def test_two_outages_with_no_pause_between_them(server):
    party = Party(server, pace=LIVE)
    for _ in range(2):
        server.stop()
        age_last_beat(server)
        # A claim of the process that died keeps the next one from seeing to the table.
        server.sql(f"UPDATE tables SET claimed_until = {server.clock() + 6_000}")
        server.start()
    assert refusal(party.play, "place a1") == "paused"
    assert once_paused(party) == ("outage", 0, [60_000, 60_000])


def test_a_beat_whose_commit_hung_does_not_vouch_for_that_time(new_database, monkeypatch):
    async def scenario():
        async with opened(new_database()) as database:
            liveness, transaction = Liveness(database, SteadyClock(lambda: 0)), database.transaction
            now = time.monotonic()

            @contextlib.asynccontextmanager
            async def hanging():
                nonlocal now
                async with transaction() as connection:
                    yield connection
                now += 9

            monkeypatch.setattr(beats, "time", SimpleNamespace(monotonic=lambda: now))
            await liveness.beat()
            assert liveness.is_current
            monkeypatch.setattr(database, "transaction", hanging)
            await liveness.beat()
            assert not liveness.is_current

    asyncio.run(scenario())
