import asyncio
import json

from bench.faults.kinds.connections import FLOOD, is_open, unread_socket
from bench.faults.ledger import Guest
from bench.faults.waiting import waiting_for
from photosynthesis_server.realtime import socket as sockets
from photosynthesis_server.rooms.subscriber import MAX_BACKLOG, Subscriber
from tests.support.clients import Party, refusal
from tests.support.games import conformance_game
from tests.support.servers import ServerProcess, ServerThread
from tests.support.waiting import wait_for


def test_missed_news_costs_only_time(postgres, proxy):
    url, proxy.swallows_news = postgres.new_database(), True
    with ServerThread(url) as hearing, ServerThread(proxy.url(url)) as deaf:
        party = Party(hearing)
        ada, bo = party.guests
        with bo.at(deaf).socket(party.id) as socket:
            socket.next("snapshot")
            party.play("place a1")
            # A move that rests on what this server has not heard of is not refused.
            assert socket.command("act", step=1, actions=["place g4"])["type"] == "ack"
            ada.act(party.id, "place d1")
            # And with nobody asking, it finds out by itself.
            assert socket.until(lambda view: view["step"] == 3) == party.view()


def test_a_move_whose_commit_is_not_answered_is_applied_once(postgres, proxy):
    with ServerThread(proxy.url(postgres.new_database())) as server:
        party = Party(server)
        move = {"id": "first", "step": 0, "actions": ["place a1"]}
        proxy.at_commit = lambda: None
        assert refusal(party.host.command, party.id, "act", **move) == "unavailable"
        stored = server.sql("SELECT version FROM events WHERE kind = 'act'")
        assert [(party.host.command(party.id, "act", **move)["version"],)] == stored
        assert party.view()["step"] == 1


def test_a_spectator_who_never_reads_delays_nobody_and_is_cut_off(postgres, monkeypatch):
    """The first idler is never cut off, so the whole game is played past a full connection."""

    async def idle_through(work, seconds):
        monkeypatch.setattr(sockets, "STUCK_SECONDS", seconds)
        async with unread_socket(server.port, party.id, Guest(idler.id, idler.token)) as unread:
            await asyncio.to_thread(player.until_present, party.host, watching=1)
            for text in FLOOD:
                await asyncio.to_thread(player.command, "chat", text=text)
            await work(unread)
        await asyncio.to_thread(player.until_present, party.host, watching=0)

    async def play(unread):
        await asyncio.to_thread(party.play, *conformance_game(2)[:12])
        await asyncio.to_thread(player.until, lambda view: view["step"] == 12)
        assert await is_open(unread)

    async def be_cut_off(unread):
        async with waiting_for("the server to let go of the socket"):
            while await is_open(unread):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    with ServerThread(postgres.new_database()) as server:
        party, idler = Party(server), server.guest("Idler")
        with party.host.socket(party.id) as player:
            asyncio.run(idle_through(play, seconds=3600))
            asyncio.run(idle_through(be_cut_off, seconds=1))


def test_a_backlog_is_bounded():
    subscriber, written = Subscriber(None), []

    async def write(text):
        written.append(text)

    for _ in range(MAX_BACKLOG):
        subscriber.send("patch")
    assert not subscriber.closed
    subscriber.send("one too many")
    asyncio.run(subscriber.deliver(write))
    assert (written, subscriber.reason.code) == ([], "too_slow")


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
