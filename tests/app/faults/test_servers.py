import asyncio
import json
import os
import signal
import subprocess
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState

from bench.faults.kinds.connections import FLOOD, is_open, unread_socket
from bench.faults.waiting import waiting_for
from photosynthesis_server.platform.channels import protocol as sockets
from photosynthesis_server.platform.channels.subscriber import MAX_BACKLOG_BYTES, Subscriber
from photosynthesis_server.server.serving import bind
from tests.support.clients import Party, refusal
from tests.support.games import conformance_game
from tests.support.servers import ServerProcess, ServerThread
from tests.support.waiting import wait_for


@pytest.mark.slow
def test_missed_news_costs_only_time(postgres, proxy):
    url, proxy.swallows_pubsub = postgres.new_database(), True
    with ServerThread(url) as hearing, ServerThread(proxy.url(url)) as deaf:
        party = Party(hearing)
        ada, bo = party.guests
        with bo.at(deaf).socket(party.id) as socket:
            socket.next("snapshot")
            party.play("place a1")
            # A move that rests on what this server has not heard of is not refused.
            assert socket.command("act", step=1, actions=["place g4"])["type"] == "ack"
            ada.act(party.id, "place d1")
            # And with nobody requests, it finds out by itself.
            assert socket.until(lambda view: view["step"] == 3) == party.view()


@pytest.mark.slow
def test_a_move_whose_commit_is_not_answered_is_applied_once(postgres, proxy):
    with ServerThread(proxy.url(postgres.new_database())) as server:
        party = Party(server)
        move = {"id": "first", "step": 0, "actions": ["place a1"]}
        proxy.at_commit = lambda: None
        assert refusal(party.host.command, party.id, "act", **move) == "unavailable"
        stored = server.sql("SELECT version FROM events WHERE kind = 'act'")
        assert [(party.host.command(party.id, "act", **move)["version"],)] == stored
        assert party.view()["step"] == 1


@pytest.mark.slow
def test_a_spectator_who_never_reads_delays_nobody_and_is_cut_off(postgres, monkeypatch):
    async def scenario(server, party, player):
        # This one is never cut off, so every move is made past a full connection.
        monkeypatch.setattr(sockets, "STUCK_SECONDS", 3600)
        async with unread_socket(server.port, party.id, None) as unread:
            player.until_present(party.host, watching=1)
            for text in FLOOD:
                player.command("chat", text=text)
            party.play(*conformance_game(2)[:6])
            assert player.until(lambda view: view["step"] == 6) == party.view()
            assert await is_open(unread)

            # The chat so far is enough to fill this one.
            monkeypatch.setattr(sockets, "STUCK_SECONDS", 0.2)
            async with unread_socket(server.port, party.id, None) as second, waiting_for("the cut"):
                while await is_open(second):  # noqa: ASYNC110
                    await asyncio.sleep(0.02)

    with ServerThread(postgres.new_database()) as server:
        party = Party(server)
        with party.host.socket(party.id) as player:
            asyncio.run(scenario(server, party, player))


def test_a_slow_reader_is_kept_for_as_long_as_it_makes_progress():
    loop, transport = Mock(), Mock()
    transport.get_write_buffer_size.side_effect = [9_000, 5_000, 4_999, 4_999]
    config = uvicorn.Config(lambda scope, receive, send: None, log_config=None)
    protocol = sockets.SocketProtocol(config, ServerState(), {}, loop)
    protocol.transport = transport
    protocol.pause_writing()
    cut_off = []
    for _ in range(3):
        _, look, unsent = loop.call_later.call_args.args
        look(unsent)
        cut_off.append(transport.abort.called)
    assert cut_off == [False, False, True]


def test_a_backlog_is_bounded():
    async def send_after(unsent):
        outlet = Mock(unsent_bytes=unsent, loop=asyncio.get_running_loop())
        subscriber = Subscriber(outlet)
        subscriber.send(b"patch")
        await asyncio.sleep(0)
        return outlet.send_frame.called, subscriber.reason and subscriber.reason.code

    assert asyncio.run(send_after(MAX_BACKLOG_BYTES)) == (True, None)
    assert asyncio.run(send_after(MAX_BACKLOG_BYTES + 1)) == (False, "too_slow")


@pytest.mark.slow
def test_sigterm_closes_sockets_with_1012_and_sees_a_move_under_way_through(postgres, proxy):
    url = postgres.new_database()
    with ServerProcess(proxy.url(url)) as server:
        party = Party(server)
        ada, bo = party.guests
        under_way = {"type": "act", "id": "second", "step": 1, "actions": ["place g4"]}
        with ada.socket(party.id) as one, bo.socket(party.id) as other:
            acknowledged = one.command("act", step=0, actions=["place a1"])["version"]
            other.until(lambda view: view["step"] == 1)
            with proxy.holding_writes():
                other.connection.send(json.dumps(under_way))
                wait_for(lambda: proxy.held, "the move to be on its way")
                server.process.terminate()
                assert one.closing() == other.closing() == (1012, "")
        server.process.wait()
    assert "traceback" not in server.output.lower()
    with ServerThread(url) as successor:
        assert successor.sql("SELECT count(*) FROM events WHERE kind = 'act'") == [(2,)]
        again = bo.at(successor).post(f"/tables/{party.id}/commands", under_way)
        assert again["version"] == acknowledged + 1


@pytest.mark.slow
def test_a_bot_that_outlives_its_server_does_not_keep_the_port(tmp_path):
    """Or a server that was killed could not start again until its bots had finished thinking."""
    with ServerProcess(f"sqlite:///{tmp_path / 'games.db'}") as server:
        party = Party(server, players=1, start=False)
        party.host.command(party.id, "add_bot", level="beginner")
        party.start()
        party.play("place a1")
        wait_for(lambda: party.view()["step"] > 1, "the bot to move")
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "ppid="], text=True)
        processes = [[*map(int, line.split())] for line in listing.splitlines()]
        (bot,) = [pid for pid, parent in processes if parent == server.process.pid]
        os.kill(bot, signal.SIGSTOP)
        try:
            server.kill()
            bind("127.0.0.1", server.port).close()
        finally:
            os.kill(bot, signal.SIGKILL)
