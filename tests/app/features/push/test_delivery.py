"""The outbox's retries, shown on push messages."""

import asyncio

import certifi
import pytest

from photosynthesis_server.platform.clock import DAY, HOUR, MINUTE, SECOND
from photosynthesis_server.platform.outbox.posting import Poster, read_retry_after
from photosynthesis_server.platform.outbox.queue import Courier, Outbox
from photosynthesis_server.platform.outbox.worker import (
    BACK_OFF,
    CLAIM,
    LONGEST_SLEEP,
    OutboxWorker,
)
from photosynthesis_server.platform.parts import Declared
from photosynthesis_server.platform.storage.database import Database, Unavailable
from photosynthesis_server.rooms.store import TableStore
from tests.support.clients import Party, refusal
from tests.support.push import PushService
from tests.support.servers import ServerThread
from tests.support.waiting import wait_for


def subscribed(server, service, pace="slow"):
    """A game whose next move is pushed to Bo, and a look at the tries that he is owed."""
    party = Party(server, pace={"kind": pace})
    service.subscribe(party.guests[1])
    query = f"SELECT attempts, due_at FROM outbox WHERE guest_id = '{party.guests[1].id}'"
    return party, lambda: sorted((tries, due - server.clock()) for tries, due in server.sql(query))


@pytest.mark.slow
def test_a_message_is_sent_although_the_answer_to_its_commit_was_lost(server, service, monkeypatch):
    party, waiting = subscribed(server, service)
    append = server.parts[TableStore].log.append

    async def unanswered(entry):
        await append(entry)
        raise Unavailable(ConnectionResetError())

    monkeypatch.setattr(server.parts[TableStore].log, "append", unanswered)
    assert refusal(party.play, "place a1") == "unavailable"
    assert service.next().content["tag"] == party.id
    wait_for(lambda: not waiting())
    assert service.received.empty()


@pytest.mark.slow
def test_a_message_outlives_the_process_that_was_sending_it(new_database):
    with ServerThread(new_database()) as server, PushService() as service:
        party, waiting = subscribed(server, service.serve(server))
        server.parts[Poster].post = lambda *_: asyncio.Future()
        party.play("place a1")
        wait_for(lambda: waiting() == [(1, CLAIM)])
        server.stop()
        service.serve(server.start())
        server.advance(seconds=CLAIM / 1000)
        assert service.next().content["tag"] == party.id


@pytest.mark.slow
def test_the_worker_sleeps_until_the_next_message_is_due(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}") as server:
        worker, outbox, sent = server.parts[OutboxWorker], server.parts[Outbox], []

        async def send(message):
            sent.append((message.recipient, message.payload))

        async def store(delay):
            times = {"due_at": server.clock() + delay, "expires_at": server.clock() + DAY}
            async with server.parts[Database].transaction() as connection:
                await outbox.enqueue("letters", "Ada", {"delay": delay}, **times)(connection)

        server.parts[Declared].add([Courier("letters", send)])
        assert server.call(worker._start_what_is_due()) == LONGEST_SLEEP
        server.call(store(7 * MINUTE))
        assert server.call(worker._start_what_is_due()) == 7 * MINUTE
        server.call(store(0))
        assert wait_for(lambda: sent) == [("Ada", {"delay": 0})]


def test_a_failing_service_is_tried_less_and_less_often(server, service):
    party, waiting = subscribed(server, service, "untimed")
    service.status = 503
    party.play("place a1")
    for owed in enumerate((*BACK_OFF, BACK_OFF[-1]), 1):
        wait_for(lambda: waiting() == [owed])  # noqa: B023
        assert service.received.qsize() == owed[0]
        service.status = 201 if owed[0] > len(BACK_OFF) else 503
        server.advance(seconds=owed[1] / 1000)
    wait_for(lambda: not waiting())
    assert service.received.qsize() == len(BACK_OFF) + 2


@pytest.mark.slow
@pytest.mark.parametrize("status", [429, 406, 503])
def test_retry_after_holds_back_all_messages_to_that_recipient(server, service, status):
    party, waiting = subscribed(server, service)
    service.status, service.retry_after = status, "900"
    party.play("place a1")
    wait_for(lambda: waiting() == [(1, 15 * MINUTE)])
    service.status = 201
    server.advance(minutes=5)
    party.host.command(party.id, "resign")
    wait_for(lambda: waiting() == [(0, 10 * MINUTE), (1, 10 * MINUTE)])
    assert service.next().content["title"] == "Your turn, Bo"
    assert service.received.empty()
    server.advance(minutes=10)
    wait_for(lambda: not waiting())
    assert (service.next().content["title"], service.received.empty()) == ("Bo won", True)


@pytest.mark.slow
@pytest.mark.parametrize("since", ["played", "expired", "another guest"])
def test_a_message_that_has_gone_stale_is_dropped(server, service, since):
    party, waiting = subscribed(server, service, "untimed")
    service.status = 429
    party.play("place a1")
    wait_for(lambda: waiting() == [(1, BACK_OFF[0])])
    if since == "played":
        party.play("place a2")
    if since == "another guest":
        server.guest("Eve").call("PUT", "/me/push", service.subscription("Bo"))
    server.advance(days=14 if since == "expired" else 1)
    wait_for(lambda: not waiting())
    assert service.received.qsize() == 1


@pytest.mark.slow
@pytest.mark.parametrize(("status", "retry_after"), [(307, None), (403, None), (429, "86400")])
def test_no_retry_follows_a_redirect_a_refusal_or_a_wait_past_the_deadline(
    server, service, status, retry_after, caplog
):
    party, waiting = subscribed(server, service)
    service.status, service.retry_after = status, retry_after
    party.play("place a1")
    wait_for(lambda: not waiting())
    assert (service.next().browser, service.received.empty()) == ("Bo", True)
    refusals = [each.fields for each in caplog.records if each.message == "message refused"]
    assert refusals == [{"service": "127.0.0.1", "status": status}]


@pytest.mark.slow
@pytest.mark.parametrize("known_to", ["certifi", "the system", "nobody"])
def test_which_certificates_are_trusted(server, service, known_to, monkeypatch):
    party, waiting = subscribed(server, service)
    server.parts[Poster].trust = None
    with service.authority.cert_pem.tempfile() as roots:
        if known_to == "certifi":
            monkeypatch.setattr(certifi, "where", lambda: roots)
        if known_to == "the system":
            monkeypatch.setenv("SSL_CERT_FILE", roots)
        party.play("place a1")
        wait_for(lambda: waiting() in ([], [(1, BACK_OFF[0])]))
    assert service.received.qsize() == (known_to != "nobody")


@pytest.mark.parametrize(
    ("header", "wait"),
    [
        ("120", 2 * MINUTE),
        (" 1.5 ", 1500),
        ("Thu, 01 Jan 1970 01:00:05 GMT", HOUR),
        ("Thu Jan  1 01:00:05 1970", HOUR),
        ("Thu, 01 Jan 1970 00:00:00 GMT", 0),
        ("9" * 30, DAY),
        *((nonsense, 0) for nonsense in ("", "-1", "soon", "nan", "inf")),
    ],
)
def test_retry_after_is_seconds_or_a_date(header, wait):
    assert read_retry_after(header, now=5 * SECOND) == wait
