"""Deadlines are enforced by the server itself, once, and also after an outage."""

import pytest

from photosynthesis_server.features.timers.scheduler import Scheduler
from photosynthesis_server.platform.clock import DAY
from tests.support.clients import Party, refusal
from tests.support.games import SETUP
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for

LIVE = {"kind": "live", "bank": 60, "increment": 5}


def wait_until(party, condition):
    return wait_for(lambda: condition(view := party.view()) and view)


@pytest.mark.parametrize(("before", "played"), [((), "place g4"), (SETUP, "end")])
def test_a_turn_that_runs_out_is_played_or_ended_once_across_processes(pair, before, played):
    party = Party(pair[0], pace=LIVE).play(*before)
    with party.guests[1].at(pair[1]).socket(party.id) as socket:
        socket.until_present(party.guests[1])
        pair[0].advance(seconds=(socket.view["clock"]["deadline"] - pair[0].clock()) / 1000)
        pair[1].advance()
        view = socket.until(lambda view: view["step"] > len(before))
        for server in pair:
            server.call(server.parts[Scheduler].poll())
    assert view["log"][-1] == {"seat": 0, "round": 1, "actions": [played], "timeout": True}
    assert view["clock"]["remaining"][0] == 10_000
    assert party.view() == view


def test_a_live_game_with_no_socket_open_is_paused_and_no_longer_due(server):
    party = Party(server, pace=LIVE)
    server.advance(minutes=2)
    view = wait_until(party, lambda view: view["paused"])
    assert (view["paused"], view["step"]) == ("deserted", 0)
    assert server.sql(f"SELECT due_at FROM tables WHERE id = '{party.id}'") == [(None,)]


def test_each_deadline_of_a_slow_game_is_met_with_nobody_there(server):
    party = Party(server, pace={"kind": "slow", "days": 2})
    for step in (1, 2):
        server.advance(days=2)
        wait_until(party, lambda view, step=step: view["step"] == step)


def test_after_an_outage_live_games_come_back_paused_and_slow_turns_get_their_time_back(
    new_database,
):
    with ServerThread(new_database()) as server:
        live, slow = Party(server, pace=LIVE), Party(server, pace={"kind": "slow"})
        server.advance(seconds=20)
        server.stop()
        # Two days pass, on the tables' clock and on the database's.
        server.clock.offset += 2 * DAY
        ((liveness,),) = server.sql("SELECT value FROM site_values WHERE name = 'pulse'")
        last = liveness.split(",")[0].removeprefix('{"at":')
        earlier = liveness.replace(last, str(int(last) - 2 * DAY), 1)
        server.sql(f"UPDATE site_values SET value = '{earlier}' WHERE name = 'pulse'")
        server.start()

        assert refusal(live.play, "place a1") == "paused"
        view = live.view()
        assert (view["paused"], view["step"]) == ("outage", 0)
        assert 40_000 <= view["clock"]["remaining"][0] <= 60_000
        view = wait_until(slow, lambda view: view["clock"]["deadline"] > server.clock())
        assert (view["step"], view["clock"]["deadline"] >= server.clock() + DAY - 20_000) == (
            0,
            True,
        )


@pytest.mark.slow
@pytest.mark.parametrize("first", ["scheduler", "move", "socket"])
def test_an_hour_that_the_machine_slept_is_charged_to_nobody(new_database, first):
    with ServerThread(new_database()) as server:
        party = Party(server, pace=LIVE)
        with party.host.socket(party.id) as socket:
            socket.until_present(party.host)
            server.advance(seconds=20)
            server.sleep(minutes=60)
            if first == "move":
                assert refusal(party.play, "place a1") == "paused"
            elif first == "socket":
                with party.guests[1].socket(party.id) as arriving:
                    assert arriving.receive()["view"]["paused"] == "outage"
            view = socket.until(lambda view: view["paused"] or view["step"])
        assert (view["paused"], view["step"]) == ("outage", 0)
        assert view["clock"]["remaining"][0] >= 40_000
        assert [table["your_turn"] for table in party.host.get("/me/tables")["tables"]] == [False]
