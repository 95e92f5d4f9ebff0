"""One visitor cannot hold up the others. How long moves take meanwhile is in the benchmark."""

import asyncio
import contextlib
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from photosynthesis_server.features.chat.service import PAGE
from photosynthesis_server.platform import fair_queue
from photosynthesis_server.platform.channels.subscriber import MAX_BACKLOG_BYTES
from photosynthesis_server.platform.compression import Body
from photosynthesis_server.platform.errors import Refusal
from photosynthesis_server.platform.jobs import compute as service
from photosynthesis_server.platform.jobs.compute import Compute
from photosynthesis_server.platform.limits import Limiter
from photosynthesis_server.platform.text import MAX_CHAT
from tests.support.clients import Party, refusal
from tests.support.games import SETUP
from tests.support.servers import ServerThread
from tests.support.waiting import PATIENCE, wait_for


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario, PATIENCE))


def test_a_burst_waits_behind_itself_and_others_go_in_between(monkeypatch):
    monkeypatch.setattr(fair_queue, "LONGEST_STAY_SECONDS", PATIENCE)
    queue, order = fair_queue.FairQueue(), []

    async def work(address):
        async with queue.place(address):
            order.append(address)

    async def scenario():
        await asyncio.gather(*(work("greedy") for _ in range(100)), work("other"))

    run(scenario())
    assert (order.index("other"), len(order)) == (fair_queue.PLACES, 101)
    assert not queue._by_address


def test_long_pieces_give_up_their_places_and_only_once(monkeypatch):
    monkeypatch.setattr(fair_queue, "LONGEST_STAY_SECONDS", 0)
    queue, count = fair_queue.FairQueue(), 3 * fair_queue.PLACES

    async def scenario():
        all_inside = asyncio.Barrier(count)

        async def work():
            async with queue.place("friends"):
                await all_inside.wait()
                return queue._by_address["friends"]

        places, *_ = await asyncio.gather(*(work() for _ in range(count)))
        await asyncio.sleep(0)
        return places._value

    assert run(scenario()) == fair_queue.PLACES


def test_a_move_does_not_wait_for_its_neighbours_slow_requests_and_open_sockets(
    server, monkeypatch
):
    party = Party(server)
    monkeypatch.setattr(fair_queue, "LONGEST_STAY_SECONDS", 2 * PATIENCE)
    compute, count = server.parts[Compute], 2 * fair_queue.PLACES
    with ThreadPoolExecutor(count) as crowd, contextlib.ExitStack() as meanwhile:
        server.call(compute.pool._places.acquire())
        meanwhile.callback(server._loop.call_soon_threadsafe, compute.pool._places.release)
        for _ in range(count):
            meanwhile.enter_context(party.host.socket(party.id)).receive()
            crowd.submit(party.host.post, "/qr", {"text": "a"})
        wait_for(lambda: compute._waiting.total() == count)
        assert party.play("place a1").view()["step"] == 1


def test_behind_a_proxy_one_visitors_requests_wait_and_the_next_ones_do_not(tmp_path, monkeypatch):
    monkeypatch.setattr(fair_queue, "LONGEST_STAY_SECONDS", PATIENCE)
    url, go, inside = f"sqlite:///{tmp_path / 'games.db'}", threading.Event(), []

    async def slow_work(address, *_):
        inside.append(address)
        await asyncio.to_thread(go.wait, PATIENCE)
        return ["0"]

    with ServerThread(url, trusted_proxies="127.0.0.1") as server, ThreadPoolExecutor(8) as crowd:
        monkeypatch.setattr(server.parts[Compute], "run", slow_work)
        queue = server.parts[Limiter]._queue._by_address

        def ask(address):
            forwarded = {"x-forwarded-for": address}
            return server.client().call("POST", "/qr", {"text": "a"}, headers=forwarded)

        asked = [crowd.submit(ask, "192.0.2.1") for _ in range(fair_queue.PLACES + 2)]
        wait_for(lambda: len(getattr(queue.get("192.0.2.1"), "_waiters", None) or ()) == 2)
        asked.append(crowd.submit(ask, "192.0.2.2"))
        wait_for(lambda: "192.0.2.2" in inside)
        assert inside.count("192.0.2.1") == fair_queue.PLACES
        go.set()
        assert [each.result() for each in asked] == [{"rows": ["0"]}] * len(asked)


class WaitingPool:
    """Answers with the job's argument, once it is let go."""

    def __init__(self):
        self.jobs, self.go = [], asyncio.Event()

    async def run(self, _task, argument):
        self.jobs.append(argument)
        await self.go.wait()
        return Body.of(argument.encode())


def test_the_queue_refuses_at_once_when_full_and_lets_addresses_alternate():
    async def scenario():
        compute = service.Compute()
        compute.pool = pool = WaitingPool()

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
        assert await compute.run("a", "any", "again") == Body.of(b"again")

    run(scenario())


def test_those_who_ask_for_the_same_share_one_job():
    async def scenario():
        compute = service.Compute()
        compute.pool = pool = WaitingPool()
        pool.go.set()
        asked = [compute.body("a", "any", key, lambda key=key: [key]) for key in "x" * 200 + "y"]
        bodies = await asyncio.gather(*asked)
        await compute.body("b", "any", "x", lambda: ["x"])
        return pool.jobs, bodies[-2].content, bodies[-1].content

    assert run(scenario()) == (["x", "y"], b"x", b"y")


@pytest.mark.slow
def test_costly_routes_leave_the_event_loop_and_recover_from_a_crash(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as server:
        party, pool = Party(server, hints=True).play(*SETUP), server.parts[Compute].pool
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
            server.refill()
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
