"""The machine's clock is set back, and with it the database's."""

import pytest

from photosynthesis_server.features.timers.scheduler import Scheduler
from photosynthesis_server.platform.clock import DAY, HOUR, MINUTE, SECOND, SteadyClock
from photosynthesis_server.platform.jobs.idling import Idling
from photosynthesis_server.platform.storage.database import Database
from photosynthesis_server.platform.storage.liveness import Liveness, running_processes
from tests.app.platform.jobs.test_idling import age_last_beat, leave_idle
from tests.support.clients import Party, refusal
from tests.support.servers import ServerThread, TurnableClock
from tests.support.waiting import wait_for

LIVE = {"kind": "live", "bank": 600, "increment": 0}
SLOW = {"kind": "slow", "days": 1}


class Machine:
    def __init__(self):
        self.wall, self.seconds = 1_000 * DAY, 0
        self.clock = SteadyClock(lambda: self.wall, lambda: self.seconds)

    def after(self, milliseconds, jump=0):
        """How far the steady clock moves."""
        before = self.clock()
        self.wall += milliseconds + jump
        self.seconds += milliseconds / SECOND
        return self.clock() - before


def test_the_steady_clock_carries_on_and_lets_the_machine_catch_up():
    machine = Machine()
    assert machine.after(MINUTE) == MINUTE
    assert machine.after(2 * SECOND, jump=-HOUR) == 1_980
    assert machine.after(100 * SECOND) == 99 * SECOND
    assert machine.clock.ahead == HOUR - 1_020
    machine.after(100 * HOUR)
    assert (machine.clock(), machine.clock.ahead) == (machine.wall, 0)


def test_it_does_not_jump_when_the_machine_is_put_right_again():
    machine = Machine()
    assert machine.after(0, jump=-HOUR) == machine.after(0, jump=HOUR) == 0
    assert machine.after(0, jump=HOUR) == HOUR


@pytest.fixture
def server(new_database):
    with ServerThread(new_database()) as server:
        yield server


def set_back(server, milliseconds=HOUR):
    server.clock.offset -= milliseconds
    age_last_beat(server, -milliseconds)
    server.sql(f"UPDATE processes SET seen_at = seen_at + {milliseconds}")


def time_left(party):
    """As the page works it out."""
    with party.host.socket(party.id) as socket:
        snapshot = socket.receive()
    return snapshot["view"]["clock"]["deadline"] - snapshot["time"]


def run_for(server, milliseconds):
    async def skip():
        server.parts[SteadyClock].skip_to(server.parts[SteadyClock]() + milliseconds)
        server.parts[Scheduler].wake.set()

    server.call(skip())


def test_running_clocks_gain_nothing_and_run_out(server):
    live, slow = Party(server, pace=LIVE), Party(server, pace=SLOW)
    server.advance(minutes=1)
    server.call(server.parts[Liveness].beat())
    set_back(server)
    server.call(server.parts[Liveness].beat())
    assert 0 < time_left(live) <= 9 * MINUTE
    assert DAY - HOUR < time_left(slow) <= DAY - MINUTE
    assert 0 < live.play("place a1").view()["clock"]["remaining"][0] <= 9 * MINUTE
    run_for(server, DAY - MINUTE)
    wait_for(lambda: slow.view()["step"], "the slow turn to run out")


def test_nobody_is_rate_limited_for_it(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as server:
        party = Party(server)
        server.clock.offset -= HOUR
        assert party.play("place a1").view()["step"] == 1


@pytest.mark.slow
def test_across_a_restart_no_clock_gains_and_the_live_game_can_be_resumed(server):
    live, slow = Party(server, pace=LIVE), Party(server, pace=SLOW)
    server.advance(minutes=1)
    server.call(server.parts[Liveness].beat())
    server.stop()
    set_back(server)
    server.start()
    assert DAY - HOUR < time_left(slow) <= DAY - MINUTE
    assert refusal(live.play, "place a1") == "paused"
    assert live.view()["clock"]["remaining"] == [9 * MINUTE, 10 * MINUTE]
    live.host.command(live.id, "resume")
    assert live.play("place a1").view()["paused"] is None


@pytest.mark.slow
@pytest.mark.parametrize("by", [HOUR, 3_000 * DAY])
def test_a_bot_whose_turn_came_before_plays_at_once(server, by):
    party = Party(server, players=1, start=False)
    party.host.command(party.id, "add_bot", level="beginner")
    party.start()
    # This keeps the bot from playing before the stop.
    server.sql(f"UPDATE tables SET claimed_until = {server.clock() + 2 * SECOND}")
    party.play("place a1")
    server.stop()
    set_back(server, by)
    server.start()
    wait_for(lambda: party.view()["step"] == 2, "the bot's turn")


@pytest.mark.slow
def test_a_date_that_was_far_ahead_is_dropped_by_a_start_with_no_clock_running(server):
    party = Party(server, pace=LIVE)
    server.advance(seconds=5)
    server.stop()
    server.start()
    wait_for(lambda: party.view()["paused"])
    server.stop()
    set_back(server, 3_000 * DAY)
    server.start()
    assert server.parts[SteadyClock].ahead == 0
    party.host.command(party.id, "resume")
    assert time_left(party) == party.view()["clock"]["deadline"] - server.clock() <= 10 * MINUTE
    assert party.play("place a1").view()["paused"] is None


@pytest.mark.slow
def test_a_rest_through_it_is_still_no_outage(server):
    Party(server, pace=SLOW)
    leave_idle(server)
    server.clock.offset += 30 * MINUTE
    server.call(server.parts[Idling].tick())
    set_back(server)
    server.call(server.parts[Idling].wake())
    assert server.sql("SELECT * FROM outages") == []


@pytest.mark.slow
def test_a_process_that_joins_afterwards_keeps_the_same_time(postgres):
    url, clock = postgres.new_database(), TurnableClock()
    with ServerThread(url, clock=clock) as first:
        party = Party(first, pace=LIVE)
        set_back(first)
        first.call(first.parts[Liveness].beat())
        with ServerThread(url, clock=clock) as second:
            party.host = party.host.at(second)
            assert 0 < time_left(party) <= 10 * MINUTE


def test_a_process_that_died_before_is_not_running_for_another_hour(server):
    server.sql(f"INSERT INTO processes (id, seen_at) VALUES ('dead', {server.clock() + HOUR})")
    database = server.parts[Database]
    server.call(server.parts[Liveness].beat())
    assert server.sql("SELECT id FROM processes WHERE id = 'dead'") == []
    server.sql(f"INSERT INTO processes (id, seen_at) VALUES ('dead', {server.clock() + HOUR})")
    running = running_processes(is_postgres=database.is_postgres)
    assert server.call(database.fetch(running))[0][0] == 1
