import asyncio
import gc
import weakref
from types import SimpleNamespace

from photosynthesis_server.runtime import garbage
from photosynthesis_server.web.protocol import BoundedProtocol
from tests.support.clients import Party
from tests.support.waiting import wait_for


def test_a_closed_socket_is_freed_without_a_full_collection(server):
    party = Party(server)
    with party.host.socket(party.id) as socket:
        socket.receive()
        room = server.services.rooms.loaded(party.id)
        (parser,) = [weakref.ref(each._outlet.conn) for each in room.subscribers]
        # It is now as old as a real socket, which the server's young collections pass over.
        gc.collect(1)
    wait_for(lambda: parser() is None)


def test_the_request_that_opened_a_socket_is_freed_too(server, monkeypatch):
    party, upgrade, requests = Party(server), BoundedProtocol.handle_websocket_upgrade, []

    def upgrade_when_old(self):
        requests.append(weakref.ref(self))
        gc.collect(1)
        upgrade(self)

    monkeypatch.setattr(BoundedProtocol, "handle_websocket_upgrade", upgrade_when_old)
    with party.host.socket(party.id) as socket:
        socket.receive()
    wait_for(lambda: requests[0]() is None)


def test_a_full_collection_waits_until_memory_has_grown_since_the_last(monkeypatch):
    blocks, collected = [100], []
    monkeypatch.setattr(garbage, "SPARE_BLOCKS", 50)
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: blocks[-1]))
    monkeypatch.setattr(
        garbage, "gc", SimpleNamespace(collect=lambda: collected.append(blocks[-1]))
    )
    old = garbage.OldGarbage()
    for count in (250, 251, 252, 552, 553):
        blocks.append(count)
        asyncio.run(old.collect_if_grown())
    assert collected == [251, 553]
