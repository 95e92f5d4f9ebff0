"""With nobody connected and nothing due, the server leaves its database alone."""

import json

import pytest
from sqlalchemy import event

from photosynthesis_server.platform.clock import DAY, MINUTE, SECOND
from photosynthesis_server.platform.jobs.background import Background, Job
from photosynthesis_server.platform.jobs.idling import UNUSED_AFTER, Idling
from photosynthesis_server.platform.outbox.queue import Courier, Outbox, Retry
from photosynthesis_server.platform.parts import Declared
from photosynthesis_server.platform.storage.database import Database
from photosynthesis_server.platform.storage.liveness import Liveness
from tests.app.features.admin.support import refuse
from tests.support.clients import Party, refusal
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

SLOW = {"kind": "slow", "days": 1}
CONNECTIONS = """
SELECT application_name, state_change FROM pg_stat_activity
WHERE datname = current_database() AND application_name LIKE 'photosynthesis%'
"""


@pytest.fixture
def server(new_database):
    with ServerThread(new_database()) as server:
        yield server


def is_idle(server):
    return not server.parts[Background].awake.is_set()


def idles_when_left_alone(server, sockets=0):
    idling = server.parts[Idling]
    wait_for(lambda: idling._visitors == sockets, "the requests to end")
    server.clock.offset += UNUSED_AFTER
    server.call(idling.tick())
    return is_idle(server)


def leave_idle(server):
    wait_for(lambda: idles_when_left_alone(server), "it to go idle")
    wait_for(lambda: not server.parts[Idling]._changing.locked(), "that to be done")


def age_last_beat(server, milliseconds):
    ((stored,),) = server.sql("SELECT value FROM site_values WHERE name = 'pulse'")
    aged = json.dumps({**json.loads(stored), "at": json.loads(stored)["at"] - milliseconds})
    server.sql(f"UPDATE site_values SET value = '{aged}' WHERE name = 'pulse'")


@pytest.mark.slow
def test_an_idle_server_says_nothing_to_its_database_until_a_player_comes(server, monkeypatch):
    party = Party(server, pace=SLOW).play("place a1")
    leave_idle(server)
    database, liveness, uses, ticks = server.parts[Database], server.parts[Liveness], [], []
    stay_idle = liveness.stay_idle
    monkeypatch.setattr(liveness, "stay_idle", lambda: ticks.append(1) or stay_idle())
    wait_for(lambda: ticks)
    event.listen(database._engine.sync_engine, "checkout", lambda *taken: uses.append(taken))
    before = database.is_postgres and server.sql(CONNECTIONS)
    # Each job that wakes the database by itself would do so at once, or within these ticks.
    server.call(wake_every_job(server))
    for path in ("/healthz", "/"):
        assert server.client().http.get(server.url + path).status_code == 200
    wait_for(lambda: len(ticks) > 3)
    assert uses == []
    if before:
        assert [name for name, _ in before] == ["photosynthesis listener"]
        assert server.sql(CONNECTIONS) == before
    assert party.play("place a2").view()["step"] == 2
    assert uses


async def wake_every_job(server):
    for job in server.parts[Declared].of(Job):
        if job.wake:
            job.wake.set()


def test_a_socket_or_a_live_clock_keeps_it_awake(server):
    party = Party(server)
    with party.host.socket(party.id) as socket:
        socket.receive()
        assert not idles_when_left_alone(server, sockets=1)
    leave_idle(server)
    Party(server, pace={"kind": "live", "bank": 600, "increment": 0})
    assert not idles_when_left_alone(server)


def test_it_wakes_for_a_deadline_and_idling_is_no_outage(server):
    party = Party(server, pace=SLOW)
    deadline = party.view()["clock"]["deadline"]
    leave_idle(server)
    age_last_beat(server, DAY)
    server.clock.offset += deadline - server.clock()
    server.call(server.parts[Idling].tick())
    # A request would wake it too.
    wait_for(lambda: server.sql(f"SELECT 1 FROM tables WHERE due_at > {deadline}"))
    assert party.view()["log"][-1]["timeout"]
    assert server.sql("SELECT * FROM outages") == []


def test_it_idles_between_the_tries_of_a_message_and_wakes_for_each(server):
    tries = []

    async def fail(_):
        tries.append(server.clock())
        return Retry(20 * MINUTE)

    async def store():
        times = {"due_at": server.clock() + 20 * MINUTE, "expires_at": server.clock() + DAY}
        async with server.parts[Database].transaction() as connection:
            await server.parts[Outbox].enqueue("letters", "Ada", {}, **times)(connection)

    server.parts[Declared].add([Courier("letters", fail)])
    server.call(store())
    first = server.clock() + 20 * MINUTE
    for due_at in (first, first + 20 * MINUTE):
        wait_for(lambda due_at=due_at: server.sql("SELECT due_at FROM outbox") == [(due_at,)])
        leave_idle(server)
        server.clock.offset += due_at - server.clock()
        # As the jobs' own timers would, which run on the real clock.
        server.call(wake_every_job(server))
        server.call(server.parts[Idling].tick())
        wait_for(lambda due_at=due_at: due_at in tries, "the message to be tried")
    assert len(tries) == 2


def test_a_computer_that_sleeps_while_idle_gives_slow_turns_that_time_back(server):
    party = Party(server, pace=SLOW)
    deadline, liveness = party.view()["clock"]["deadline"], server.parts[Liveness]
    leave_idle(server)
    age_last_beat(server, 30 * MINUTE)
    server.clock.offset += 30 * MINUTE
    wall_clock = liveness.wall_clock
    liveness.wall_clock = lambda: wall_clock() + 30 * MINUTE
    server.call(server.parts[Idling].tick())
    server.advance(seconds=(deadline - server.clock()) / SECOND)
    view = wait_for(lambda: (view := party.view())["clock"]["deadline"] > deadline and view)
    assert view["step"] == 0
    assert 30 * MINUTE <= view["clock"]["deadline"] - deadline < 31 * MINUTE


@pytest.mark.slow
def test_the_work_of_another_process_wakes_it(postgres):
    url = postgres.new_database()
    with ServerThread(url) as idle, ServerThread(url) as busy:
        party = Party(busy)
        wait_for(lambda: str(idle.sql(CONNECTIONS)).count("listener") == 2)
        leave_idle(idle)
        party.play("place a1")
        wait_for(lambda: not is_idle(idle), "the other process to be heard")


@pytest.mark.slow
def test_an_idle_server_still_counts_as_running(postgres, tmp_path):
    url = postgres.new_database()
    with ServerThread(url) as server:
        wait_for(lambda: "listener" in str(server.sql(CONNECTIONS)))
        leave_idle(server)
        server.sql("UPDATE processes SET seen_at = 0")
        target = f"sqlite:///{tmp_path / 'moved.db'}"
        assert "A server is using" in refuse(url, "move-database", "--to", target)


@pytest.mark.slow
def test_it_writes_nothing_into_a_database_that_was_upgraded_while_it_was_idle(postgres):
    with ServerThread(postgres.new_database()) as server:
        party = Party(server)
        leave_idle(server)
        server.sql("UPDATE alembic_version SET version_num = 'next'")
        events = server.sql("SELECT count(*) FROM events")
        assert refusal(party.host.command, party.id, "resign") == "unavailable"
        assert server.sql("SELECT count(*) FROM events") == events
