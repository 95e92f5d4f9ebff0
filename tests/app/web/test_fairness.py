"""One visitor cannot hold up the others. How long moves take meanwhile is in the benchmark."""

import asyncio
import contextlib
import json
import sys
from functools import partial
from http.client import HTTPConnection
from itertools import pairwise
from socket import SHUT_RDWR

import pytest

from photosynthesis_server.compute import service
from photosynthesis_server.errors.refusals import Refusal
from photosynthesis_server.inputs.text import MAX_CHAT
from photosynthesis_server.rooms.chat import PAGE
from photosynthesis_server.rooms.subscriber import MAX_BACKLOG_BYTES
from photosynthesis_server.runtime import pacing
from photosynthesis_server.web import protocol
from tests.support.clients import Party, refusal
from tests.support.games import SETUP
from tests.support.groups import Circle, GroupSocket
from tests.support.servers import ServerThread
from tests.support.waiting import PATIENCE


def test_a_senders_burst_runs_a_piece_at_a_time_and_others_go_in_between(monkeypatch):
    monkeypatch.setattr(pacing, "MAX_HOLD_SECONDS", 60)
    monkeypatch.setattr(pacing, "MAX_FLOOD_HOLD_SECONDS", 60)
    lanes, order = pacing.Lanes(), []

    async def work(sender):
        async with lanes.turn(sender):
            order.append(sender)

    async def scenario():
        await asyncio.gather(*(work("greedy") for _ in range(100)), work("other"))

    asyncio.run(scenario())
    assert (order.index("other"), len(order), lanes._lanes) == (1, 101, {})


def test_a_senders_long_piece_does_not_hold_up_their_next():
    async def scenario():
        lanes, second_done = pacing.Lanes(), asyncio.Event()

        async def first():
            async with lanes.turn("friends"):
                await second_done.wait()

        async def second():
            async with lanes.turn("friends"):
                second_done.set()

        await asyncio.gather(first(), second())
        return second_done.is_set()

    assert asyncio.run(scenario())


def test_a_turn_of_the_loop_has_one_slice_however_many_long_jobs_there_are():
    async def scenario():
        done, after_each_turn = [], []

        async def job(name):
            async for _ in pacing.in_slices(range(40), 4):
                done.append(name)

        jobs = asyncio.gather(*map(job, "abcde"))
        while not jobs.done():
            await asyncio.sleep(0)
            after_each_turn.append(len(done))
        return done, after_each_turn

    done, after_each_turn = asyncio.run(scenario())
    assert "".join(done[::4]) == "abcde" * 10
    assert max(after - before for before, after in pairwise(after_each_turn)) == 4


def test_a_turnstile_lets_a_few_through_at_once_and_the_rest_in_order():
    async def scenario():
        turnstile, done, after_each_turn = pacing.Turnstile(asyncio.get_running_loop(), 2), [], []
        for number in range(5):
            turnstile.run(partial(done.append, number))
        while not turnstile.is_open:
            after_each_turn.append(len(done))
            await asyncio.sleep(0)
        return done, after_each_turn

    assert asyncio.run(scenario()) == ([0, 1, 2, 3, 4], [2, 4])


def test_requests_that_arrive_together_are_read_a_few_a_turn_and_all_answered(server, monkeypatch):
    begin, read = protocol.BoundedProtocol.on_message_begin, []
    connections = [HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE) for _ in range(20)]

    async def ask_all():
        """From the server's own loop, which then finds them all waiting."""
        read.clear()
        for connection in connections:
            connection.request("GET", "/healthz")
        after_each_turn = [0]
        while len(read) < len(connections):
            await asyncio.sleep(0)
            after_each_turn.append(len(read))
        return max(after - before for before, after in pairwise(after_each_turn))

    monkeypatch.setattr(
        protocol.BoundedProtocol, "on_message_begin", lambda self: read.append(begin(self))
    )
    with contextlib.ExitStack() as opened:
        for connection in connections:
            opened.callback(connection.close)
        # The second time, each connection has been accepted already, and has had to wait once.
        for _ in range(2):
            most = server.call(ask_all())
            answers = [connection.getresponse() for connection in connections]
            assert {(answer.status, bool(answer.read())) for answer in answers} == {(200, True)}
    assert most <= 2 * protocol.READS_A_TURN < len(connections)


@pytest.mark.parametrize("kind", ["table", "group"])
def test_sockets_that_an_address_drops_together_are_cleared_up_in_turns(tmp_path, kind):
    with (
        ServerThread(f"sqlite:///{tmp_path / 'games.db'}", no_rate_limit=False) as server,
        contextlib.ExitStack() as opened,
    ):
        if kind == "table":
            party = Party(server)
            sockets = [opened.enter_context(party.host.socket(party.id)) for _ in range(20)]
            for socket in sockets:
                socket.until_present(party.host)
            subscribers = server.services.rooms.loaded(party.id).subscribers
        else:
            circle = Circle(server)
            ada = circle.guests[0]
            sockets = [opened.enter_context(GroupSocket(ada, circle.id)) for _ in range(20)]
            for socket in sockets:
                socket.until_here(ada)
            subscribers = server.services.group_watch._watched[circle.id].subscribers

        async def drop_all():
            after_each_turn = [len(subscribers)]
            for socket in sockets:
                socket.connection.socket.shutdown(SHUT_RDWR)
            while subscribers:
                await asyncio.sleep(0)
                after_each_turn.append(len(subscribers))
            return after_each_turn

        left = server.call(drop_all())
    assert left[0] == len(sockets)
    assert max(before - after for before, after in pairwise(left)) <= 2


class HeldPool:
    """Answers with the job's argument, once it is let go."""

    def __init__(self):
        self.jobs, self.go = [], asyncio.Event()

    async def run(self, job):
        self.jobs.append(job[1])
        await self.go.wait()
        return {"result": [job[1], None]}


def test_the_queue_refuses_at_once_when_full_and_serves_addresses_in_turns():
    async def scenario():
        compute = service.Compute()
        compute.pool = pool = HeldPool()

        async def ask(address, count):
            jobs = [asyncio.create_task(compute.run(address, "any", address)) for _ in range(count)]
            await asyncio.sleep(0)
            return jobs

        jobs = await ask("a", service.MAX_WAITING_AN_ADDRESS)
        with pytest.raises(Refusal, match="server_busy"):
            await compute.run("a", "any")
        for address in "bc":
            jobs += await ask(address, service.MAX_WAITING_AN_ADDRESS)
        with pytest.raises(Refusal, match="server_busy"):
            await compute.run("d", "any")
        pool.go.set()
        await asyncio.gather(*jobs)
        assert pool.jobs[:3] == ["a", "b", "c"]
        assert await compute.run("a", "any", "again") == ["again", None]

    asyncio.run(scenario())


def test_those_who_ask_for_the_same_share_one_job():
    async def scenario():
        compute = service.Compute()
        compute.pool = pool = HeldPool()
        pool.go.set()
        asked = [compute.body("a", "any", key, lambda key=key: [key]) for key in "x" * 200 + "y"]
        bodies = await asyncio.gather(*asked)
        await compute.body("b", "any", "x", lambda: ["x"])
        return pool.jobs, bodies[-2].content, bodies[-1].content

    assert asyncio.run(scenario()) == (["x", "y"], b"x", b"y")


@pytest.mark.slow
def test_costly_routes_leave_the_event_loop_and_recover_from_a_crash(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}", no_rate_limit=False) as server:
        party, pool = Party(server, hints=True).play(*SETUP), server.services.compute.pool
        ada, path = party.host, f"/tables/{party.id}"
        calls = [
            ("GET", f"{path}/replay"),
            ("POST", "/qr", {"text": "https://example.org"}),
            ("POST", "/records", ada.get(f"{path}/record")),
            ("POST", f"{path}/branches", {"actions": SETUP, "seat": 0, "level": "casual"}),
            ("POST", "/me/passphrase", {"passphrase": "any"}),
            ("GET", "/position?game=e30"),
        ]
        sound, pool.command = pool.command, (sys.executable, "-c", "")
        assert {refusal(ada.call, *call) for call in calls} == {"internal_error"}
        pool.command = sound
        assert [refusal(ada.call, *call) for call in calls] == [None] * 5 + ["invalid_state"]

        # Friends who look at the same replay use up no allowance, and then see the next move.
        assert {refusal(ada.get, f"{path}/replay") for _ in range(210)} == {None}
        assert len(party.play("end").host.get(f"{path}/replay")["plies"]) == 5


def test_a_table_opens_however_long_its_chat_is(server):
    party, text = Party(server), "👨‍👩‍👧‍👦" * MAX_CHAT
    assert PAGE * len(text.encode()) > 2 * MAX_BACKLOG_BYTES
    with party.host.socket(party.id) as present:
        for number in range(PAGE):
            present.ask(
                json.dumps({"type": "chat", "id": str(number), "text": text}, ensure_ascii=False)
            )
        with party.guests[1].socket(party.id, max_size=MAX_BACKLOG_BYTES) as arriving:
            arriving.until_present(*party.guests)
            party.play("place a1")
            arriving.until(lambda view: view["step"] == 1)
    chat = [each for message in arriving.seen for each in message.get("messages", ())]
    assert [each["number"] for each in chat] == list(range(1, PAGE + 1))


def test_messages_sent_in_bulk_are_all_answered_in_order(server):
    party = Party(server)
    ids = [str(number) for number in range(60)]
    with party.host.socket(party.id) as socket:
        for id_ in ids:
            socket.connection.send(json.dumps({"type": "chat", "id": id_, "text": "é" * 400}))
        assert [socket.next("ack", "refused")["id"] for _ in ids] == ids
        assert socket.command("act", step=0, actions=["place a1"])["type"] == "ack"
