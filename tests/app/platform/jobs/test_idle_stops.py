"""A hosting service stops an idle server, and wakes it for the next request."""

import asyncio

import pytest

from photosynthesis_server.platform.clock import DAY, HOUR, MINUTE, SECOND
from photosynthesis_server.platform.jobs.idling import UNUSED_AFTER, Idling
from photosynthesis_server.platform.storage.liveness import Liveness
from photosynthesis_server.platform.storage.outages import WAKING
from tests.app.platform.jobs.test_idling import age_last_beat, leave_idle
from tests.support.clients import Party, refusal
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

SLOW = {"kind": "slow", "days": 1}
FLY = {"FLY_APP_NAME": "forest", "FLY_IMAGE_REF": "first"}
RAILWAY = {"RAILWAY_PROJECT_ID": "forest", "RAILWAY_DEPLOYMENT_ID": "first"}


@pytest.fixture
def variables():
    return FLY


@pytest.fixture
def server(new_database, variables, monkeypatch):
    for name, value in {"PHOTOSYNTHESIS_IN_CONTAINER": "1", **variables}.items():
        monkeypatch.setenv(name, value)
    with ServerThread(new_database()) as server:
        yield server


def stop_idle(server):
    leave_idle(server)
    server.stop()


def kill_idle(server):
    leave_idle(server)
    server.parts[Liveness].retire = lambda **_: asyncio.sleep(0)
    server.stop()


def start_after(server, milliseconds):
    age_last_beat(server, milliseconds)
    server.sql("UPDATE processes SET seen_at = 0")
    server.clock.offset += milliseconds
    server.start()


def time_left(server, party):
    """For the turn that was under way, as someone who opens the table sees it."""
    with party.host.socket(party.id) as socket:
        view = socket.receive()["view"]
    assert view["step"] == 0
    return view["clock"]["deadline"] - server.clock()


@pytest.mark.parametrize(("variables", "stop"), [(FLY, stop_idle), (RAILWAY, kill_idle)])
def test_a_slow_turn_runs_on_and_runs_out_and_the_next_player_has_all_their_time(server, stop):
    party = Party(server, pace=SLOW)
    deadline = party.view()["clock"]["deadline"]
    stop(server)
    start_after(server, 10 * HOUR)
    assert time_left(server, party) == deadline - server.clock()
    stop(server)
    start_after(server, 5 * DAY)
    view = wait_for(lambda: (view := party.view())["step"] and view, "the turn to run out")
    assert (view["step"], view["log"][-1]["timeout"]) == (1, True)
    assert view["clock"]["deadline"] == server.clock() + DAY


def test_a_player_who_woke_it_just_in_time_can_still_move(server):
    party = Party(server, pace=SLOW)
    stop_idle(server)
    start_after(server, DAY + MINUTE)
    assert 0 < time_left(server, party) <= WAKING
    assert not party.play("place a1").view()["log"][-1].get("timeout")


def assert_gets_its_time_back(server, party):
    start_after(server, 3 * DAY)
    assert DAY - 10 * MINUTE < time_left(server, party) <= DAY


@pytest.mark.parametrize(
    ("variables", "stop"), [({}, stop_idle), (FLY, kill_idle), (FLY, ServerThread.stop)]
)
def test_it_is_an_outage_off_a_service_or_after_a_crash_or_with_someone_there(server, stop):
    party = Party(server, pace=SLOW)
    stop(server)
    assert_gets_its_time_back(server, party)


def test_it_is_an_outage_if_it_took_another_deploy_to_come_back(server, monkeypatch):
    party = Party(server, pace=SLOW)
    stop_idle(server)
    monkeypatch.setenv("FLY_IMAGE_REF", "second")
    assert_gets_its_time_back(server, party)


def test_a_live_game_that_was_left_running_comes_back_paused(server):
    party = Party(server, pace={"kind": "live", "bank": 600, "increment": 0})
    wait_for(lambda: not server.parts[Idling]._visitors)
    server.clock.offset += UNUSED_AFTER
    server.stop()
    start_after(server, HOUR)
    assert refusal(party.play, "place a1") == "paused"
    assert party.view()["paused"] == "outage"


def test_a_database_that_is_away_when_a_player_comes_is_an_outage(server):
    party, liveness = Party(server, pace=SLOW), server.parts[Liveness]
    leave_idle(server)

    async def no_beat_gets_through():
        await asyncio.to_thread(age_last_beat, server, 3 * DAY)
        liveness._beaten_at = type(liveness._beaten_at)(*(t - 3 * DAY for t in liveness._beaten_at))
        server.clock.offset += 3 * DAY

    server.call(no_beat_gets_through())
    assert DAY - MINUTE < time_left(server, party) <= DAY


@pytest.mark.parametrize(("quiet", "charged"), [(5 * MINUTE, 10 * HOUR), (SECOND, 0)])
def test_a_suspended_machine_is_no_outage_unless_a_turn_began_just_before_its_clock_jumped(
    server, quiet, charged
):
    party = Party(server, pace=SLOW)
    server.advance(seconds=quiet / SECOND)
    server.sleep(minutes=600)
    assert time_left(server, party) == pytest.approx(DAY - quiet - charged, abs=MINUTE)
